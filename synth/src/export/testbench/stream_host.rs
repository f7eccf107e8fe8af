//! Plays a script on the command and reply streams.

use sbfa_model::{ClockedModel, Command, Design, Inputs, Outputs};

use super::Vectors;
use super::script::Cue;

pub(super) fn play(design: &Design, script: &[Cue]) -> Vectors {
    let mut host = Host { core: ClockedModel::new(design), vectors: Vectors::default() };
    for (turn, &cue) in script.iter().enumerate() {
        match cue {
            Cue::Heading(heading) => host.vectors.push_heading(heading),
            Cue::Send(command) => {
                host.idle(usize::from(turn % 5 == 0));
                host.offer(command);
                host.collect(turn % 3);
            }
            Cue::ResetDuring(command) => {
                host.offer(command);
                host.idle(5);
                host.clock(Inputs { reset: true, ..Inputs::default() });
            }
        }
    }
    host.vectors
}

struct Host {
    core: ClockedModel,
    vectors: Vectors,
}

impl Host {
    fn clock(&mut self, inputs: Inputs) -> Outputs {
        let outputs = self.core.outputs();
        self.core.clock(inputs);
        self.vectors.push(inputs, outputs);
        outputs
    }

    fn idle(&mut self, clocks: usize) {
        (0..clocks).for_each(|_| _ = self.clock(Inputs::default()));
    }

    fn offer(&mut self, command: Command) {
        let inputs = Inputs { command_valid: true, command, ..Inputs::default() };
        while !self.clock(inputs).command_ready {}
    }

    /// Takes the reply once it has waited for `stall` clocks.
    fn collect(&mut self, stall: usize) {
        let ready = Inputs { reply_ready: true, ..Inputs::default() };
        while !self.core.outputs().reply_valid {
            self.clock(if stall == 0 { ready } else { Inputs::default() });
        }
        self.idle(stall);
        self.clock(ready);
    }
}
