//! Measured values, and what sampling error allows to be said of them.

use std::fmt;
use std::ops::{Div, Sub};

/// A measured value and its standard error. The operators take their operands as independent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// What was measured.
    pub value: f64,
    /// Its standard error.
    pub error: f64,
}

impl Estimate {
    /// The standard errors that make up *sampling error*. There are so many because a report
    /// makes hundreds of comparisons, none of which should go wrong by chance.
    pub const STANDARD_ERRORS: f64 = 4.0;

    /// A value that is known exactly.
    pub fn exact(value: f64) -> Self {
        Self { value, error: 0.0 }
    }

    /// How far chance may have moved the value.
    pub fn sampling_error(self) -> f64 {
        Self::STANDARD_ERRORS * self.error
    }

    /// The decimals that reach the error's first digit, or its second if the first is 1 or 2.
    pub fn decimals(self) -> usize {
        (3.0 / self.error).log10().ceil().clamp(0.0, 6.0) as usize
    }

    /// Whether this is above `other` by more than sampling error.
    pub fn clearly_exceeds(self, other: Self) -> bool {
        let difference = self - other;
        difference.value > difference.sampling_error()
    }
}

impl Sub for Estimate {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { value: self.value - other.value, error: self.error.hypot(other.error) }
    }
}

impl Div for Estimate {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let value = self.value / other.value;
        Self { value, error: self.error.hypot(value * other.error) / other.value.abs() }
    }
}

impl Div<f64> for Estimate {
    type Output = Self;

    fn div(self, divisor: f64) -> Self {
        self / Self::exact(divisor)
    }
}

/// `value ± error`, by default to its own [`decimals`](Estimate::decimals). An exact value stands
/// alone.
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { value, error } = *self;
        if error == 0.0 {
            return write!(f, "{}", (value * 1e3).round() / 1e3);
        }
        let decimals = f.precision().unwrap_or_else(|| self.decimals());
        write!(f, "{value:.decimals$}\u{a0}±\u{a0}{error:.decimals$}")
    }
}

#[cfg(test)]
mod tests {
    use super::Estimate;

    #[test]
    fn independent_errors_add_in_quadrature() {
        let (a, b) = (Estimate { value: 100.0, error: 3.0 }, Estimate { value: 50.0, error: 2.0 });
        assert_eq!(a / b, Estimate { value: 2.0, error: 0.1 });
        let c = Estimate { value: 79.0, error: 4.0 };
        assert_eq!(a - c, Estimate { value: 21.0, error: 5.0 });
        assert!(a.clearly_exceeds(c) && !a.clearly_exceeds(Estimate { value: 81.0, ..c }));
    }

    #[test]
    fn the_error_sets_the_digits_shown() {
        let show = |error| Estimate { value: 12.34567, error }.to_string().replace('\u{a0}', " ");
        assert_eq!(
            [0.05, 0.012, 40.0, 0.0].map(show),
            ["12.35 ± 0.05", "12.346 ± 0.012", "12 ± 40", "12.346"]
        );
    }
}
