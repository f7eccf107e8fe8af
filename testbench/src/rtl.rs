use rust_hdl::prelude::*;
use sbfa_hdl::{Core, Watched, clock_once};
use sbfa_model::{Design, Inputs, Outputs, Reply, Status};

use crate::Simulator;

/// The rust-hdl modules in rust-hdl's simulator.
pub struct Rtl(Box<Core>);

impl Rtl {
    /// The core of `design`.
    pub fn new(design: &Design) -> Self {
        Self(Box::new(Core::new(design)))
    }
}

impl Simulator for Rtl {
    fn clock(&mut self, inputs: Inputs) -> Outputs {
        let core = &mut *self.0;
        core.reset.next = inputs.reset;
        core.command.valid.next = inputs.command_valid;
        core.command.opcode.next = (inputs.command.opcode & 7).to_bits();
        core.command.address.next = inputs.command.address.to_bits();
        core.command.data.next = inputs.command.data.to_bits();
        core.reply.ready.next = inputs.reply_ready;
        clock_once(
            core,
            |core| &mut core.clock,
            |core| Outputs {
                command_ready: core.command.ready.val(),
                reply_valid: core.reply.valid.val(),
                reply: Reply {
                    status: Status::from_code(core.reply.status.val().to_u8()),
                    data: core.reply.data.val().to_u16(),
                },
            },
        )
    }

    fn watch(&self) -> Vec<Watched> {
        self.0.watch()
    }
}
