use rust_hdl::prelude::*;

use super::Whole;
use crate::blocks::Window;

/// The clocks from the start of the division for the total's reciprocal to that of the steps. The
/// first step needs the quotient, and after a restart the wheel needs a head start.
const DIVISION_WAIT: u32 = 15;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Phase {
    Waking,
    Fill,
    Idle,
    Check,
    SumAll,
    ShiftAll,
    Divide,
    Run,
    SumActive,
    Ratio,
    ScaleActive,
    SumScaled,
}

/// Orders the passes over the weights, and keeps their `total`.
///
/// ```text
/// reset     ─► fill
/// advance   ─► [sum all ─► shift all]… ─► divide ─► run
/// feedback  ─► sum active ─► ratio ─► scale active ─► sum active
/// ```
///
/// An advance first sums all weights if any was written, and shifts their exponents until the total
/// is in its range. `start` begins each pass, and `ended` comes with its `sum`, which then holds.
#[derive(Default, LogicBlock)]
pub struct Control {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub stirred: Signal<In, Bit>,
    pub advance: Signal<In, Bit>,
    pub seeking: Signal<In, Bit>,
    pub stopped: Signal<In, Bit>,
    pub feedback: Signal<In, Bit>,
    pub written: Signal<In, Bit>,
    pub done: Signal<Out, Bit>,
    /// Strobe, with `done`: that was an update.
    pub updated: Signal<Out, Bit>,
    pub start: Signal<Out, Bit>,
    pub ended: Signal<In, Bit>,
    pub sum: Signal<In, Whole>,
    pub too_large: Signal<In, Bit>,
    /// During an update, that of the inactive weights.
    pub total: Signal<Out, Whole>,
    /// Strobe: divide for the total's reciprocal.
    pub invert_total: Signal<Out, Bit>,
    pub start_ratio: Signal<Out, Bit>,
    pub ratio_finished: Signal<In, Bit>,
    // What the present pass does. Each is valid from the clock after `start`.
    pub all: Signal<Out, Bit>,
    pub filling: Signal<Out, Bit>,
    pub shifting: Signal<Out, Bit>,
    pub shift_down: Signal<Out, Bit>,
    pub running: Signal<Out, Bit>,
    pub in_ratio: Signal<Out, Bit>,
    pub scaling: Signal<Out, Bit>,
    dividing: Window,
    phase: DFF<Phase>,
    starting: DFF<Bit>,
    inverting: DFF<Bit>,
    filled: DFF<Bit>,
    learned: DFF<Bit>,
    held: DFF<Whole>,
    /// The sum, inverted if it is to be taken off, on the clock after `ended`.
    change: DFF<Whole>,
    changing: DFF<Bit>,
    subtracting: DFF<Bit>,
    stale: DFF<Bit>,
    huge: DFF<Bit>,
    tiny: DFF<Bit>,
    is_all: DFF<Bit>,
    is_running: DFF<Bit>,
    is_ratio: DFF<Bit>,
}

impl Control {
    pub fn new() -> Self {
        Self { dividing: Window::new(DIVISION_WAIT - 2), ..Default::default() }
    }
}

impl Logic for Control {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, phase, held, stale, huge, tiny, is_running);
        clock!(self, clock, dividing, starting, inverting, filled, learned, change, changing);
        clock!(self, clock, subtracting, is_all, is_ratio);
        self.starting.d.next = false;
        self.inverting.d.next = false;
        self.filled.d.next = false;
        self.learned.d.next = false;
        self.changing.d.next = false;
        self.dividing.reset.next = self.reset.val();
        self.dividing.start.next = self.inverting.q.val();
        self.start_ratio.next = self.ended.val() && (self.phase.q.val() == Phase::SumActive);

        self.subtracting.d.next = self.phase.q.val() == Phase::SumActive;
        if self.phase.q.val() == Phase::SumActive {
            self.change.d.next = !self.sum.val();
        } else {
            self.change.d.next = self.sum.val();
        }
        if self.changing.q.val() {
            self.held.d.next = self.held.q.val()
                + self.change.q.val()
                + bit_cast::<32, 1>(self.subtracting.q.val().into());
        }
        if self.written.val() {
            self.stale.d.next = true;
        }

        match self.phase.q.val() {
            Phase::Waking => {
                if self.stirred.val() {
                    self.starting.d.next = true;
                    self.phase.d.next = Phase::Fill;
                }
            }
            Phase::Fill => {
                if self.ended.val() {
                    self.filled.d.next = true;
                    self.phase.d.next = Phase::Idle;
                }
            }
            Phase::Idle => {
                self.huge.d.next = self.held.q.val().get_bits::<4>(28).any();
                self.tiny.d.next = !self.held.q.val().get_bits::<7>(25).any();
                if self.advance.val() {
                    self.phase.d.next = Phase::Check;
                } else if self.feedback.val() {
                    self.starting.d.next = true;
                    self.phase.d.next = Phase::SumActive;
                }
            }
            Phase::Check => {
                if self.seeking.val()
                    || !(self.stale.q.val() || self.huge.q.val() || self.tiny.q.val())
                {
                    self.inverting.d.next = true;
                    self.phase.d.next = Phase::Divide;
                } else if self.stale.q.val() {
                    self.starting.d.next = true;
                    self.phase.d.next = Phase::SumAll;
                } else {
                    self.starting.d.next = true;
                    self.phase.d.next = Phase::ShiftAll;
                }
            }
            Phase::SumAll => {
                self.held.d.next = 0.into();
                self.huge.d.next = self.too_large.val();
                self.tiny.d.next = !self.sum.val().get_bits::<7>(25).any();
                if self.ended.val() {
                    self.changing.d.next = true;
                    self.stale.d.next = false;
                    self.phase.d.next = Phase::Check;
                }
            }
            Phase::ShiftAll => {
                if self.ended.val() {
                    self.stale.d.next = true;
                    self.phase.d.next = Phase::Check;
                }
            }
            Phase::Divide => {
                if self.dividing.closed.val() {
                    self.starting.d.next = true;
                    self.is_running.d.next = true;
                    self.phase.d.next = Phase::Run;
                }
            }
            Phase::Run => {
                if self.stopped.val() {
                    self.is_running.d.next = false;
                    self.phase.d.next = Phase::Idle;
                }
            }
            Phase::SumActive => {
                if self.ended.val() {
                    self.changing.d.next = true;
                    self.phase.d.next = Phase::Ratio;
                }
            }
            Phase::Ratio => {
                if self.ratio_finished.val() {
                    self.starting.d.next = true;
                    self.phase.d.next = Phase::ScaleActive;
                }
            }
            Phase::ScaleActive => {
                if self.ended.val() {
                    self.starting.d.next = true;
                    self.phase.d.next = Phase::SumScaled;
                }
            }
            Phase::SumScaled => {
                if self.ended.val() {
                    self.changing.d.next = true;
                    self.learned.d.next = true;
                    self.phase.d.next = Phase::Idle;
                }
            }
        }
        if self.reset.val() {
            self.phase.d.next = Phase::Waking;
            self.stale.d.next = true;
            self.is_running.d.next = false;
        }

        self.is_all.d.next = (self.phase.q.val() == Phase::Fill)
            || (self.phase.q.val() == Phase::SumAll)
            || (self.phase.q.val() == Phase::ShiftAll);
        self.is_ratio.d.next = self.phase.q.val() == Phase::Ratio;
        // A seed that is written is stirred too, and that ends its command.
        self.done.next = self.filled.q.val()
            || self.learned.q.val()
            || (self.stirred.val() && (self.phase.q.val() != Phase::Waking));
        self.updated.next = self.learned.q.val();
        self.start.next = self.starting.q.val();
        self.total.next = self.held.q.val();
        self.invert_total.next = self.inverting.q.val();
        self.all.next = self.is_all.q.val();
        self.filling.next = self.phase.q.val() == Phase::Fill;
        self.shifting.next = self.phase.q.val() == Phase::ShiftAll;
        self.shift_down.next = self.huge.q.val();
        self.running.next = self.is_running.q.val();
        self.in_ratio.next = self.is_ratio.q.val();
        self.scaling.next = self.phase.q.val() == Phase::ScaleActive;
    }
}
