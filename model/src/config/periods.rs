use alloc::vec::Vec;
use core::{fmt, num::IntErrorKind, ops::Deref, str::FromStr};

use super::ConfigError;

/// The oscillators' periods, in steps: all different, and at least one above 0. Period 0 is the
/// no-action oscillator.
///
/// They are written as a list, `3,6,12`, of numbers or inclusive ranges with an optional stride,
/// `0..1180:10`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Periods(Vec<u16>);

impl Periods {
    /// Checks the periods, and keeps their order.
    pub fn new(periods: impl IntoIterator<Item = u16>) -> Result<Self, ConfigError> {
        let mut seen = alloc::vec![0_u64; (1 << 16) / 64];
        let mut list = Vec::new();
        for period in periods {
            let (word, bit) = (&mut seen[usize::from(period / 64)], 1 << (period % 64));
            if *word & bit != 0 {
                return Err(ConfigError::RepeatedPeriod(period));
            }
            *word |= bit;
            list.push(period);
        }
        match list[..] {
            [] => Err(ConfigError::EmptyPeriod),
            [0] => Err(ConfigError::NoActingPeriod),
            _ => Ok(Self(list)),
        }
    }

    /// The largest period.
    pub fn longest(&self) -> u16 {
        self.0.iter().copied().fold(0, u16::max)
    }

    /// The constant rise from each period to the next, if there is one.
    pub fn stride(&self) -> Option<u16> {
        let stride = self.0.get(1)?.checked_sub(self.0[0])?;
        self.0.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(stride)).then_some(stride)
    }
}

impl Deref for Periods {
    type Target = [u16];

    fn deref(&self) -> &[u16] {
        &self.0
    }
}

impl FromStr for Periods {
    type Err = ConfigError;

    fn from_str(text: &str) -> Result<Self, ConfigError> {
        let ranges: Vec<_> = text.split(',').map(parse_range).collect::<Result<_, _>>()?;
        Self::new(ranges.into_iter().flatten())
    }
}

fn parse_range(item: &str) -> Result<impl Iterator<Item = u16>, ConfigError> {
    let (first, last, stride) = match item.split_once("..") {
        Some((first, rest)) => {
            let (last, stride) = rest.split_once(':').unwrap_or((rest, "1"));
            (parse_period(first)?, parse_period(last)?, parse_period(stride)?)
        }
        None => parse_period(item).map(|period| (period, period, 1))?,
    };
    if first > last || stride == 0 {
        return Err(ConfigError::EmptyRange(item.trim().into()));
    }
    Ok((first..=last).step_by(stride.into()))
}

fn parse_period(text: &str) -> Result<u16, ConfigError> {
    let text = text.trim();
    text.parse().map_err(|error: core::num::ParseIntError| match error.kind() {
        IntErrorKind::Empty => ConfigError::EmptyPeriod,
        IntErrorKind::PosOverflow => ConfigError::PeriodTooLarge(text.into()),
        _ => ConfigError::NotAPeriod(text.into()),
    })
}

impl fmt::Display for Periods {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = self.0[0];
        match self.stride().filter(|_| self.len() > 3) {
            Some(1) => write!(f, "{first}..{}", self.longest()),
            Some(stride) => write!(f, "{first}..{}:{stride}", self.longest()),
            None => {
                write!(f, "{first}")?;
                self.0[1..].iter().try_for_each(|period| write!(f, ",{period}"))
            }
        }
    }
}
