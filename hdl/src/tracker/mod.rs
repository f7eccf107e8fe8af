//! The tracker core: the tracking rule on periods 1 to N, with its weights in block RAM.
//!
//! Each step is a *frame* of 16 clocks, which reads the weights of four beats. Products and
//! quotients are sums and differences of logarithms, so there is no multiplier and no divider.
//!
//! ```text
//! cursor ─► beats ─► bank ─► voter ─► tally ─► logarithm ─► judge ─► acts
//!                     ▲                            │
//!                     └──── blender ◄── shares ◄───┴─ locator ◄─ hit
//! ```

mod bank;
mod beats;
mod blender;
mod control;
mod cursor;
mod habits;
mod judge;
mod locator;
mod logarithm;
mod prior;
mod tally;
mod voter;

pub use bank::Bank;
pub use beats::Beats;
pub use blender::Blender;
pub use control::Control;
pub use cursor::Cursor;
pub use habits::Habits;
pub use judge::Judge;
pub use locator::Locator;
pub use logarithm::Logarithm;
pub use prior::Prior;
use rust_hdl::prelude::*;
use sbfa_model::Design;
use sbfa_model::registers::Register;
pub use tally::Tally;
pub use voter::Voter;

use crate::blocks::Delay;
use crate::shell::{BodySide, Field, Rows};

/// Which oscillator: one less than its period.
pub type Index = Bits<10>;
/// A sum of votes, with 22 fraction bits.
pub type Votes = Bits<24>;
/// A base-2 logarithm, in sixteenths.
pub type Log = Bits<9>;
/// One bit for each clock of a frame.
pub type Frame = Bits<16>;

/// Joins the tracker's blocks to each other and to the shell.
#[derive(Default, LogicBlock)]
pub struct TrackerBody {
    pub clock: Signal<In, Clock>,
    pub shell: BodySide,
    row: Rows,
    on_weight: Signal<Local, Bit>,
    opening: Signal<Local, Bit>,
    counts: Signal<Local, Bit>,
    pub(crate) control: Control,
    cursor: Cursor,
    beats: Beats,
    pub(crate) bank: Bank,
    pub(crate) voter: Voter,
    pub(crate) tally: Tally,
    judge: Judge,
    pub(crate) locator: Locator,
    pub(crate) habits: Habits,
    /// During a scan, the steps since the event.
    pub(crate) gap: Field<16>,
    aged: DFF<Bit>,
    access: Delay<Bit>,
    accessed: DFF<Bit>,
}

impl TrackerBody {
    pub fn new(design: &Design) -> Self {
        Self {
            beats: Beats::new(design.oscillators()),
            bank: Bank::new(design.oscillators()),
            voter: Voter::new(),
            habits: Habits::new(),
            gap: Field::new(Register::Gap, 0),
            access: Delay::new(4),
            ..Default::default()
        }
    }
}

impl Logic for TrackerBody {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, control, cursor, beats, bank, voter, tally, judge, locator, aged);
        clock!(self, clock, access, accessed);
        self.on_weight.next = self.shell.selected.val().get_bit(self.row.weight.val().index());
        self.opening.next = self.control.frame.val().get_bit(0);
        self.counts.next = self.opening.val() && !self.control.rewound.val();
        self.aged.d.next = self.shell.hit.val() && self.shell.address.val().any();

        self.control.reset.next = self.shell.reset.val();
        self.control.advance.next = self.shell.advance.val();
        self.control.seeking.next = self.shell.seeking.val();
        self.control.last.next = self.shell.last.val();
        self.control.feedback.next = self.shell.feedback.val();
        self.control.hit.next = self.shell.hit.val();
        self.control.unsettle.next = self.shell.restart.val() || self.shell.write.val();
        self.control.caught_up.next = self.cursor.caught_up.val();
        self.control.acts.next = self.judge.acts.val();
        self.control.ended.next = self.bank.ended.val();

        self.gap.access.clock.next = self.clock.val();
        self.gap.access.reset.next = self.shell.reset.val()
            || self.control.missed.val()
            || self.control.scanned.val()
            || self.locator.found.val();
        self.gap.access.selected.next = self.shell.selected.val();
        self.gap.access.write.next = self.shell.write.val();
        self.gap.access.data.next = self.shell.data.val();
        self.gap.change.next =
            self.opening.val() && (self.control.running.val() || self.control.scanning.val());
        self.gap.changed.next = self.gap.value.val() + 1;

        // Find the votes of a step.
        self.cursor.step.next = self.shell.step.val();
        self.cursor.gap.next = self.gap.value.val();
        self.cursor.age.next = self.shell.address.val();
        self.cursor.aged.next = self.aged.q.val();
        self.cursor.move_on.next = self.opening.val();
        self.cursor.rewind.next = self.control.rewound.val();
        self.cursor.to_start.next = self.control.recounting.val();
        self.beats.frame.next = self.control.frame.val();
        self.beats.cursor.next = self.cursor.cursor.val();
        self.beats.other.next = self.bank.wanted.val();
        self.bank.index.next = self.beats.index.val();
        self.voter.frame.next = self.control.frame.val();
        self.voter.summing.next = self.control.summing.val();
        self.voter.clear.next = self.control.frame.val().get_bit(1) || self.control.start.val();
        self.voter.calm.next = self.habits.calm.val();
        self.voter.index.next = self.beats.index.val();
        self.voter.present.next = self.beats.present.val() || self.bank.present.val();
        self.voter.weight.next = self.bank.weight.val();

        // Decide.
        self.tally.frame.next = self.control.frame.val();
        self.tally.vote.next = self.voter.vote.val();
        self.tally.votes.next = self.voter.votes.val();
        self.tally.steps.next = self.gap.value.val();
        if self.control.scanning.val() {
            self.tally.steps.next = self.cursor.cursor.val();
        }
        self.tally.clear.next =
            (self.opening.val() && self.control.rewound.val()) || self.control.missed.val();
        self.tally.gather.next = self.counts.val();
        self.tally.spend.next =
            self.opening.val() && (self.control.running.val() || self.control.recounting.val());
        self.tally.refill.next = self.control.rewound.val();
        self.judge.frame.next = self.control.frame.val();
        self.judge.log.next = self.tally.log.val();
        self.judge.price.next = self.shell.setting_0.val();
        self.judge.min_sleep.next = self.shell.setting_1.val();
        self.judge.max_sleep.next = self.shell.setting_2.val();
        self.judge.mean.next = self.habits.mean.val();
        self.judge.probing.next = self.habits.probing.val();
        self.judge.gap_inverted.next = self.cursor.gap_inverted.val();

        // Learn.
        self.locator.frame.next = self.control.frame.val();
        self.locator.feedback.next = self.shell.feedback.val();
        self.locator.scanning.next = self.control.scanning.val();
        self.locator.aged.next = self.aged.q.val();
        self.locator.rewound.next = self.control.rewound.val();
        self.locator.caught_up.next = self.cursor.caught_up.val();
        self.locator.waiting.next = self.tally.waiting.val();
        self.locator.waiting_log.next = self.judge.waiting.val();
        self.locator.log.next = self.tally.log.val();
        self.habits.access.clock.next = self.clock.val();
        self.habits.access.reset.next = self.shell.reset.val();
        self.habits.access.selected.next = self.shell.selected.val();
        self.habits.access.write.next = self.shell.write.val();
        self.habits.access.data.next = self.shell.data.val();
        self.habits.interval.next = self.judge.steps.val();
        self.habits.found.next = self.locator.found.val();
        self.habits.hit.next = self.control.scanned.val();
        self.habits.surprised.next = self.locator.surprised.val();
        self.habits.miss.next = self.control.missed.val();
        self.bank.reset.next = self.shell.reset.val();
        self.bank.address.next = self.shell.address.val().get_bits::<10>(0);
        self.bank.write.next = self.shell.write.val() && self.on_weight.val();
        self.bank.data.next = self.shell.data.val();
        self.bank.start.next = self.control.start.val();
        self.bank.filling.next = self.control.filling.val();
        self.bank.first_weight.next = self.voter.first_weight.val();
        self.bank.blending.next = self.control.blending.val();
        self.bank.experience.next = self.habits.experience.val();
        self.bank.total.next = self.locator.total.val();
        self.bank.beating.next = self.beats.present.val();
        self.bank.vote.next = self.tally.log.val();
        self.bank.sharing.next = self.locator.sharing.val();

        self.access.early.next =
            self.on_weight.val() && (self.shell.read.val() || self.shell.write.val());
        self.accessed.d.next = self.access.late.val();
        self.shell.stepped.next = self.control.stepped.val();
        self.shell.stopped.next = self.control.stopped.val();
        self.shell.acted.next = self.control.acted.val();
        self.shell.rewind.next = self.control.scanned.val();
        self.shell.rewound_step.next = self.gap.value.val();
        self.shell.slow.next = self.on_weight.val();
        self.shell.read_data.next = self.habits.read_data.val() | self.gap.shown.val();
        self.shell.element.next = self.bank.weight.val();
        self.shell.element_valid.next = self.access.late.val();
        self.shell.done.next = self.control.done.val() || self.accessed.q.val();
    }
}
