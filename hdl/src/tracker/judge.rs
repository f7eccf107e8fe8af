use rust_hdl::prelude::*;

use super::{Frame, Log};
use crate::Word;

/// A sum or difference of logarithms, in two's complement.
type Signed = Bits<11>;

/// Decides by clock 15 of a frame whether its step `acts`, from the [`Tally`](super::Tally)'s
/// logarithms. `waiting` and `steps` hold two of those until the next frame.
///
/// With `A` the votes waiting, `v` those of the next step, and `L` the price times the mean times
/// the votes to come, an action pays when `gap·A ≥ L`, `2A ≥ v` and `2A² ≥ L·v`.
#[derive(Default, LogicBlock)]
pub struct Judge {
    pub clock: Signal<In, Clock>,
    pub frame: Signal<In, Frame>,
    pub log: Signal<In, Log>,
    pub price: Signal<In, Bits<8>>,
    pub mean: Signal<In, Bits<8>>,
    /// Act half an octave before the mean, and not only somewhat after it.
    pub probing: Signal<In, Bit>,
    pub gap_inverted: Signal<In, Word>,
    pub min_sleep: Signal<In, Word>,
    pub max_sleep: Signal<In, Word>,
    pub acts: Signal<Out, Bit>,
    pub waiting: Signal<Out, Log>,
    pub steps: Signal<Out, Bits<8>>,
    wide_log: Signal<Local, Signed>,
    allowance: Signal<Local, Signed>,
    patience: Signal<Local, Signed>,
    cost: Signal<Local, Signed>,
    lowered: Signal<Local, Signed>,
    peak: Signal<Local, Signed>,
    worth: Signal<Local, Signed>,
    lateness: Signal<Local, Signed>,
    excess: Signal<Local, Signed>,
    to_min: Signal<Local, Bits<17>>,
    to_max: Signal<Local, Bits<17>>,
    bias: DFF<Signed>,
    // What is to be subtracted is kept inverted, which spares the inverters.
    patience_inverted: DFF<Signed>,
    cost_inverted: DFF<Signed>,
    peak_inverted: DFF<Signed>,
    waiting_held: DFF<Log>,
    steps_held: DFF<Bits<8>>,
    slack: DFF<Signed>,
    pays: DFF<Bit>,
    overdue: DFF<Bit>,
    rested: DFF<Bit>,
    overslept: DFF<Bit>,
    willing: DFF<Bit>,
    forced: DFF<Bit>,
    past_peak: DFF<Bit>,
}

impl Logic for Judge {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, waiting_held, steps_held, slack);
        clock!(
            self,
            clock,
            bias,
            patience_inverted,
            cost_inverted,
            peak_inverted,
            pays,
            overdue,
            rested
        );
        clock!(self, clock, overslept, willing, forced, past_peak);
        self.bias.d.next = bit_cast::<11, 8>(self.mean.val()) - bit_cast::<11, 8>(self.price.val());
        self.allowance.next = 6.into();
        if self.probing.val() {
            self.allowance.next = 0x7f8.into();
        }
        self.patience.next = bit_cast::<11, 8>(self.mean.val()) + self.allowance.val();
        self.patience_inverted.d.next = !self.patience.val();

        self.wide_log.next = bit_cast::<11, 9>(self.log.val());
        self.cost.next = self.wide_log.val() + self.bias.q.val();
        self.cost_inverted.d.next = !self.cost.val();
        if self.frame.val().get_bit(5) {
            self.waiting_held.d.next = self.log.val();
            self.slack.d.next = self.wide_log.val() - !self.cost_inverted.q.val();
        }
        if self.frame.val().get_bit(6) {
            self.steps_held.d.next = self.log.val().get_bits::<8>(0);
        }

        // From here on each register follows from values that hold for the rest of the frame.
        self.worth.next = bit_cast::<11, 8>(self.steps_held.q.val()) + self.slack.q.val();
        self.pays.d.next = !self.worth.val().get_bit(10);
        self.lateness.next =
            bit_cast::<11, 8>(self.steps_held.q.val()) - !self.patience_inverted.q.val();
        self.overdue.d.next = !self.lateness.val().get_bit(10);
        self.to_min.next =
            bit_cast::<17, 16>(self.min_sleep.val()) + bit_cast::<17, 16>(self.gap_inverted.val());
        self.rested.d.next = !self.to_min.val().get_bit(16);
        self.to_max.next =
            bit_cast::<17, 16>(self.max_sleep.val()) + bit_cast::<17, 16>(self.gap_inverted.val());
        self.overslept.d.next = !self.to_max.val().get_bit(16);
        self.willing.d.next =
            self.pays.q.val() && self.waiting_held.q.val().any() && self.rested.q.val();
        self.forced.d.next =
            (self.overdue.q.val() && self.rested.q.val()) || self.overslept.q.val();
        self.lowered.next = bit_cast::<11, 9>(self.waiting_held.q.val()) + self.slack.q.val();
        if self.slack.q.val().get_bit(10) {
            self.peak.next = self.lowered.val();
        } else {
            self.peak.next = bit_cast::<11, 9>(self.waiting_held.q.val());
        }
        self.peak_inverted.d.next = !self.peak.val();

        // This is one less than the next votes' excess, which may be an octave at most.
        self.excess.next = self.wide_log.val() + self.peak_inverted.q.val();
        self.past_peak.d.next =
            self.excess.val().get_bit(10) || !self.excess.val().get_bits::<6>(4).any();
        self.acts.next = (self.willing.q.val() && self.past_peak.q.val()) || self.forced.q.val();
        self.waiting.next = self.waiting_held.q.val();
        self.steps.next = self.steps_held.q.val();
    }
}
