use sbfa_model::{Command, Device, Error, Inputs, Outputs, Reply};

use crate::Simulator;

/// More clocks than any command takes.
const PATIENCE: u32 = 1 << 24;

/// Works a simulated core's handshakes without ever stalling, which makes it a [`Device`].
pub struct Host<S> {
    simulator: S,
    clocks: u64,
}

impl<S: Simulator> Host<S> {
    /// Takes a simulator in any state, and resets it.
    pub fn new(simulator: S) -> Result<Self, Error> {
        let mut host = Self { simulator, clocks: 0 };
        host.reset()?;
        Ok(host)
    }

    /// Gives the simulator back.
    pub fn into_simulator(self) -> S {
        self.simulator
    }

    fn hold(&mut self, inputs: Inputs, until: impl Fn(Outputs) -> bool) -> Result<Outputs, Error> {
        for _ in 0..PATIENCE {
            let outputs = self.simulator.clock(inputs);
            self.clocks += 1;
            if until(outputs) {
                return Ok(outputs);
            }
        }
        Err(Error::device("the simulated core has stopped answering"))
    }
}

impl<S: Simulator> Device for Host<S> {
    fn reset(&mut self) -> Result<(), Error> {
        self.hold(Inputs { reset: true, ..Inputs::default() }, |_| true)?;
        self.hold(Inputs::default(), |outputs| outputs.command_ready).map(drop)
    }

    fn execute(&mut self, command: Command) -> Result<Reply, Error> {
        let offer = Inputs { command_valid: true, command, ..Inputs::default() };
        self.hold(offer, |outputs| outputs.command_ready)?;
        let wait = Inputs { command_valid: false, reply_ready: true, ..offer };
        Ok(self.hold(wait, |outputs| outputs.reply_valid)?.reply)
    }

    fn clocks(&self) -> Option<u64> {
        Some(self.clocks)
    }
}
