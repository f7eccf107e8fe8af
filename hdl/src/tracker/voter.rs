use rust_hdl::prelude::*;

use super::{Frame, Index, Prior, Votes};
use crate::Word;
use crate::blocks::Delay;

/// Turns weights into votes, and adds them up from the last `clear`.
///
/// An oscillator's strength is its weight and its prior over `4^calm`. Its first beat votes 15/16
/// of that, and each later one a sixteenth of the one before; while `summing`, it votes all of it.
/// From `index`, `present` comes one clock later, `weight` two, `vote` five and `votes` six.
#[derive(Default, LogicBlock)]
pub struct Voter {
    pub clock: Signal<In, Clock>,
    pub frame: Signal<In, Frame>,
    pub summing: Signal<In, Bit>,
    pub clear: Signal<In, Bit>,
    pub calm: Signal<In, Bits<3>>,
    pub index: Signal<In, Index>,
    pub present: Signal<In, Bit>,
    pub weight: Signal<In, Word>,
    /// The prior as a weight, as late as `weight`. Valid while `calm` is 4, as after a reset.
    pub first_weight: Signal<Out, Word>,
    pub vote: Signal<Out, Votes>,
    pub votes: Signal<Out, Votes>,
    full_floor: Signal<Local, Bits<15>>,
    kept_back: Signal<Local, Bits<26>>,
    sixteenths: Signal<Local, Bits<26>>,
    halfway: Signal<Local, Votes>,
    prior: Prior,
    /// The beat is the second or the fourth; the third or the fourth.
    is_even: DFF<Bit>,
    is_late: DFF<Bit>,
    prior_held: DFF<Bits<7>>,
    floor: DFF<Bits<15>>,
    strength: DFF<Bits<22>>,
    first_beat: DFF<Votes>,
    present_at_first_beat: Delay<Bit>,
    beat: DFF<Votes>,
    sum: DFF<Votes>,
}

impl Voter {
    pub fn new() -> Self {
        Self { present_at_first_beat: Delay::new(3), ..Default::default() }
    }
}

impl Logic for Voter {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, prior_held, floor, strength, first_beat, present_at_first_beat, beat);
        clock!(self, clock, sum, is_even, is_late);
        self.prior.index.next = self.index.val();
        self.prior_held.d.next = self.prior.prior.val();
        self.full_floor.next = bit_cast::<15, 7>(self.prior_held.q.val()) << 8;
        if self.calm.val().get_bit(2) {
            self.floor.d.next = self.full_floor.val() >> 8;
        } else {
            self.floor.d.next = self.full_floor.val() >> ((self.calm.val() << 1) & 6);
        }
        self.strength.d.next =
            (bit_cast::<22, 16>(self.weight.val()) << 5) + bit_cast::<22, 15>(self.floor.q.val());

        self.kept_back.next = bit_cast::<26, 22>(self.strength.q.val());
        if self.summing.val() {
            self.kept_back.next = 0.into();
        }
        self.sixteenths.next =
            (bit_cast::<26, 22>(self.strength.q.val()) << 4) - self.kept_back.val();
        self.first_beat.d.next = self.sixteenths.val().get_bits::<24>(2);

        self.present_at_first_beat.early.next = self.present.val();
        self.is_even.d.next = self.frame.val().get_bits::<2>(6).any();
        self.is_late.d.next = self.frame.val().get_bits::<2>(7).any();
        self.halfway.next = self.first_beat.q.val();
        if self.is_late.q.val() {
            self.halfway.next = self.first_beat.q.val() >> 8;
        }
        if !self.present_at_first_beat.late.val() {
            self.beat.d.next = 0.into();
        } else if self.is_even.q.val() {
            self.beat.d.next = self.halfway.val() >> 4;
        } else {
            self.beat.d.next = self.halfway.val();
        }
        self.sum.d.next = self.sum.q.val() + self.beat.q.val();
        if self.clear.val() {
            self.sum.d.next = 0.into();
        }
        self.first_weight.next = bit_cast::<16, 7>(self.floor.q.val().get_bits::<7>(0)) << 3;
        self.vote.next = self.beat.q.val();
        self.votes.next = self.sum.q.val();
    }
}
