use rust_hdl::prelude::*;
use sbfa_model::Fraction;

use crate::Word;
use crate::blocks::{Parameter, constant};

/// A counter with modulo-compare, its period and its weight.
///
/// `tick` moves the counter on a step, or with `clear` to step 0; `beat` is high while it is on a
/// positive multiple of the period. The period and the weight are stages of two rings: each takes
/// its neighbour's value when shifted, or, if shifted with `init`, the one that the core was
/// generated with.
///
/// ```
/// use sbfa_hdl::{clock_once, parallel::Oscillator};
/// use sbfa_model::Fraction;
///
/// let mut oscillator = Oscillator::new(3, 15, Fraction::ONE);
/// oscillator.init.next = true;
/// oscillator.shift_period.next = true;
/// oscillator.tick.next = true;
/// oscillator.clear.next = true;
/// clock_once(&mut oscillator, |o| &mut o.clock, |_| ());
///
/// oscillator.shift_period.next = false;
/// oscillator.clear.next = false;
/// let beats = (0..10).filter(|_| clock_once(&mut oscillator, |o| &mut o.clock, |o| o.beat.val()));
/// assert_eq!(beats.collect::<Vec<_>>(), [3, 6, 9]);
/// ```
#[derive(Default, LogicBlock)]
pub struct Oscillator {
    pub clock: Signal<In, Clock>,
    pub tick: Signal<In, Bit>,
    pub clear: Signal<In, Bit>,
    pub beat: Signal<Out, Bit>,
    pub init: Signal<In, Bit>,
    pub shift_period: Signal<In, Bit>,
    pub period_in: Signal<In, Word>,
    /// `period_in` is 0 or 1: it never beats, or always. The flag travels with the period, to save
    /// each oscillator the test.
    pub steady_in: Signal<In, Bit>,
    pub period: Signal<Out, Word>,
    pub steady: Signal<Out, Bit>,
    pub shift_weight: Signal<In, Bit>,
    pub weight_in: Signal<In, Word>,
    pub weight: Signal<Out, Word>,
    /// The bits that the counter has; synthesis drops the others.
    width_mask: Parameter<Word>,
    first_period: Parameter<Word>,
    first_weight: Parameter<Word>,
    kept: Signal<Local, Word>,
    /// A step ahead, so that the comparison ends in a flip-flop and not in the counter's reset.
    count: DFF<Word>,
    beating: DFF<Bit>,
    period_held: DFF<Word>,
    steady_held: DFF<Bit>,
    weight_held: DFF<Word>,
}

impl Oscillator {
    /// `max_period` is one less than a power of two.
    pub fn new(period: u16, max_period: u16, weight: Fraction) -> Self {
        Self {
            width_mask: constant(max_period),
            first_period: constant(period),
            first_weight: constant(weight.to_bits()),
            ..Default::default()
        }
    }
}

impl Logic for Oscillator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, count, beating, period_held, steady_held, weight_held);
        // Gates, not a choice: synthesis would make that a reset, which a whole tile must share.
        self.kept.next = self.width_mask.val();
        if self.beating.q.val() {
            self.kept.next = 0.into();
        }
        if self.tick.val() {
            self.count.d.next = ((self.count.q.val() + 1) & self.kept.val())
                | (!self.kept.val() & self.width_mask.val() & 2);
            if self.steady_held.q.val() {
                self.beating.d.next = self.period_held.q.val().get_bit(0);
            } else {
                self.beating.d.next = self.count.q.val() == self.period_held.q.val();
            }
            if self.clear.val() {
                self.count.d.next = 1.into();
                self.beating.d.next = false;
            }
        }
        if self.shift_period.val() {
            if self.init.val() {
                self.period_held.d.next = self.first_period.val();
                self.steady_held.d.next = !(self.first_period.val() >> 1).any();
            } else {
                self.period_held.d.next = self.period_in.val() & self.width_mask.val();
                self.steady_held.d.next = self.steady_in.val();
            }
        }
        if self.shift_weight.val() {
            if self.init.val() {
                self.weight_held.d.next = self.first_weight.val();
            } else {
                self.weight_held.d.next = self.weight_in.val();
            }
        }
        self.beat.next = self.beating.q.val();
        self.period.next = self.period_held.q.val();
        self.steady.next = self.steady_held.q.val();
        self.weight.next = self.weight_held.q.val();
    }
}
