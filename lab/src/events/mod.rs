//! Real event streams: a log is read, laid on a timeline of ticks, replayed and scored.

mod findings;
mod log;
mod replay;
mod report;
mod rhythm;
mod rivals;
mod score;
mod tick;
mod tick_choice;
mod timeline;
mod words;

pub use findings::Findings;
pub use log::{EventLog, Lines, LogError, LogOptions, MAX_EVENTS, Stray, TimeFormat};
pub use replay::{Answer, Poll, ReplayError, replay};
pub use report::{Recording, ReplayReport};
pub use rhythm::{CommonGap, Cycle, Period, Rhythm};
pub use rivals::Rival;
pub use score::{Score, Scorer};
pub use tick::{Tick, TickError};
pub use tick_choice::choose_tick;
pub use timeline::{MAX_TICKS, Timeline};

/// The median distance between neighbours among two or more rising `times`.
fn median_gap(times: impl Iterator<Item = f64> + Clone) -> f64 {
    let mut gaps: Vec<_> = times.clone().skip(1).zip(times).map(|(to, from)| to - from).collect();
    let middles = [(gaps.len() - 1) / 2, gaps.len() / 2];
    let [low, high] = middles.map(|rank| *gaps.select_nth_unstable_by(rank, f64::total_cmp).1);
    low.midpoint(high)
}
