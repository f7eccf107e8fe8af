//! Unequal gaps that come round in the same order, as those of a weekly schedule do.

use super::chance::{SIGNIFICANT, log_tail};
use super::{Period, median};

/// The most events in a cycle.
const MOST_EVENTS: usize = 64;

/// The fewest times that a cycle must come round.
const FEWEST_TURNS: usize = 3;

/// Gaps are alike if they differ by less than this share of the mean gap.
const LIKENESS: f64 = 1.0 / 6.0;

/// Beyond this many events, likeness is judged more strictly in proportion. Two unrelated sources
/// nearly repeat in some long cycle.
const SHORT_CYCLE: f64 = 4.0;

/// A pattern of gaps that repeats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cycle {
    /// The events in one turn.
    pub events: usize,
    /// The time of one turn.
    pub seconds: f64,
    /// About how often the same gaps in a random order would repeat as well.
    chance: f64,
}

impl Cycle {
    /// The shortest cycle in `gaps`, if there is one.
    pub(super) fn find(gaps: &[f64]) -> Option<Self> {
        let mut sorted = gaps.to_vec();
        sorted.sort_unstable_by(f64::total_cmp);
        // An outage or two must not make all other gaps alike.
        let usual = &sorted[..sorted.len() - sorted.len() / 100];
        let tolerance = LIKENESS * usual.iter().sum::<f64>() / usual.len() as f64;
        let rank = |limit: f64| sorted.partition_point(|&gap| gap <= limit);
        let pairs: usize =
            sorted.iter().map(|gap| rank(gap + tolerance) - rank(gap - tolerance)).sum();
        let luck = pairs as f64 / (gaps.len() as f64).powi(2);

        let alike = |lag: usize| {
            let tolerance = tolerance * (SHORT_CYCLE / lag as f64).min(1.0);
            gaps.iter().zip(&gaps[lag..]).filter(|&(a, b)| (a - b).abs() < tolerance).count()
        };
        let unlike_share = |lag: usize| 1.0 - alike(lag) as f64 / (gaps.len() - lag) as f64;
        let lags = 2..=MOST_EVENTS.min(gaps.len() / FEWEST_TURNS);
        lags.clone().find_map(|events| {
            // A source that changes its rate now and then is alike at every lag, 1 included.
            if unlike_share(events) >= unlike_share(1).min(1.0 - luck) / 4.0 {
                return None;
            }
            let tail = log_tail(alike(events), gaps.len() - events, luck).exp();
            let chance = tail * lags.clone().count() as f64;
            (chance <= SIGNIFICANT).then(|| Self {
                events,
                seconds: turn(gaps, events, tolerance),
                chance,
            })
        })
    }

    pub(super) fn period(self) -> Period {
        Period { seconds: self.seconds, confidence: 1.0 - self.chance, is_recent: false }
    }
}

/// The mean time of so many `events`, where none is missing.
fn turn(gaps: &[f64], events: usize, tolerance: f64) -> f64 {
    let mut turns: Vec<f64> = gaps.windows(events).map(|turn| turn.iter().sum()).collect();
    let usual = median(turns.clone());
    turns.retain(|turn| (turn - usual).abs() <= tolerance);
    turns.iter().sum::<f64>() / turns.len() as f64
}
