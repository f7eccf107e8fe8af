//! The random draws of the bit-exact model.

use crate::{CoreKind, Fraction};

/// Each new bit of the LFSR is the XOR of the bits this many places before it.
///
/// The polynomial is primitive. No tap is nearer than 16, so a leap of 16 bits costs one 4-input
/// gate per bit, and of the polynomials with that property this one spreads pairs of draws best.
pub const LFSR_TAPS: [u32; 4] = [32, 30, 23, 16];

/// Seeds, and the registers that show the state, are the state XOR this. Without it, seed 2 would
/// be seed 1 shifted by a bit, and seed 0 would be stuck.
pub const SEED_MASK: u32 = 0x9e37_79b9;

/// The clocks of leaps that follow a seed, so that close seeds part before their first draw.
pub const SEED_STIRS: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lfsr(u32);

impl Lfsr {
    pub fn seeded(seed: u32, kind: CoreKind) -> Self {
        let mut lfsr = Self::from_registers(seed);
        // A sieve's LFSR makes two leaps in each clock.
        let leaps = if kind == CoreKind::Sieve { 2 * SEED_STIRS } else { SEED_STIRS };
        (0..leaps).for_each(|_| lfsr.leap());
        lfsr
    }

    pub fn from_registers(value: u32) -> Self {
        Self(value ^ SEED_MASK)
    }

    pub fn registers(self) -> u32 {
        self.0 ^ SEED_MASK
    }

    /// Leaves the all-zero state, which only a register write can enter.
    pub fn unstick(&mut self) {
        self.0 = self.0.max(1);
    }

    /// A uniform draw from [0, 1), none of whose bits any other draw has used.
    #[inline]
    pub fn draw(&mut self) -> Fraction {
        let draw = Fraction::from_bits(self.0 as u16 >> 1);
        self.leap();
        draw
    }

    /// A uniform draw of 25 bits, as fine as a sieve's probabilities.
    #[inline]
    pub fn wide_draw(&mut self) -> u32 {
        let draw = self.0 >> 7;
        self.leap();
        self.leap();
        draw
    }

    /// Random bits for rounding, in place of a wide draw.
    pub fn noise(&mut self) -> u16 {
        let noise = !self.0 as u16;
        self.wide_draw();
        noise
    }

    #[inline]
    fn leap(&mut self) {
        let fresh = LFSR_TAPS.iter().fold(0, |bits, tap| bits ^ self.0 >> (tap - 16));
        self.0 = self.0 << 16 | fresh & 0xffff;
    }
}

#[cfg(test)]
mod tests;
