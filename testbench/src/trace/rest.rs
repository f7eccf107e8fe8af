use sbfa_hdl::parallel::update::TURNAROUND;
use sbfa_model::{Inputs, Opcode, Outputs};

/// Tells from a parallel core's ports when its weights are in their places. They stream out of the
/// bank and back during an access, and during an update until just after its reply.
#[derive(Default)]
pub(super) struct Rest {
    /// The clocks that the weights may still move for, if this command's reply came now.
    tail: Option<u32>,
    clocks_away: u32,
}

impl Rest {
    /// Follows one clock, and returns whether the weights rest on it.
    pub fn clock(&mut self, inputs: Inputs, outputs: Outputs) -> bool {
        self.clocks_away = self.clocks_away.saturating_sub(1);
        if !outputs.command_ready && !outputs.reply_valid {
            self.clocks_away = self.clocks_away.max(self.tail.unwrap_or(1));
        } else if outputs.command_ready && inputs.command_valid {
            self.tail = match Opcode::from_code(inputs.command.opcode) {
                Some(Opcode::Advance) => Some(0),
                Some(Opcode::Hit | Opcode::Miss) => Some(TURNAROUND),
                _ => None,
            };
        }
        self.clocks_away == 0
    }

    /// The idle clocks until they do, once the last command has had its reply.
    pub fn clocks_away(&self) -> u32 {
        self.clocks_away
    }
}
