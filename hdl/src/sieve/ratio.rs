use rust_hdl::prelude::*;

use super::{Accumulator, Exponent, ToFloat, Whole};
use crate::Word;
use crate::blocks::Multiplier;

/// Clocks from the choice of a term to its product, to its sum, and to that sum as a float.
const PRODUCT: u32 = 1 + Multiplier::LATENCY;
const SUM: u32 = 1 + Accumulator::LATENCY;
const FLOAT: u32 = SUM + ToFloat::LATENCY;

/// When each part of the work begins, in clocks after the start.
const RATES: u32 = 2;
const GROUPS: u32 = RATES + PRODUCT + 2;
const CROSS: u32 = GROUPS + 1 + FLOAT;

crate::constants! {
    struct Times: 6 {
        gain = RATES,
        loss = RATES + 1,
        got_p = RATES + PRODUCT,
        got_q = RATES + PRODUCT + 1,
        p_keeps = GROUPS,
        q_gives = GROUPS + 1,
        q_keeps = GROUPS + 2,
        p_gives = GROUPS + 3,
        got_new_p = CROSS,
        got_new_q = CROSS + 2,
        got_above = CROSS + FLOAT,
        got_below = CROSS + FLOAT + 2,
        // The next pass takes the quotient seven clocks after this, and the division takes 17.
        finished = CROSS + FLOAT + 2 + 11,
    }
}

// The gain and the active sum come out on the same clock.
const _: () = assert!(PRODUCT == ToFloat::LATENCY);

/// Works out what the active weights must be multiplied by: `(P'·Q) / (Q'·P)`, where `P` and `Q`
/// are the sums of the active and of the inactive weights, `P' = P·(1 − loss) + Q·gain`, and
/// `Q' = Q·(1 − gain) + P·loss`.
///
/// Two clocks after `start`, the accumulator's `sum` must hold `P`; on the next, `inactive` must
/// hold `Q`. Until `finished`, the accumulator must take this block's terms, a clock later.
/// `divide` starts the division that gives the ratio's mantissa, and `power` is its signed
/// exponent.
#[derive(Default, LogicBlock)]
pub struct Ratio {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    pub hit: Signal<In, Bit>,
    pub sensitive: Signal<In, Bit>,
    pub reward: Signal<In, Word>,
    pub alpha: Signal<In, Word>,
    pub beta: Signal<In, Word>,
    pub inactive: Signal<In, Whole>,
    pub product: Signal<In, Whole>,
    pub sum: Signal<In, Whole>,
    pub mantissa: Signal<Out, Word>,
    pub exponent: Signal<Out, Exponent>,
    pub factor: Signal<Out, Word>,
    pub first: Signal<Out, Bit>,
    pub divide: Signal<Out, Bit>,
    pub above: Signal<Out, Word>,
    pub below: Signal<Out, Word>,
    pub power: Signal<Out, Bits<8>>,
    /// There is an inactive group, and a rate is above 0.
    pub moves: Signal<Out, Bit>,
    pub finished: Signal<Out, Bit>,
    at: Times,
    rate: Signal<Local, Word>,
    to_float: ToFloat,
    /// One-hot: the clocks since the start.
    now: DFF<Bits<64>>,
    counted_reward: DFF<Word>,
    gain: DFF<Word>,
    loss: DFF<Word>,
    p: DFF<Word>,
    p_exponent: DFF<Exponent>,
    q: DFF<Word>,
    q_exponent: DFF<Exponent>,
    numerator: DFF<Word>,
    exponents: DFF<Bits<8>>,
    any_rate: DFF<Bit>,
}

impl Ratio {
    pub fn new() -> Self {
        Self { to_float: ToFloat::new(), ..Default::default() }
    }
}

impl Logic for Ratio {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, to_float, now, counted_reward, any_rate);
        dff_setup!(self, clock, gain, loss, p, p_exponent, q, q_exponent, numerator, exponents);
        self.now.d.next =
            (self.now.q.val() << 1) | (bit_cast::<64, 1>(self.start.val().into()) << 1);
        if self.reset.val() {
            self.now.d.next = 0.into();
        }
        if !self.hit.val() {
            self.counted_reward.d.next = 0.into();
        } else if self.reward.val().get_bit(15) || !self.sensitive.val() {
            self.counted_reward.d.next = 0x7fff.into();
        } else {
            self.counted_reward.d.next = self.reward.val();
        }

        // The terms.
        self.mantissa.next = self.to_float.mantissa.val();
        self.exponent.next = 31.into();
        self.factor.next = self.p.q.val() >> 1;
        self.first.next = true;
        if self.now.q.val().get_bit(self.at.gain.val().index()) {
            self.mantissa.next = self.counted_reward.q.val();
            self.factor.next = self.alpha.val();
        } else if self.now.q.val().get_bit(self.at.loss.val().index()) {
            self.mantissa.next = self.counted_reward.q.val() ^ 0x7fff;
            self.factor.next = self.beta.val();
        }
        if self.now.q.val().get_bit(self.at.p_keeps.val().index())
            || self.now.q.val().get_bit(self.at.p_gives.val().index())
        {
            self.mantissa.next = self.p.q.val();
            self.exponent.next = self.p_exponent.q.val();
            self.factor.next = self.loss.q.val();
        }
        if self.now.q.val().get_bit(self.at.q_gives.val().index())
            || self.now.q.val().get_bit(self.at.q_keeps.val().index())
        {
            self.mantissa.next = self.q.q.val();
            self.exponent.next = self.q_exponent.q.val();
            self.factor.next = self.gain.q.val();
        }
        if self.now.q.val().get_bit(self.at.p_keeps.val().index()) {
            self.factor.next = self.loss.q.val() ^ 0x7fff;
        }
        if self.now.q.val().get_bit(self.at.q_keeps.val().index()) {
            self.factor.next = self.gain.q.val() ^ 0x7fff;
        }
        if self.now.q.val().get_bit(self.at.q_gives.val().index())
            || self.now.q.val().get_bit(self.at.p_gives.val().index())
        {
            self.first.next = false;
        }
        if self.now.q.val().get_bit(self.at.got_new_p.val().index()) {
            self.factor.next = self.q.q.val() >> 1;
        }

        // The results.
        self.to_float.value.next = self.sum.val();
        if self.now.q.val().get_bit(self.at.loss.val().index()) {
            self.to_float.value.next = self.inactive.val();
        }
        self.rate.next = self.product.val().get_bits::<16>(15);
        if self.now.q.val().get_bit(self.at.got_p.val().index()) {
            self.gain.d.next = self.rate.val();
            self.p.d.next = self.to_float.mantissa.val();
            self.p_exponent.d.next = self.to_float.exponent.val();
        }
        if self.now.q.val().get_bit(self.at.got_q.val().index()) {
            self.loss.d.next = self.rate.val();
            self.q.d.next = self.to_float.mantissa.val();
            self.q_exponent.d.next = self.to_float.exponent.val();
        }
        if self.now.q.val().get_bit(self.at.got_above.val().index()) {
            self.numerator.d.next = self.to_float.mantissa.val();
        }
        if self.start.val() {
            self.exponents.d.next = 0.into();
        } else if self.now.q.val().get_bit(self.at.got_q.val().index())
            || self.now.q.val().get_bit(self.at.got_new_p.val().index())
            || self.now.q.val().get_bit(self.at.got_above.val().index())
        {
            self.exponents.d.next =
                self.exponents.q.val() + bit_cast::<8, 5>(self.to_float.exponent.val());
        } else if self.now.q.val().get_bit(self.at.got_p.val().index())
            || self.now.q.val().get_bit(self.at.got_new_q.val().index())
            || self.now.q.val().get_bit(self.at.got_below.val().index())
        {
            self.exponents.d.next =
                self.exponents.q.val() - bit_cast::<8, 5>(self.to_float.exponent.val());
        }
        self.any_rate.d.next = (self.gain.q.val() | self.loss.q.val()).any();

        self.divide.next = self.now.q.val().get_bit(self.at.got_below.val().index());
        self.above.next = self.numerator.q.val();
        self.below.next = self.to_float.mantissa.val();
        self.power.next = self.exponents.q.val();
        // A mantissa lacks its leading 1 only if the number was 0.
        self.moves.next = self.any_rate.q.val() && self.q.q.val().get_bit(15);
        self.finished.next = self.now.q.val().get_bit(self.at.finished.val().index());
    }
}
