//! Times that are numbers.

use super::{DAY, Nanos, SECOND};

/// No clock reads this many of any unit, and below it no time overflows.
const MAX_COUNT: f64 = 1e20;

/// What a number counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Unit {
    nanos: Nanos,
    names: &'static [&'static str],
}

impl Unit {
    pub const SECONDS: Self = Self { nanos: SECOND, names: &["seconds", "s", "sec", "secs"] };

    /// The units of Unix time come first, each a thousandth of the one before.
    const ALL: [Self; 7] = [
        Self::SECONDS,
        Self { nanos: 1_000_000, names: &["milliseconds", "ms", "msec", "millis"] },
        Self { nanos: 1_000, names: &["microseconds", "us", "µs", "μs", "usec", "micros"] },
        Self { nanos: 1, names: &["nanoseconds", "ns", "nsec", "nanos"] },
        Self { nanos: 60 * SECOND, names: &["minutes", "minute", "min", "mins"] },
        Self { nanos: 3600 * SECOND, names: &["hours", "hour", "h", "hr", "hrs"] },
        Self { nanos: DAY, names: &["days", "day"] },
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|unit| unit.names.iter().any(|n| n.eq_ignore_ascii_case(name)))
    }

    /// The unit in which `count` is a Unix time from 1985 to 2128.
    pub fn of_unix_time(count: f64) -> Option<Self> {
        let fits = |unit: &Self| (4.8e17..5e18).contains(&(count * unit.nanos as f64));
        Self::ALL[..4].iter().copied().find(fits)
    }

    pub fn name(self) -> &'static str {
        self.names[0]
    }

    /// The time at the start of `text`, with a decimal point or comma, and the text after it.
    pub fn parse(self, text: &str) -> Option<(Nanos, &str)> {
        let end =
            text.find(|letter| !matches!(letter, '0'..='9' | '.' | ',' | '+' | '-' | 'e' | 'E'));
        let (number, rest) = text.split_at(end.unwrap_or(text.len()));
        let pointed = number.contains(',').then(|| number.replace(',', "."));
        let number = pointed.as_deref().unwrap_or(number);
        let count = number.parse::<f64>().ok().filter(|count| count.abs() < MAX_COUNT)?;
        let scale = |count: f64| (count * self.nanos as f64).round() as Nanos;
        let (whole, fraction) = number.split_at(number.find('.').unwrap_or(number.len()));
        let nanos = match whole.parse::<Nanos>() {
            Ok(whole) if !fraction.contains(['e', 'E']) => {
                whole * self.nanos + scale(fraction.parse().unwrap_or(0f64).copysign(count))
            }
            _ => count.trunc() as Nanos * self.nanos + scale(count.fract()),
        };

        // The next word may be a unit, or the 200 of 1 200.
        let spaced = rest.trim_start();
        let after = spaced.trim_start_matches(char::is_alphanumeric);
        let word = &spaced[..spaced.len() - after.len()];
        let is_group = number.len() <= 3 && word.len() == 3 && word.parse::<u16>().is_ok();
        match Self::named(word).filter(|_| after.is_empty()) {
            Some(unit) => (unit == self).then_some((nanos, after)),
            None => (!is_group).then_some((nanos, rest)),
        }
    }
}
