use alloc::string::ToString;
use core::{fmt, str::FromStr};

use super::ConfigError;

/// A learning rate, from 0 to 1. It is written `0.125` or `1/8`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate(f64);

impl Rate {
    /// Checks that `value` is from 0 to 1.
    pub fn new(value: f64) -> Result<Self, ConfigError> {
        if (0.0..=1.0).contains(&value) {
            Ok(Self(value))
        } else {
            Err(ConfigError::NotARate(value.to_string()))
        }
    }

    pub(super) fn one_in(denominator: u16) -> Self {
        Self(1.0 / f64::from(denominator))
    }

    /// The rate as a number.
    pub fn get(self) -> f64 {
        self.0
    }
}

impl FromStr for Rate {
    type Err = ConfigError;

    fn from_str(text: &str) -> Result<Self, ConfigError> {
        let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
        let quotient = numerator.trim().parse::<f64>().ok().zip(denominator.trim().parse().ok());
        quotient
            .and_then(|(above, below): (f64, f64)| Self::new(above / below).ok())
            .ok_or_else(|| ConfigError::NotARate(text.into()))
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
