//! The cycle-accurate model: the bit-exact model, and how long each command takes.

use crate::{Command, Design, Model, Reply, timing};

/// A core's input ports during one clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    /// Synchronous, and active high. One clock of it is enough.
    pub reset: bool,
    /// The core takes `command` when this and `command_ready` are both high.
    pub command_valid: bool,
    /// Ignored unless valid.
    pub command: Command,
    /// The host takes the reply when this and `reply_valid` are both high.
    pub reply_ready: bool,
}

/// A core's output ports during one clock. None depends on that clock's inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outputs {
    /// The core is idle.
    pub command_ready: bool,
    /// Stays high, with `reply` unchanged, until the host takes it.
    pub reply_valid: bool,
    /// All zeros unless valid.
    pub reply: Reply,
}

/// Predicts every output port of a core on every clock.
#[derive(Clone, Debug)]
pub struct ClockedModel {
    model: Model,
    /// The clocks left before the core offers `reply`, or is ready if there is none.
    wait: u32,
    reply: Option<Reply>,
}

impl ClockedModel {
    /// A core on the clock after a reset.
    pub fn new(design: &Design) -> Self {
        Self { model: Model::new(design), wait: timing::reset(design), reply: None }
    }

    /// The state as it will be when the command in progress is over.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The outputs until the next rising edge.
    pub fn outputs(&self) -> Outputs {
        let offered = self.reply.filter(|_| self.wait == 0);
        Outputs {
            command_ready: self.wait == 0 && self.reply.is_none(),
            reply_valid: offered.is_some(),
            reply: offered.unwrap_or_default(),
        }
    }

    /// A rising edge of the clock.
    pub fn clock(&mut self, inputs: Inputs) {
        if inputs.reset {
            self.model.clear();
            (self.wait, self.reply) = (timing::reset(self.model.design()), None);
        } else if self.wait > 0 {
            self.wait -= 1;
        } else if self.reply.is_some() {
            self.reply.take_if(|_| inputs.reply_ready);
        } else if inputs.command_valid {
            let (reply, latency) = self.model.respond(inputs.command);
            (self.wait, self.reply) = (latency - 1, Some(reply));
        }
    }
}
