//! The parallel core: a counter and a weight register for each oscillator, and one step per clock.
//!
//! ```text
//!   ┌──────── bank ────────────────────────────┐
//!   │ counters ─► queue ─► active ─► adder tree ├─ P ─► executive ─► stepped, acted
//!   │                      weights ─┘           │  │
//!   └───────────────────────▲──┬────────────────┘  ▼
//!                           └──┴──────────── update unit ◄─ feedback
//! ```

mod array_port;
mod bank;
mod oscillator;
mod queue;
pub mod update;
mod vote;

pub use array_port::ArrayPort;
pub use bank::Bank;
pub use oscillator::Oscillator;
pub use queue::BeatQueue;
use rust_hdl::prelude::*;
use sbfa_model::Design;
use update::UpdateUnit;
pub use vote::Vote;

use crate::shell::{BodySide, Rows};
use crate::{Executive, Lfsr};

/// Joins the bank, the executive and the update unit to the shell.
#[derive(Default, LogicBlock)]
pub struct ParallelBody {
    pub clock: Signal<In, Clock>,
    pub shell: BodySide,
    row: Rows,
    pub(crate) bank: Bank,
    pub(crate) executive: Executive<15>,
    pub(crate) lfsr: Lfsr,
    pub(crate) updater: UpdateUnit,
    arrays: ArrayPort,
}

impl ParallelBody {
    pub fn new(design: &Design) -> Self {
        let oscillators = design.oscillators();
        Self {
            bank: Bank::new(design),
            executive: Executive::new(Bank::latency(oscillators) - 1),
            lfsr: Lfsr::new(design.seed()),
            updater: UpdateUnit::new(oscillators),
            arrays: ArrayPort::new(oscillators),
            ..Default::default()
        }
    }
}

impl Logic for ParallelBody {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, bank, executive, lfsr, updater, arrays);

        self.bank.reset.next = self.shell.reset.val();
        self.bank.restart.next = self.shell.restart.val();
        self.bank.step.next = self.shell.step.val();
        // Looking ahead changes nothing, so it starts before the command has been checked.
        self.bank.run_ahead.next = self.shell.may_advance.val() || self.executive.run_ahead.val();
        self.bank.invert.next = self.updater.invert.val();
        self.bank.shift_active.next = self.updater.feeding.val();
        self.bank.will_shift_periods.next = self.arrays.will_shift.val();
        self.bank.will_shift_weights.next =
            self.arrays.will_shift.val() || self.updater.will_shift.val();
        self.bank.period_in.next = self.arrays.period_in.val();
        self.bank.weight_in.next = self.arrays.weight_in.val();
        if self.updater.storing.val() {
            self.bank.weight_in.next = self.updater.new_weight.val();
        }

        self.executive.reset.next = self.shell.reset.val();
        self.executive.advance.next = self.shell.advance.val();
        self.executive.last.next = self.shell.last.val();
        self.executive.seeking.next = self.shell.seeking.val();
        self.executive.probability.next = bit_cast::<32, 16>(self.bank.sum.val());
        self.executive.arriving.next = true;
        self.executive.draw_inverted.next = self.lfsr.state_inverted.val().get_bits::<15>(1);

        self.lfsr.reset.next = self.shell.reset.val();
        self.lfsr.leap.next = self.executive.stepped.val() && !self.shell.seeking.val();
        self.lfsr.unstick.next = self.shell.advance.val() && !self.shell.seeking.val();
        self.lfsr.selected.next = self.shell.selected.val();
        self.lfsr.write.next = self.shell.write.val();
        self.lfsr.data.next = self.shell.data.val();

        self.updater.reset.next = self.shell.reset.val();
        self.updater.feedback.next = self.shell.feedback.val();
        self.updater.hit.next = self.shell.hit.val();
        self.updater.data.next = self.shell.data.val();
        self.updater.rule.next = self.shell.setting_0.val().get_bits::<2>(0);
        self.updater.alpha.next = self.shell.setting_1.val();
        self.updater.beta.next = self.shell.setting_2.val();
        self.updater.sum.next = self.bank.sum.val();
        self.updater.count.next = self.bank.count.val();
        self.updater.weight.next = self.bank.weight_out.val();
        self.updater.active.next = self.bank.active_out.val();
        self.updater.write_remainder.next = self.shell.write.val()
            && self.shell.selected.val().get_bit(self.row.remainder.val().index());

        self.arrays.reset.next = self.shell.reset.val();
        self.arrays.selected.next = self.shell.selected.val();
        self.arrays.read.next = self.shell.read.val();
        self.arrays.write.next = self.shell.write.val();
        self.arrays.address.next = self.shell.address.val();
        self.arrays.data.next = self.shell.data.val();
        self.arrays.period_out.next = self.bank.period_out.val();
        self.arrays.weight_out.next = self.bank.weight_out.val();

        self.shell.stepped.next = self.executive.stepped.val();
        self.shell.stopped.next = self.executive.stopped.val();
        self.shell.acted.next = self.executive.acted.val();
        self.shell.rewind.next = false;
        self.shell.rewound_step.next = 0.into();
        self.shell.slow.next = self.arrays.chosen.val()
            || self.shell.selected.val().get_bit(self.row.seed.val().index());
        self.shell.element.next = self.arrays.element.val();
        self.shell.element_valid.next = self.arrays.element_valid.val();
        self.shell.read_data.next = self.lfsr.read_data.val();
        if self.shell.selected.val().get_bit(self.row.remainder.val().index()) {
            self.shell.read_data.next =
                self.lfsr.read_data.val() | bit_cast::<16, 4>(self.updater.remainder.val());
        }
        self.shell.done.next =
            self.updater.done.val() || self.arrays.done.val() || self.lfsr.stirred.val();
    }
}
