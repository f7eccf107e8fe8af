use rust_hdl::prelude::*;

use super::Log;
use crate::Word;

/// Moves each weight towards three quarters of its own share and an eighth of each neighbour's.
///
/// The logarithms of the oscillators' votes stream in as `vote`, with `valid`; each `weight` comes
/// seven clocks after its vote, and `blended` two after that. The share is the vote over `total`.
/// The rate is 1 over the highest bit of `experience`, which must be at least 2 and hold still.
#[derive(Default, LogicBlock)]
pub struct Blender {
    pub clock: Signal<In, Clock>,
    pub experience: Signal<In, Bits<7>>,
    pub total: Signal<In, Log>,
    pub vote: Signal<In, Log>,
    pub valid: Signal<In, Bit>,
    pub weight: Signal<In, Word>,
    /// Unless it is `blending`, `blended` is `first_weight` two clocks late if it is `filling`, or
    /// else `data` one clock late. These choices cost nothing in front of a bare flip-flop.
    pub blending: Signal<In, Bit>,
    pub filling: Signal<In, Bit>,
    pub first_weight: Signal<In, Word>,
    pub data: Signal<In, Word>,
    pub blended: Signal<Out, Word>,
    reversed: Signal<Local, Bits<6>>,
    raised: Signal<Local, Bits<11>>,
    ratio_octaves: Signal<Local, Bits<4>>,
    mantissa: Signal<Local, Bits<8>>,
    target: Signal<Local, Word>,
    overshoot: Signal<Local, Bits<17>>,
    extended: Signal<Local, Bits<22>>,
    shifted: Signal<Local, Bits<22>>,
    /// One less than the power of two that the rate is 1 over.
    slowness: DFF<Bits<3>>,
    /// Takes every value below that power in turn, so that small weights decay at the right rate.
    dither: DFF<Bits<6>>,
    /// The logarithm of the share, less a sixteenth so that it is negative.
    ratio: DFF<Bits<10>>,
    voted: DFF<Bit>,
    near_share: DFF<Bits<8>>,
    far_octaves: DFF<Bits<4>>,
    above: DFF<Word>,
    own: DFF<Word>,
    below: DFF<Word>,
    neighbours: DFF<Word>,
    one_and_a_half: DFF<Word>,
    smoothed: DFF<Word>,
    /// Inverted, so that finding the weight's distance from it needs no inverters.
    target_inverted: DFF<Word>,
    distance: DFF<Bits<17>>,
    change: DFF<Word>,
    old_weight: DFF<Word>,
    base: DFF<Word>,
}

impl Logic for Blender {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, slowness, dither, ratio, voted, near_share, far_octaves, above, own);
        clock!(
            self,
            clock,
            below,
            neighbours,
            one_and_a_half,
            smoothed,
            target_inverted,
            distance,
            change
        );
        clock!(self, clock, old_weight, base);
        if self.experience.val().get_bit(6) {
            self.slowness.d.next = 5.into();
        } else if self.experience.val().get_bit(5) {
            self.slowness.d.next = 4.into();
        } else if self.experience.val().get_bit(4) {
            self.slowness.d.next = 3.into();
        } else if self.experience.val().get_bit(3) {
            self.slowness.d.next = 2.into();
        } else {
            self.slowness.d.next = bit_cast::<3, 1>(self.experience.val().get_bits::<1>(2));
        }
        self.reversed.next = (bit_cast::<6, 1>(self.experience.val().get_bits::<1>(0)) << 5)
            | (bit_cast::<6, 1>(self.experience.val().get_bits::<1>(1)) << 4)
            | (bit_cast::<6, 1>(self.experience.val().get_bits::<1>(2)) << 3)
            | (bit_cast::<6, 1>(self.experience.val().get_bits::<1>(3)) << 2)
            | (bit_cast::<6, 1>(self.experience.val().get_bits::<1>(4)) << 1)
            | bit_cast::<6, 1>(self.experience.val().get_bits::<1>(5));
        self.raised.next = bit_cast::<11, 6>(self.reversed.val()) << self.slowness.q.val();
        self.dither.d.next = self.raised.val().get_bits::<6>(5);

        // Undo the logarithm: shift by up to three places, and then by whole nibbles.
        self.ratio.d.next =
            bit_cast::<10, 9>(self.vote.val()) + !bit_cast::<10, 9>(self.total.val());
        self.voted.d.next = self.valid.val() && self.vote.val().any();
        self.ratio_octaves.next = !self.ratio.q.val().get_bits::<4>(4);
        self.mantissa.next = (bit_cast::<8, 4>(self.ratio.q.val().get_bits::<4>(0)) << 3) | 0x80;
        if self.voted.q.val() && self.ratio.q.val().get_bits::<2>(8).all() {
            self.near_share.d.next =
                self.mantissa.val() >> self.ratio_octaves.val().get_bits::<2>(0);
        } else {
            self.near_share.d.next = 0.into();
        }
        self.far_octaves.d.next = 0.into();
        if self.voted.q.val() {
            self.far_octaves.d.next = self.ratio_octaves.val() & 12;
        }
        self.above.d.next =
            (bit_cast::<16, 8>(self.near_share.q.val()) << 7) >> self.far_octaves.q.val();
        self.own.d.next = self.above.q.val();
        self.below.d.next = self.own.q.val();

        self.neighbours.d.next = self.above.q.val() + self.below.q.val();
        self.one_and_a_half.d.next = self.own.q.val() + (self.own.q.val() >> 1);
        self.smoothed.d.next = (self.neighbours.q.val() >> 3) + (self.one_and_a_half.q.val() >> 1);
        self.target.next = self.smoothed.q.val() + bit_cast::<16, 6>(self.dither.q.val());
        self.target_inverted.d.next = !self.target.val();
        self.overshoot.next = bit_cast::<17, 16>(self.weight.val())
            + (bit_cast::<17, 16>(self.target_inverted.q.val()) | 0x1_0000);
        self.distance.d.next = !self.overshoot.val();
        self.extended.next = bit_cast::<22, 16>(self.distance.q.val().get_bits::<16>(1));
        if self.distance.q.val().get_bit(16) {
            self.extended.next =
                bit_cast::<22, 16>(self.distance.q.val().get_bits::<16>(1)) | 0x3f_0000;
        }
        self.shifted.next = self.extended.val() >> self.slowness.q.val();
        self.change.d.next = 0.into();
        if self.blending.val() {
            self.change.d.next = self.shifted.val().get_bits::<16>(0);
        }
        self.old_weight.d.next = self.weight.val();
        if self.filling.val() {
            self.old_weight.d.next = self.first_weight.val();
        }
        self.base.d.next = self.data.val();
        if self.blending.val() || self.filling.val() {
            self.base.d.next = self.old_weight.q.val();
        }
        self.blended.next = self.base.q.val() + self.change.q.val();
    }
}
