//! The sieve's floating-point numbers.

use super::TOTAL_RANGE;
use crate::Fraction;

/// `mantissa · 2^exponent`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Float {
    /// From 1 to 2; that of a quotient, from one half.
    pub mantissa: Fraction,
    pub exponent: i32,
}

impl Float {
    /// The top 16 bits of a number above 0.
    pub fn of(value: u32) -> Self {
        let exponent = value.ilog2();
        let mantissa = Fraction::from_bits((value << (31 - exponent) >> 16) as u16);
        Self { mantissa, exponent: exponent as i32 }
    }

    /// The product with a factor of at most 1, as a whole number. Forcing its last bit to 1
    /// centres the rounding, and leaves every oscillator some chance to act.
    #[inline]
    pub fn times(self, factor: Fraction) -> u32 {
        self.mantissa.wide_mul(factor).to_bits() << 1 >> (31 - self.exponent) | 1
    }
}

/// A weight as a sieve holds it: 5 bits of exponent above 11 of mantissa, whose leading 1 is left
/// out. There is no sign, no bias and no zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SieveWeight(pub u16);

impl SieveWeight {
    /// Each of so many equal weights, for a total in the middle of its range.
    pub fn initial(oscillators: u16) -> Self {
        let exponent = TOTAL_RANGE.end.ilog2() - 1 - oscillators.next_power_of_two().ilog2();
        Self((exponent as u16) << 11)
    }

    /// What it adds to a total.
    #[inline]
    pub fn value(self) -> u32 {
        self.unpack().times(Fraction::ONE)
    }

    #[inline]
    pub(super) fn unpack(self) -> Float {
        Float {
            mantissa: Fraction::from_bits(0x8000 | self.0 << 4),
            exponent: (self.0 >> 11).into(),
        }
    }

    /// Times `2^shift`, or the least weight if that is less.
    #[inline]
    pub(super) fn shifted(self, shift: i32) -> Self {
        Self((i32::from(self.0) + (shift << 11)).max(0) as u16)
    }
}

/// How much of a [`SieveWeight`] is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeightFormat {
    /// The high byte.
    Narrow = 8,
    /// All of it.
    Wide = 16,
}

impl WeightFormat {
    /// The most weights that fit in the 26 block RAMs that an iCE40 HX8K has to spare.
    pub fn capacity(self) -> usize {
        26 * 4096 / self as usize
    }

    pub(super) fn truncate(self, bits: u16) -> SieveWeight {
        SieveWeight(bits & u16::MAX << (16 - self as u32))
    }

    /// `weight · ratio`, rounded up or down at random so that it is right on average.
    pub(super) fn scale(self, weight: SieveWeight, ratio: Float, dither: u16) -> SieveWeight {
        let weight = weight.unpack();
        let product = Float::of(weight.mantissa.wide_mul(ratio.mantissa).to_bits());
        let exponent = weight.exponent + ratio.exponent + product.exponent - 30;
        // A carry out of the mantissa raises the exponent, as it should.
        let exact = exponent << 15 | i32::from(product.mantissa.frac().to_bits());
        let dither = dither & ((1 << (20 - self as u32)) - 1);
        self.truncate(((exact + i32::from(dither)).max(0) >> 4) as u16)
    }
}
