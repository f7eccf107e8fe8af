//! The weight update in fixed point.
//!
//! Each group, active and inactive, keeps part of its *share* and receives part of the other's.
//! The shares are `P` and `1 − P`, not the groups' actual sums, so every update brings the total
//! back to 1 and rounding errors cannot pile up.

use fixed::types::U13F19;

use crate::model::{ALMOST_ONE, Rates};
use crate::{Fraction, Rule};

/// A product before rounding, with [`REMAINDER_BITS`](crate::registers::REMAINDER_BITS) more
/// fraction bits than a weight.
type Fine = U13F19;

/// Rounds products without bias, by carrying what each leaves over into the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rounder {
    pub remainder: Fine,
}

impl Rounder {
    /// `x·y + offset`.
    #[inline]
    fn scale(&mut self, x: Fraction, y: Fraction, offset: Fine) -> Fraction {
        let exact = Fine::wrapping_from_num(x.wide_mul(y)) + offset + self.remainder;
        self.remainder = exact % Fine::from(Fraction::DELTA);
        Fraction::wrapping_from_num(exact)
    }

    #[inline]
    fn times(&mut self, x: Fraction, y: Fraction) -> Fraction {
        self.scale(x, y, Fine::ZERO)
    }
}

/// The active or the inactive oscillators.
struct Group {
    count: u32,
    sum: Fraction,
    share: Fraction,
    /// The group gives away `blame · rate` of its share.
    blame: Fraction,
    rate: Fraction,
}

/// `w' = (w · 2^shift) · factor + offset`. The shift lets the factor of a tiny group be huge.
struct Map {
    shift: u32,
    factor: Fraction,
    offset: Fine,
    /// Whether the group exists and any weight changes hands.
    moves: bool,
}

impl Map {
    #[inline]
    fn new(own: &Group, other: &Group, rule: Rule, rounder: &mut Rounder) -> Self {
        let taken = rounder.times(other.blame, other.rate);
        let given = rounder.times(own.blame, own.rate);
        let received = rounder.times(other.share, taken);
        let kept = rounder.times(own.share, Fraction::ONE - given);
        let (scaled, offset) = if rule.is_proportional() {
            (kept + received, Fine::ZERO)
        } else {
            (kept, Fine::from(received) / own.count.max(1))
        };
        let shift = own.sum.leading_zeros().saturating_sub(1);
        let divisor = (own.sum << shift).max(Fraction::DELTA);
        let quotient = (u32::from(scaled.to_bits()) << 15) / u32::from(divisor.to_bits());
        // Forcing the last bit to 1 centres the error of the division.
        let factor = Fraction::from_bits(quotient as u16 | 1);
        Self { shift, factor, offset, moves: own.sum > 0 && (taken > 0 || given > 0) }
    }
}

/// Updates `weights` after an action on which the oscillators in `active` beat. `hit` is the
/// reward, or `None` for a miss.
pub(crate) fn redistribute(
    weights: &mut [Fraction],
    active: u64,
    hit: Option<Fraction>,
    rates: Rates,
    rounder: &mut Rounder,
) {
    let group_of = |index: usize| (active >> index & 1) as usize;
    let mut sums = [Fraction::ZERO; 2];
    for (index, &weight) in weights.iter().enumerate() {
        sums[group_of(index)] = sums[group_of(index)].wrapping_add(weight);
    }

    let reward = rates.reward(hit);
    let beating = Group {
        count: active.count_ones(),
        sum: sums[1],
        share: sums[1].min(ALMOST_ONE),
        blame: ALMOST_ONE - reward,
        rate: rates.beta,
    };
    let resting = Group {
        count: weights.len() as u32 - beating.count,
        sum: sums[0],
        share: ALMOST_ONE - beating.share,
        blame: reward,
        rate: rates.alpha,
    };

    let for_beating = Map::new(&beating, &resting, rates.rule, rounder);
    let for_resting = Map::new(&resting, &beating, rates.rule, rounder);
    if !for_resting.moves {
        return;
    }
    let maps = [for_resting, for_beating];
    for (index, weight) in weights.iter_mut().enumerate() {
        let Map { shift, factor, offset, .. } = maps[group_of(index)];
        // Under PCR a weight of 0 would never return.
        *weight = rounder.scale(*weight << shift, factor, offset).max(Fraction::DELTA);
    }
}
