//! The update unit. All four rules are `w' = g·w + b`, with one `(g, b)` for the active group and
//! one for the inactive.
//!
//! A pass for each group works out what it keeps of its share and what it receives from the
//! other's. PCR divides both by the group's sum, for `g`. UR does that with what is kept, and
//! divides what is received by the group's size, for `b`. The weights then stream through the same
//! multiplier, one per clock.

mod scaler;
mod schedule;

use rust_hdl::prelude::*;
pub use scaler::{Fine, Scaler};
pub use schedule::Schedule;

use crate::Word;
use crate::blocks::{Delay, Divider, Parameter, Window, constant};

/// On `feedback`, updates the bank's weights and answers with `done`.
///
/// The bank must rest on the step that acted. While `feeding`, the unit takes one `weight` and its
/// `active` flag per clock; while `storing`, it gives one `new_weight` back. `will_shift` comes a
/// clock before either.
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
    almost_one: Parameter<Word>,
    count_mask: Parameter<Bits<8>>,
    /// The shift that brings each bit of a sum up to the place of one half.
    headroom: Vec<Parameter<Bits<4>>>,
    proportional: Signal<Local, Bit>,
    source: Signal<Local, Word>,
    saturated: Signal<Local, Bit>,
    share: Signal<Local, Word>,
    shift: Signal<Local, Bits<4>>,
    schedule: Schedule,
    pub(crate) scaler: Scaler,
    /// `g` for the active group in `earlier`, for the inactive in `quotient`.
    pub(crate) factors: Divider<17, 15>,
    /// `b`, likewise.
    pub(crate) offsets: Divider<8, 19>,
    sweep: Window,
    /// Follow each weight down the scaler, to fetch its factor and offset and to store it.
    fed_at_factor: Delay<Bit>,
    fed_at_offset: Delay<Bit>,
    fed_at_result: Delay<Bit>,
    active_at_factor: Delay<Bit>,
    active_at_offset: Delay<Bit>,
    pub(crate) active_shift: DFF<Bits<4>>,
    pub(crate) inactive_shift: DFF<Bits<4>>,
    /// There is an inactive group, and a rate is above 0. Otherwise the weights stay put.
    moves: DFF<Bit>,
    stored: DFF<Bit>,
    finished: DFF<Bit>,
}

impl UpdateUnit {
    pub fn new(oscillators: u16) -> Self {
        Self {
            almost_one: constant(0x7fff_u16),
            count_mask: constant((oscillators + 1).next_power_of_two() - 1),
            headroom: (0..16_u8).map(|bit| constant(14_u8.saturating_sub(bit))).collect(),
            schedule: Schedule::new(oscillators),
            factors: Divider::new(),
            offsets: Divider::new(),
            sweep: Window::new(oscillators.into()),
            fed_at_factor: Delay::new(Scaler::FACTOR),
            fed_at_offset: Delay::new(Scaler::OFFSET - Scaler::FACTOR),
            fed_at_result: Delay::new(Scaler::LATENCY - 1 - Scaler::OFFSET),
            active_at_factor: Delay::new(Scaler::FACTOR),
            active_at_offset: Delay::new(Scaler::OFFSET - Scaler::FACTOR),
            ..Default::default()
        }
    }
}

impl Logic for UpdateUnit {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, schedule, scaler, factors, offsets, sweep, stored, finished);
        clock!(self, clock, fed_at_factor, fed_at_offset, fed_at_result);
        clock!(self, clock, active_at_factor, active_at_offset);
        dff_setup!(self, clock, active_shift, inactive_shift, moves);
        self.proportional.next = self.rule.val().get_bit(1);
        self.schedule.reset.next = self.reset.val();
        self.schedule.start.next = self.feedback.val();
        self.invert.next = self.schedule.invert.val();

        // The operand: a reward or a share, kept below 1, or its complement; a sum; a weight.
        self.source.next = self.sum.val();
        self.saturated.next = self.sum.val().get_bit(15);
        if self.schedule.take_reward.val() {
            self.source.next = self.data.val();
            self.saturated.next =
                !self.hit.val() || self.data.val().get_bit(15) || !self.rule.val().get_bit(0);
        }
        self.share.next = self.source.val();
        if self.saturated.val() && !self.schedule.take_sum.val() {
            self.share.next = self.almost_one.val();
        }
        self.scaler.operand.next = self.share.val();
        // A miss is a full reward, complemented.
        if self.schedule.complement.val() ^ (self.schedule.take_reward.val() && !self.hit.val()) {
            self.scaler.operand.next = self.share.val() ^ self.almost_one.val();
        }
        if self.sweep.open.val() {
            self.scaler.operand.next = self.weight.val();
        }

        // A group's sum is shifted up to one half or more, and later its weights by as much.
        self.shift.next = 0.into();
        for i in 0..self.headroom.len() {
            if self.sum.val().get_bit(i) {
                self.shift.next = self.headroom[i].val();
            }
        }
        self.scaler.shift.next = 0.into();
        if self.schedule.take_sum.val() {
            self.scaler.shift.next = self.shift.val();
            self.inactive_shift.d.next = self.shift.val();
            self.active_shift.d.next = self.inactive_shift.q.val();
        } else if self.sweep.open.val() && self.active.val() {
            self.scaler.shift.next = self.active_shift.q.val();
        } else if self.sweep.open.val() {
            self.scaler.shift.next = self.inactive_shift.q.val();
        }

        self.scaler.factor.next = 0.into();
        if self.schedule.by_alpha.val() {
            self.scaler.factor.next = self.alpha.val();
        } else if self.schedule.by_beta.val() {
            self.scaler.factor.next = self.beta.val();
        } else if self.schedule.by_taken.val() {
            self.scaler.factor.next = self.scaler.result.val();
        } else if self.schedule.by_kept.val() {
            self.scaler.factor.next = self.scaler.result.val() ^ self.almost_one.val();
        } else if self.fed_at_factor.late.val() && self.moves.q.val() {
            // Forcing the last bit to 1 centres the error of the division.
            self.scaler.factor.next = (bit_cast::<16, 15>(self.factors.quotient.val()) << 1) | 1;
            if self.active_at_factor.late.val() {
                self.scaler.factor.next = (bit_cast::<16, 15>(self.factors.earlier.val()) << 1) | 1;
            }
        }
        self.scaler.offset.next = 0.into();
        if self.schedule.borrow.val() {
            self.scaler.offset.next = 0xffff0.into();
        } else if self.fed_at_offset.late.val() && self.moves.q.val() && !self.proportional.val() {
            self.scaler.offset.next = bit_cast::<20, 19>(self.offsets.quotient.val());
            if self.active_at_offset.late.val() {
                self.scaler.offset.next = bit_cast::<20, 19>(self.offsets.earlier.val());
            }
        }
        self.scaler.reset.next = self.reset.val();
        self.scaler.accumulate.next = self.schedule.received.val() && self.proportional.val();
        self.scaler.write_remainder.next = self.write_remainder.val();
        self.scaler.new_remainder.next = self.data.val().get_bits::<4>(0);
        self.remainder.next = self.scaler.remainder.val();

        self.factors.reset.next = self.reset.val();
        self.factors.start.next = self.schedule.kept.val();
        self.factors.head.next = bit_cast::<17, 15>(self.scaler.result.val().get_bits::<15>(0));
        self.factors.tail.next = 0.into();
        self.factors.divisor.next = bit_cast::<17, 16>(self.scaler.shifted.val());
        self.offsets.reset.next = self.reset.val();
        self.offsets.start.next = self.schedule.received.val();
        self.offsets.head.next = bit_cast::<8, 1>(self.scaler.result.val().get_bits::<1>(14));
        self.offsets.tail.next =
            bit_cast::<19, 14>(self.scaler.result.val().get_bits::<14>(0)) << 5;
        self.offsets.divisor.next = bit_cast::<8, 7>(self.count.val()) & self.count_mask.val();

        // The second pass has the last word.
        if self.schedule.by_taken.val() || self.reset.val() {
            self.moves.d.next = self.scaler.result.val().any();
        } else if self.schedule.by_kept.val() && !self.scaler.result.val().get_bit(15) {
            self.moves.d.next = true;
        } else if self.schedule.take_sum.val() && !self.sum.val().any() {
            self.moves.d.next = false;
        }
        if self.reset.val() {
            self.active_shift.d.next = 0.into();
            self.inactive_shift.d.next = 0.into();
        }

        self.sweep.reset.next = self.reset.val();
        self.sweep.start.next = self.schedule.sweep.val();
        self.fed_at_factor.early.next = self.sweep.open.val();
        self.fed_at_offset.early.next = self.fed_at_factor.late.val();
        self.fed_at_result.early.next = self.fed_at_offset.late.val();
        self.active_at_factor.early.next = self.active.val();
        self.active_at_offset.early.next = self.active_at_factor.late.val();
        self.stored.d.next = self.fed_at_result.late.val();
        self.finished.d.next = self.stored.q.val() && !self.fed_at_result.late.val();
        self.will_shift.next =
            self.moves.q.val() && (self.sweep.opening.val() || self.fed_at_result.late.val());
        self.feeding.next = self.sweep.open.val();
        self.storing.next = self.stored.q.val();
        // Under PCR a weight of 0 would never return.
        self.new_weight.next = self.scaler.result.val();
        if !self.scaler.result.val().any() {
            self.new_weight.next = self.scaler.result.val() | 1;
        }
        self.done.next = self.finished.q.val();
    }
}
