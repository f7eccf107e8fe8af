//! Times without a year, as in syslog, or without a date.

use std::collections::BTreeSet;

use super::{DAY, Nanos};

/// The year in which such times are parsed, so that 29 February is a date.
pub(super) const LEAP_YEAR: i16 = 1972;

/// 29 February of that year, in days from 1970.
const LEAP_DAY: Nanos = 2 * 365 + 31 + 28;

/// The time after which a way of writing times starts again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cycle {
    Day,
    Year,
}

impl Cycle {
    /// Puts each time in the cycle that is nearest to the row before, and says what that assumes.
    /// Fails, with a row and its problem, if rows are too far out of order to tell.
    pub fn unroll(self, times: &mut [Nanos]) -> Result<&'static str, (usize, &'static str)> {
        let (length, assumption, problem) = match self {
            Self::Day => (
                DAY,
                "the times have no date, so their order tells when midnight passes",
                "has no date and is out of order; sort the rows, or add the dates",
            ),
            Self::Year => (
                366 * DAY,
                "the dates have no year, so their order tells when one ends, and it has a 29 \
                 February only if a row does",
                "has no year and is out of order; sort the rows, or add the years",
            ),
        };
        // Two times are always in order, even 31 December and 1 January.
        let is_ordered = times.is_sorted() || times.iter().rev().is_sorted();
        if !is_ordered || times.chunk_by(Nanos::eq).count() == 2 {
            for row in 1..times.len() {
                times[row] +=
                    (times[row - 1] - times[row] + length / 2).div_euclid(length) * length;
            }
            let (low, high) = (times.iter().min(), times.iter().max());
            let is_long = low.zip(high).is_some_and(|(low, high)| high - low > length / 2);
            // Rows that are written a little late leave no doubt.
            let direction = if times[times.len() - 1] < times[0] { -1 } else { 1 };
            let goes_back = |pair: &[Nanos]| (pair[0] - pair[1]) * direction > length / 20;
            if let Some(row) = times.windows(2).position(goes_back).filter(|_| is_long) {
                return Err((row + 1, problem));
            }
        }
        if self == Self::Year {
            drop_unused_leap_days(times);
        }
        Ok(assumption)
    }
}

fn drop_unused_leap_days(times: &mut [Nanos]) {
    // Years are counted here from one 29 February to the next.
    let days = |time: Nanos| time.div_euclid(DAY) - LEAP_DAY;
    let leap_days = times.iter().map(|&time| days(time)).filter(|days| days % 366 == 0);
    let used = Vec::from_iter(leap_days.collect::<BTreeSet<_>>());
    for time in times {
        let kept = used.partition_point(|&leap_day| leap_day <= days(*time));
        *time -= (days(*time).div_euclid(366) - kept as Nanos) * DAY;
    }
}
