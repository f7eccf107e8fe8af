//! Real event streams: a log is read, laid on a timeline of ticks, replayed and scored.

mod log;
mod replay;
mod score;
mod tick;
mod timeline;

pub use log::{EventLog, Lines, LogError, LogOptions, MAX_EVENTS, Stray, TimeFormat};
pub use replay::{ReplayError, replay};
pub use score::{Score, Scorer};
pub use tick::{Tick, TickError};
pub use timeline::{MAX_TICKS, Timeline};

/// The median distance between neighbours among two or more rising `times`.
fn median_gap(times: impl Iterator<Item = f64> + Clone) -> f64 {
    let mut gaps: Vec<_> = times.clone().skip(1).zip(times).map(|(to, from)| to - from).collect();
    let middles = [(gaps.len() - 1) / 2, gaps.len() / 2];
    let [low, high] = middles.map(|rank| *gaps.select_nth_unstable_by(rank, f64::total_cmp).1);
    low.midpoint(high)
}
