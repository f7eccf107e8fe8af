use rust_hdl::prelude::*;
use sbfa_model::{CoreKind, Design};

use crate::parallel::ParallelBody;
use crate::shell::{Shell, ShellSide};
use crate::sieve::SieveBody;
use crate::stream::{CommandPort, ReplyPort};
use crate::tracker::TrackerBody;

/// A whole automaton behind its command and reply streams. [`sbfa_model::ClockedModel`] is its
/// specification.
#[derive(Default, LogicBlock)]
pub struct Core {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub command: CommandPort,
    pub reply: ReplyPort,
    pub(crate) shell: Shell,
    /// Holds the body if it is of this kind, as a Verilog `generate if` would.
    pub(crate) parallel: Vec<ParallelBody>,
    pub(crate) sieve: Vec<SieveBody>,
    pub(crate) tracker: Vec<TrackerBody>,
}

impl Core {
    /// The core that `design` describes.
    pub fn new(design: &Design) -> Self {
        let mut core = Self { shell: Shell::new(design), ..Default::default() };
        match design.kind() {
            CoreKind::Parallel => core.parallel.push(ParallelBody::new(design)),
            CoreKind::Sieve => core.sieve.push(SieveBody::new(design)),
            CoreKind::Tracker => core.tracker.push(TrackerBody::new(design)),
        }
        core
    }
}

impl Logic for Core {
    #[hdl_gen]
    fn update(&mut self) {
        self.shell.clock.next = self.clock.val();
        self.shell.reset.next = self.reset.val();
        CommandPort::link(&mut self.command, &mut self.shell.command);
        ReplyPort::link(&mut self.reply, &mut self.shell.reply);
        for i in 0..self.parallel.len() {
            self.parallel[i].clock.next = self.clock.val();
            ShellSide::join(&mut self.shell.body, &mut self.parallel[i].shell);
        }
        for i in 0..self.sieve.len() {
            self.sieve[i].clock.next = self.clock.val();
            ShellSide::join(&mut self.shell.body, &mut self.sieve[i].shell);
        }
        for i in 0..self.tracker.len() {
            self.tracker[i].clock.next = self.clock.val();
            ShellSide::join(&mut self.shell.body, &mut self.tracker[i].shell);
        }
    }
}
