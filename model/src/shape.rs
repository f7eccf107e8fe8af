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
    /// The width of a weight.
    pub weight_bits: u8,
    /// The first period, or 0 if the periods can be written.
    pub first_period: u16,
    /// The rise from each period to the next, or 0 likewise.
    pub stride: u16,
}

impl Shape {
    /// The values of a board's registers from `core` on.
    pub fn words(self) -> [u16; 6] {
        let Self { kind, oscillators, period_bits, weight_bits, first_period, stride } = self;
        [kind as u16, oscillators, period_bits.into(), weight_bits.into(), first_period, stride]
    }

    /// The shape with these [`words`](Self::words), if some core has it.
    pub fn from_words(words: [u16; 6]) -> Option<Self> {
        let [kind, oscillators, period_bits, weight_bits, first_period, stride] = words;
        let shape = Self {
            kind: *CoreKind::ALL.get(usize::from(kind))?,
            oscillators,
            period_bits: period_bits.try_into().ok()?,
            weight_bits: weight_bits.try_into().ok()?,
            first_period,
            stride,
        };
        shape.example().map(|_| shape)
    }

    /// A core of this shape with these periods, and the default settings.
    pub fn config(self, periods: Periods) -> Config {
        let (period_bits, weight_bits) = (Some(self.period_bits), Some(self.weight_bits));
        let rule = self.kind.rules()[self.kind.rules().len() - 1];
        Config { core: Some(self.kind), rule, period_bits, weight_bits, ..Config::new(periods) }
    }

    /// A design of this shape. Periods that can be written are spread evenly over the counters'
    /// range. `None` if no core has the shape.
    pub fn example(self) -> Option<Design> {
        let (count, range) = (u64::from(self.oscillators), 1_u64 << self.period_bits.min(16));
        let period = |index: u64| match self.kind {
            CoreKind::Parallel => ((index + 1) * range / count).saturating_sub(1),
            _ => u64::from(self.first_period) + index * u64::from(self.stride),
        };
        let periods = Periods::new((0..count).map(|index| period(index) as u16)).ok()?;
        self.config(periods).design().ok().filter(|design| design.shape() == self)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, oscillators, period_bits, weight_bits, first_period, stride } = self;
        write!(f, "a {kind} core of {oscillators} oscillators with ")?;
        match kind {
            CoreKind::Parallel => write!(f, "{period_bits}-bit periods"),
            CoreKind::Sieve => {
                write!(f, "periods from {first_period} by {stride} and {weight_bits}-bit weights")
            }
            CoreKind::Tracker => write!(f, "periods from 1"),
        }
    }
}
