//! Rows that lie absurdly far from the rest, as one with a mistyped year does.

use std::ops::Range;

/// A pause is absurd only if it is this many median gaps long, which chance does not give.
const ABSURD_GAPS: f64 = 100.0;

/// A row far before or after the rest of its log. It is an event all the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stray {
    /// Its line, from 1.
    pub line: u64,
    /// Its time, as in [`EventLog::times`](super::EventLog::times).
    pub time: f64,
}

/// The rising `times` that are not strays. Strays are among the first or last tenth, beyond a
/// pause that is longer than the other eight tenths together.
pub(super) fn body(times: &[f64]) -> Range<usize> {
    let count = times.len();
    if count < 4 {
        return 0..count;
    }
    let (first, last) = (count.div_ceil(10), count - 1 - count.div_ceil(10));
    let median_gap = crate::events::median_gap(times.iter().copied());
    let absurd = (times[last] - times[first]).max(ABSURD_GAPS * median_gap);
    let follows_absurd_pause = |&index: &usize| times[index] - times[index - 1] > absurd;
    let start = (1..=first).rfind(follows_absurd_pause).unwrap_or(0);
    start..(last + 1..count).find(follows_absurd_pause).unwrap_or(count)
}
