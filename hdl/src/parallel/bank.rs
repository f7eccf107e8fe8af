use rust_hdl::prelude::*;
use sbfa_model::Design;

use super::{BeatQueue, Oscillator, Vote};
use crate::Word;
use crate::blocks::{Pack, several};

/// The oscillators, and the `sum` and `count` of those that are active on a step.
///
/// At rest that step is `step`; each clock of `run_ahead` looks one further, and the sum follows
/// [`Bank::latency`] clocks later. `invert` swaps the active and the inactive for one clock, and
/// shows [`Vote::latency`] + 1 clocks later.
///
/// The periods and the weights form two rings. One clock after `will_shift_*`, oscillator 0's
/// value leaves by `*_out`, the others move down, and `*_in` enters at the far end.
/// `shift_active` moves the active flags down towards `active_out` at once.
#[derive(Default, LogicBlock)]
pub struct Bank {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub restart: Signal<In, Bit>,
    pub step: Signal<In, Word>,
    pub run_ahead: Signal<In, Bit>,
    pub invert: Signal<In, Bit>,
    pub sum: Signal<Out, Word>,
    pub count: Signal<Out, Bits<7>>,
    pub will_shift_periods: Signal<In, Bit>,
    pub period_in: Signal<In, Word>,
    pub period_out: Signal<Out, Word>,
    pub will_shift_weights: Signal<In, Bit>,
    pub weight_in: Signal<In, Word>,
    pub weight_out: Signal<Out, Word>,
    pub shift_active: Signal<In, Bit>,
    pub active_out: Signal<Out, Bit>,
    pub(crate) oscillator: Vec<Oscillator>,
    beats: Pack<64>,
    queue: BeatQueue,
    pub(crate) active: Vec<DFF<Bit>>,
    vote: Vote,
    // These reach every oscillator, so each comes straight from a flip-flop.
    init: DFF<Bit>,
    shift_periods: DFF<Bit>,
    pub(crate) shift_weights: DFF<Bit>,
}

impl Bank {
    /// Clocks from `run_ahead` to the sum of the next step.
    pub fn latency(oscillators: u16) -> u32 {
        2 + Vote::latency(oscillators)
    }

    pub fn new(design: &Design) -> Self {
        let oscillator =
            |&period| Oscillator::new(period, design.max_period(), design.initial_weight());
        Self {
            oscillator: design.periods().iter().map(oscillator).collect(),
            beats: Pack::new(0..design.periods().len()),
            active: several(design.periods().len()),
            vote: Vote::new(design.oscillators()),
            ..Default::default()
        }
    }
}

impl Logic for Bank {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, queue, vote, init, shift_periods, shift_weights);
        self.init.d.next = self.reset.val();
        self.shift_periods.d.next = self.will_shift_periods.val() || self.reset.val();
        self.shift_weights.d.next = self.will_shift_weights.val() || self.reset.val();

        self.queue.restart.next = self.restart.val();
        self.queue.pause.next = self.will_shift_periods.val();
        self.queue.beats.next = self.beats.word.val();
        self.queue.step.next = self.step.val().get_bits::<4>(0);
        self.queue.run_ahead.next = self.run_ahead.val();

        for i in 0..self.vote.active.len() {
            self.vote.active[i].next = false;
            self.vote.weight[i].next = 0.into();
        }
        for i in 0..self.oscillator.len() {
            self.oscillator[i].clock.next = self.clock.val();
            self.oscillator[i].tick.next = self.queue.tick.val();
            self.oscillator[i].clear.next = self.queue.clear.val();
            self.oscillator[i].init.next = self.init.q.val();
            self.oscillator[i].shift_period.next = self.shift_periods.q.val();
            self.oscillator[i].shift_weight.next = self.shift_weights.q.val();
            self.oscillator[i].period_in.next = self.period_in.val();
            self.oscillator[i].steady_in.next = !(self.period_in.val() >> 1).any();
            self.oscillator[i].weight_in.next = self.weight_in.val();
            self.beats.flags[i].next = self.oscillator[i].beat.val();
            self.active[i].clock.next = self.clock.val();
            self.active[i].d.next = self.queue.queued.val().get_bit(i) ^ self.invert.val();
            self.vote.active[i].next = self.active[i].q.val();
            self.vote.weight[i].next = self.oscillator[i].weight.val();
        }
        // All but the last take from their neighbour instead.
        for i in 1..self.oscillator.len() {
            self.oscillator[i - 1].period_in.next = self.oscillator[i].period.val();
            self.oscillator[i - 1].steady_in.next = self.oscillator[i].steady.val();
            self.oscillator[i - 1].weight_in.next = self.oscillator[i].weight.val();
            if self.shift_active.val() {
                self.active[i - 1].d.next = self.active[i].q.val();
            }
        }

        self.sum.next = self.vote.sum.val();
        self.count.next = self.vote.count.val();
        self.period_out.next = self.oscillator[0].period.val();
        self.weight_out.next = self.oscillator[0].weight.val();
        self.active_out.next = self.active[0].q.val();
    }
}
