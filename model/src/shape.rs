//! What no register can change about a core.

use core::fmt;

use crate::{Config, CoreKind, Design, Periods};

/// All that two cores must share for register writes to turn one into the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The architecture.
    pub kind: CoreKind,
    /// The number of oscillators.
    pub oscillators: u16,
    /// The width of a period.
    pub period_bits: u8,
}

impl Shape {
    /// A design of this shape, with its periods spread evenly over the counters' range. `None` if
    /// no core has the shape.
    pub fn example(self) -> Option<Design> {
        let (count, range) = (u64::from(self.oscillators), 1_u64 << self.period_bits.min(16));
        let periods = (1..=count).map(|index| (index * range / count).saturating_sub(1) as u16);
        let (core, period_bits) = (Some(self.kind), Some(self.period_bits));
        Config { core, period_bits, ..Config::new(Periods::new(periods).ok()?) }.design().ok()
    }
}

impl From<&Design> for Shape {
    fn from(design: &Design) -> Self {
        let (kind, period_bits) = (design.kind(), design.period_bits());
        Self { kind, oscillators: design.oscillators(), period_bits }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, oscillators, period_bits } = self;
        write!(f, "a {kind} core of {oscillators} oscillators with {period_bits}-bit periods")
    }
}
