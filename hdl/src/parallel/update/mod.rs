//! The update unit. All four rules are `w' = g·w + b`, with one `(g, b)` for the active group and
//! one for the inactive.
//!
//! A pass for each group works out what it keeps of its share and what it receives from the
//! other's. PCR divides both by the group's sum, for `g`. UR does that with what is kept, and
//! divides what is received by the group's size, for `b`. The weights then stream through the same
//! multiplier, one per clock.
//!
//! ```text
//! reward, sum, weight ─► operand ─► normaliser ─► scaler ─┬─► new weight
//!                                        │ sum       ▲    │
//!                          alpha, beta ─► coefficients ◄──┘
//! ```

mod coefficients;
mod normaliser;
mod operand;
mod scaler;
mod schedule;

pub use coefficients::Coefficients;
pub use normaliser::Normaliser;
pub use operand::Operand;
use rust_hdl::prelude::*;
pub use scaler::Scaler;
pub use schedule::Schedule;

use crate::Word;
use crate::blocks::{Delay, Window};

/// The shell takes this long from `done` to the strobe of its next command.
pub const TURNAROUND: u32 = 5;

/// On `feedback`, updates the bank's weights. It answers with `done` while the last ones are still
/// in the scaler; they are stored before the next command can need them.
///
/// The bank must rest on the step that acted. While `feeding`, the unit takes one `weight` and its
/// `active` flag per clock; while `storing`, it gives one `new_weight` back. `will_shift` comes a
/// clock before either, unless no weight moves: then it stays low, and `new_weight` means nothing.
#[derive(Default, LogicBlock)]
pub struct UpdateUnit {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub feedback: Signal<In, Bit>,
    pub hit: Signal<In, Bit>,
    /// The reward of a hit, or the new remainder.
    pub data: Signal<In, Word>,
    pub rule: Signal<In, Bits<2>>,
    pub alpha: Signal<In, Word>,
    pub beta: Signal<In, Word>,
    pub done: Signal<Out, Bit>,
    pub sum: Signal<In, Word>,
    pub count: Signal<In, Bits<7>>,
    pub invert: Signal<Out, Bit>,
    pub will_shift: Signal<Out, Bit>,
    pub feeding: Signal<Out, Bit>,
    pub weight: Signal<In, Word>,
    pub active: Signal<In, Bit>,
    pub storing: Signal<Out, Bit>,
    pub new_weight: Signal<Out, Word>,
    pub write_remainder: Signal<In, Bit>,
    pub remainder: Signal<Out, Bits<4>>,
    schedule: Schedule,
    sweep: Window,
    operand: Operand,
    normaliser: Normaliser,
    pub(crate) coefficients: Coefficients,
    scaler: Scaler,
    /// These follow each weight through the scaler.
    entering: Delay<Bit>,
    entered: DFF<Bit>,
    scaling: Delay<Bit>,
    picked_sum: DFF<Bit>,
    picked_weight: DFF<Bit>,
    picked_active: DFF<Bit>,
    /// There is an inactive group, and a rate is above 0. Otherwise the weights stay put.
    moves: DFF<Bit>,
    stored: DFF<Bit>,
    finished: DFF<Bit>,
}

impl UpdateUnit {
    pub fn new(oscillators: u16) -> Self {
        Self {
            schedule: Schedule::new(oscillators),
            sweep: Window::new(oscillators.into()),
            normaliser: Normaliser::new(),
            coefficients: Coefficients::new(oscillators),
            entering: Delay::new(Scaler::LATENCY - TURNAROUND - 1),
            scaling: Delay::new(TURNAROUND - 1),
            ..Default::default()
        }
    }
}

impl Logic for UpdateUnit {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, schedule, sweep, operand, normaliser, coefficients, scaler, scaling);
        clock!(self, clock, picked_sum, picked_weight, picked_active, stored, finished);
        clock!(self, clock, entering, entered);
        dff_setup!(self, clock, moves);
        self.schedule.reset.next = self.reset.val();
        self.schedule.start.next = self.feedback.val();
        self.sweep.reset.next = self.reset.val();
        self.sweep.start.next = self.schedule.sweep.val();

        self.operand.take_reward.next = self.schedule.take_reward.val();
        self.operand.complement.next = self.schedule.complement.val();
        self.operand.take_sum.next = self.schedule.take_sum.val();
        self.operand.take_weight.next = self.sweep.open.val();
        self.operand.hit.next = self.hit.val();
        self.operand.sensitive.next = self.rule.val().get_bit(0);
        self.operand.reward.next = self.data.val();
        self.operand.sum.next = self.sum.val();
        self.operand.weight.next = self.weight.val();
        self.picked_sum.d.next = self.schedule.take_sum.val();
        self.picked_weight.d.next = self.sweep.open.val();
        self.picked_active.d.next = self.active.val();

        self.normaliser.reset.next = self.reset.val();
        self.normaliser.value.next = self.operand.value.val();
        self.normaliser.is_sum.next = self.picked_sum.q.val();
        self.normaliser.is_weight.next = self.picked_weight.q.val();
        self.normaliser.is_active.next = self.picked_active.q.val();

        self.coefficients.reset.next = self.reset.val();
        self.coefficients.alpha.next = self.alpha.val();
        self.coefficients.beta.next = self.beta.val();
        self.coefficients.proportional.next = self.rule.val().get_bit(1);
        self.coefficients.result.next = self.scaler.result.val();
        self.coefficients.received.next = self.schedule.received.val();
        self.coefficients.count.next = self.count.val();
        self.coefficients.kept.next = self.schedule.kept.val();
        self.coefficients.sum.next = self.normaliser.shifted.val();
        self.coefficients.by_alpha.next = self.schedule.by_alpha.val();
        self.coefficients.by_beta.next = self.schedule.by_beta.val();
        self.coefficients.by_result.next = self.schedule.by_taken.val();
        self.coefficients.by_complement.next = self.schedule.by_kept.val();
        self.coefficients.by_group.next =
            self.normaliser.is_weight_late.val() && self.moves.q.val();
        self.coefficients.active.next = self.normaliser.is_active_late.val();
        self.coefficients.borrow.next = self.schedule.borrow.val();

        self.scaler.reset.next = self.reset.val();
        self.scaler.value.next = self.normaliser.shifted.val();
        self.scaler.factor.next = self.coefficients.factor.val();
        self.scaler.offset_low.next = self.coefficients.offset_low.val();
        self.scaler.offset_top.next = self.coefficients.offset_top.val();
        self.scaler.accumulate.next = self.schedule.received.val() && self.rule.val().get_bit(1);
        self.scaler.write_remainder.next = self.write_remainder.val();
        self.scaler.new_remainder.next = self.data.val().get_bits::<4>(0);

        // The second pass has the last word. With its borrow, a rate of 0 comes out negative.
        if self.schedule.by_taken.val() || self.reset.val() {
            self.moves.d.next = self.scaler.result.val().any();
        } else if self.schedule.by_kept.val() && !self.scaler.result.val().get_bit(15) {
            self.moves.d.next = true;
        } else if self.schedule.kept.val() && !self.normaliser.shifted.val().get_bits::<2>(14).any()
        {
            self.moves.d.next = false;
        }

        self.entering.early.next = self.normaliser.is_weight_late.val();
        self.entered.d.next = self.entering.late.val();
        self.scaling.early.next = self.entered.q.val();
        self.stored.d.next = self.scaling.late.val();
        self.finished.d.next = self.entered.q.val() && !self.entering.late.val();
        self.invert.next = self.schedule.invert.val();
        self.will_shift.next =
            self.moves.q.val() && (self.sweep.opening.val() || self.scaling.late.val());
        self.feeding.next = self.sweep.open.val();
        self.storing.next = self.stored.q.val();
        // Under PCR a weight of 0 would never return.
        if self.scaler.result.val().any() {
            self.new_weight.next = self.scaler.result.val();
        } else {
            self.new_weight.next = self.scaler.result.val() | 1;
        }
        self.remainder.next = self.scaler.remainder.val();
        self.done.next = self.finished.q.val();
    }
}
