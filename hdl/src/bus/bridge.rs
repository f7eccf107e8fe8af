use rust_hdl::prelude::*;
use sbfa_model::Design;
use sbfa_model::registers::Table;

use crate::blocks::{Parameter, constant};
use crate::shell::{Decoder, Rows};
use crate::stream::{Opcodes, Statuses};
use crate::{Core, Word};

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Phase {
    Idle,
    Decode,
    Dispatch,
    Offer,
    Await,
    Finish,
}

/// A core and the registers of [`Table::bus`], behind transfers that any bus can make.
///
/// A transfer begins when `request` is high, and ends with a clock of `done`, at which `failed` and
/// `read_data` are valid. If `request` drops first, it is still carried out, but with no `done`.
///
/// A command is done as soon as the core takes it, so a long advance leaves the bus free. Only the
/// bridge's own registers answer at once then; any other transfer waits for the core.
#[derive(Default, LogicBlock)]
pub struct Bridge {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub request: Signal<In, Bit>,
    pub write: Signal<In, Bit>,
    pub address: Signal<In, Word>,
    pub write_data: Signal<In, Bits<32>>,
    pub done: Signal<Out, Bit>,
    pub failed: Signal<Out, Bit>,
    pub read_data: Signal<Out, Bits<32>>,
    /// High from an action until its feedback, if it is enabled.
    pub irq: Signal<Out, Bit>,
    op: Opcodes,
    code: Statuses,
    row: Rows,
    fixed_row: Vec<Parameter<Bits<5>>>,
    fixed_value: Vec<Parameter<Word>>,
    on_hit: Signal<Local, Bit>,
    on_enable: Signal<Local, Bit>,
    own_value: Signal<Local, Word>,
    decoder: Decoder,
    core: Core,
    phase: DFF<Phase>,
    wanted: DFF<Bit>,
    writing: DFF<Bit>,
    register: DFF<Word>,
    low_half: DFF<Word>,
    high_half: DFF<Word>,
    opcode: DFF<Bits<3>>,
    is_command: DFF<Bit>,
    refused: DFF<Bit>,
    value: DFF<Word>,
    /// The core is at work on a command.
    busy: DFF<Bit>,
    status: DFF<Bits<3>>,
    taken: DFF<Word>,
    feedback_owed: DFF<Bit>,
    irq_enabled: DFF<Bit>,
    interrupting: DFF<Bit>,
}

impl Bridge {
    pub fn new(design: &Design) -> Self {
        let table = Table::bus(design);
        let (fixed_row, fixed_value) = table
            .fixed()
            .map(|(register, value)| (constant(register.slot()), constant(value)))
            .unzip();
        let (decoder, core) = (Decoder::new(&table), Core::new(design));
        Self { fixed_row, fixed_value, decoder, core, ..Default::default() }
    }
}

impl Logic for Bridge {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, phase, writing, register, low_half, high_half, opcode, is_command);
        dff_setup!(self, clock, refused, value, busy, status, taken, feedback_owed, irq_enabled);
        clock!(self, clock, decoder, core, wanted, interrupting);
        self.decoder.enable.next = true;
        self.decoder.address.next = self.register.q.val();
        self.decoder.data.next = self.low_half.q.val();
        self.on_hit.next = self.decoder.selected.val().get_bit(self.row.hit.val().index());
        self.on_enable.next =
            self.decoder.selected.val().get_bit(self.row.irq_enable.val().index());

        self.own_value.next = 0.into();
        if self.decoder.selected.val().get_bit(self.row.status.val().index()) {
            self.own_value.next = bit_cast::<16, 3>(self.status.q.val())
                | (bit_cast::<16, 1>(self.busy.q.val().into()) << 3)
                | (bit_cast::<16, 1>(self.feedback_owed.q.val().into()) << 4);
        } else if self.decoder.selected.val().get_bit(self.row.taken.val().index()) {
            self.own_value.next = self.taken.q.val();
        } else if self.on_enable.val() {
            self.own_value.next = bit_cast::<16, 1>(self.irq_enabled.q.val().into());
        }
        for i in 0..self.fixed_row.len() {
            if self.decoder.selected.val().get_bit(self.fixed_row[i].val().index()) {
                self.own_value.next = self.fixed_value[i].val();
            }
        }

        // Every reply is taken at once. That of a command goes to the registers.
        if self.core.reply.valid.val() && self.busy.q.val() {
            self.busy.d.next = false;
            self.status.d.next = self.core.reply.status.val();
            self.taken.d.next = self.core.reply.data.val();
            if !self.core.reply.status.val().get_bit(2) {
                self.feedback_owed.d.next = self.core.reply.status.val() == self.code.acted.val();
            }
        }

        self.wanted.d.next =
            self.request.val() && (self.wanted.q.val() || (self.phase.q.val() == Phase::Idle));
        match self.phase.q.val() {
            Phase::Idle => {
                self.writing.d.next = self.write.val();
                self.register.d.next = self.address.val();
                self.low_half.d.next = self.write_data.val().get_bits::<16>(0);
                self.high_half.d.next = self.write_data.val().get_bits::<16>(16);
                if self.request.val() {
                    self.phase.d.next = Phase::Decode;
                }
            }
            Phase::Decode => {
                self.phase.d.next = Phase::Dispatch;
            }
            Phase::Dispatch => {
                self.is_command.d.next = self.writing.q.val() && self.decoder.writable.val();
                self.value.d.next = self.own_value.val();
                self.refused.d.next = false;
                self.phase.d.next = Phase::Offer;
                if !self.writing.q.val() {
                    self.opcode.d.next = self.op.read.val();
                    if self.decoder.readable.val() {
                        self.phase.d.next = Phase::Finish;
                    }
                } else if self.decoder.out_of_range.val()
                    || (self.high_half.q.val().any() && !self.on_hit.val())
                {
                    self.refused.d.next = true;
                    self.phase.d.next = Phase::Finish;
                } else if self.on_enable.val() {
                    self.irq_enabled.d.next = self.low_half.q.val().get_bit(0);
                    self.phase.d.next = Phase::Finish;
                } else if self.decoder.writable.val() {
                    // A command's register has its opcode in the low bits of its address.
                    self.opcode.d.next = self.register.q.val().get_bits::<3>(0);
                    self.register.d.next = self.high_half.q.val();
                } else {
                    self.opcode.d.next = self.op.write.val();
                }
            }
            Phase::Offer => {
                if self.core.command.ready.val() && self.is_command.q.val() {
                    self.busy.d.next = true;
                    self.phase.d.next = Phase::Finish;
                } else if self.core.command.ready.val() {
                    self.phase.d.next = Phase::Await;
                }
            }
            Phase::Await => {
                self.value.d.next = self.core.reply.data.val();
                self.refused.d.next = self.core.reply.status.val().any();
                if self.core.reply.valid.val() {
                    self.phase.d.next = Phase::Finish;
                }
            }
            _ => {
                self.phase.d.next = Phase::Idle;
            }
        }
        // The line drops as the feedback's write ends, so that a handler is not entered twice.
        self.interrupting.d.next =
            self.feedback_owed.q.val() && self.irq_enabled.q.val() && !self.busy.q.val();
        if self.reset.val() {
            self.phase.d.next = Phase::Idle;
            self.busy.d.next = false;
            self.status.d.next = 0.into();
            self.taken.d.next = 0.into();
            self.feedback_owed.d.next = false;
            self.irq_enabled.d.next = true;
            self.interrupting.d.next = false;
        }

        self.core.reset.next = self.reset.val();
        self.core.command.valid.next = self.phase.q.val() == Phase::Offer;
        self.core.command.opcode.next = self.opcode.q.val();
        self.core.command.address.next = self.register.q.val();
        self.core.command.data.next = self.low_half.q.val();
        self.core.reply.ready.next = true;
        self.done.next =
            (self.phase.q.val() == Phase::Finish) && self.wanted.q.val() && self.request.val();
        self.failed.next = self.done.val() && self.refused.q.val();
        self.read_data.next = 0.into();
        if (self.phase.q.val() == Phase::Finish) && !self.writing.q.val() {
            self.read_data.next = bit_cast::<32, 16>(self.value.q.val());
        }
        self.irq.next = self.interrupting.q.val();
    }
}
