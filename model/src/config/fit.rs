//! Which core holds a configuration, or else the nearest configuration that one does.

use super::{Config, ConfigError, CoreKind, Design, Periods, Rule};
use crate::divisors::gcd;
use crate::{MAX_TRACKED, Shape, WeightFormat};

impl Config {
    /// The shape of the core to generate.
    pub(super) fn shape(&self) -> Result<Shape, ConfigError> {
        let count = self.periods.len();
        let fits_parallel = count <= Design::MAX_PARALLEL;
        let suitable = match self.weight_bits {
            _ if self.rule == Rule::Track => CoreKind::Tracker,
            Some(8) => CoreKind::Sieve,
            _ if fits_parallel => CoreKind::Parallel,
            _ => CoreKind::Sieve,
        };
        let shape = Shape {
            kind: self.core.unwrap_or(suitable),
            oscillators: count as u16,
            period_bits: 16,
            weight_bits: 16,
            first_period: 0,
            stride: 0,
        };
        match (shape.kind, self.weight_bits) {
            (kind, _) if (kind == CoreKind::Tracker) != (self.rule == Rule::Track) => {
                Err(ConfigError::CoreRule { kind, rule: self.rule })
            }
            (CoreKind::Tracker, None | Some(16)) => self.tracker_shape(shape),
            (CoreKind::Parallel, _) if !fits_parallel => {
                Err(ConfigError::TooManyOscillators(count))
            }
            (CoreKind::Parallel, None | Some(16)) => {
                Ok(Shape { period_bits: self.counter_bits()?, ..shape })
            }
            (CoreKind::Sieve, None | Some(8 | 16)) => self.sieve_shape(shape),
            (kind, Some(bits)) => Err(ConfigError::WeightBits { kind, bits }),
        }
    }

    fn counter_bits(&self) -> Result<u8, ConfigError> {
        let period = self.periods.longest();
        let needed = period.bit_width() as u8;
        match self.period_bits.unwrap_or(needed) {
            bits @ (0 | 17..) => Err(ConfigError::PeriodBits(bits)),
            bits if bits < needed => Err(ConfigError::CountersTooNarrow { period, bits, needed }),
            bits => Ok(bits),
        }
    }

    fn tracker_shape(&self, shape: Shape) -> Result<Shape, ConfigError> {
        let nearest = Periods::new(1..=self.periods.longest().min(MAX_TRACKED))?;
        if self.periods != nearest {
            return Err(ConfigError::TrackerPeriods(nearest));
        }
        Ok(Shape { first_period: 1, stride: 1, ..shape })
    }

    fn sieve_shape(&self, shape: Shape) -> Result<Shape, ConfigError> {
        let (periods, count) = (&self.periods, self.periods.len());
        if !self.rule.is_proportional() {
            let nearest = if self.rule.is_sensitive() { Rule::PcrMs } else { Rule::PcrMa };
            return Err(ConfigError::SieveRule { rule: self.rule, nearest });
        }
        if self.alpha.get() > Design::MAX_SIEVE_ALPHA.to_num::<f64>() {
            return Err(ConfigError::SieveAlpha(self.alpha));
        }
        let format = match self.weight_bits {
            Some(16) => WeightFormat::Wide,
            None if count <= WeightFormat::Wide.capacity() => WeightFormat::Wide,
            _ => WeightFormat::Narrow,
        };
        let (weight_bits, capacity) = (format as u8, format.capacity());
        let stride = if count == 1 { Some(periods[0]) } else { periods.stride() };
        match stride.filter(|&stride| periods[0].is_multiple_of(stride)) {
            Some(stride) if count <= capacity => {
                Ok(Shape { weight_bits, first_period: periods[0], stride, ..shape })
            }
            Some(_) => {
                let nearest = nearest_grid(periods, capacity);
                Err(ConfigError::TooManyWeights { count, weight_bits, capacity, nearest })
            }
            None if self.weight_bits.is_none() => Err(ConfigError::UnevenPeriods(nearest_grid(
                periods,
                WeightFormat::Narrow.capacity(),
            ))),
            None => Err(ConfigError::UnevenPeriods(nearest_grid(periods, capacity))),
        }
    }
}

/// Multiples of one stride over the span of `periods`: all of those if so many fit, or else as
/// close together as do.
fn nearest_grid(periods: &Periods, capacity: usize) -> Periods {
    let (least, most) = (periods.iter().copied().fold(u16::MAX, u16::min), periods.longest());
    let common = periods.iter().copied().fold(0, gcd);
    let multiples = usize::from((most - least) / common) + 1;
    let stride = common * multiples.div_ceil(capacity - 1) as u16;
    let grid = (least / stride..=most / stride).map(|multiple| multiple * stride);
    Periods::new(grid).expect("a grid has different periods, and the last is above 0")
}
