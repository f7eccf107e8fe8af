use std::io;

use sbfa_model::{Automaton, Feedback, HORIZON, Stop};

use super::{Score, Scorer, Tick, median_gap};
use crate::interval::decayed_reward;

/// The fewest ticks that a replay waits for an action after the last event.
const MIN_PATIENCE: u64 = 1 << 24;

/// Why a replay has no score.
#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    /// The weight has all gone to oscillators that seldom or never act.
    #[error("the automaton stopped acting, and left {uncollected} of the events uncollected")]
    StoppedActing {
        /// The events that were still waiting.
        uncollected: usize,
    },
    /// The engine failed.
    #[error(transparent)]
    Automaton(#[from] sbfa_model::Error),
    /// `on_action` failed.
    #[error("cannot record an action")]
    Record(#[from] io::Error),
}

/// What a poll tells the automaton.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Whether anything was waiting.
    HitOrMiss,
    /// With a hit, also the age of the newest event collected.
    Age,
}

/// An action, and what came of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Poll<'a> {
    /// When it was taken.
    pub tick: u64,
    /// The ticks of the events that it collected, oldest first.
    pub found: &'a [u64],
    /// The events collected so far, these included.
    pub collected: usize,
}

/// Lets `automaton` begin a run and poll for `events` until it has the last. They are two or more
/// rising ticks, as a [`Timeline`](super::Timeline) has them.
///
/// A hit is rewarded as in [`Task::NonResetting`](crate::Task::NonResetting), with the median gap
/// for the criterion. `on_action` is called after each action's feedback. After the last event the
/// automaton has as long again as the events lasted, and at least 2²⁴ ticks, to collect it.
pub fn replay<A: Automaton + ?Sized>(
    automaton: &mut A,
    seed: u32,
    events: &[u64],
    answer: Answer,
    mut on_action: impl FnMut(Poll, &mut A) -> Result<(), ReplayError>,
) -> Result<Score, ReplayError> {
    automaton.begin(seed)?;
    let interval = median_gap(events.iter().map(|&tick| tick as f64));
    let end = events[events.len() - 1];
    let deadline = end + end.max(MIN_PATIENCE);
    let (mut scorer, mut now) = (Scorer::new(events), 0);
    while now < deadline {
        let advance = automaton.advance(HORIZON)?;
        now += u64::from(advance.steps);
        if advance.stop != Stop::Acted {
            continue;
        }
        let found = scorer.act(now);
        let reward = || decayed_reward(now - found[0], interval);
        automaton.feedback(match (found.last(), answer) {
            (None, _) => Feedback::Miss,
            (Some(_), Answer::HitOrMiss) => Feedback::hit(reward()),
            (Some(newest), Answer::Age) => Feedback::aged_hit(reward(), now - newest),
        })?;
        let collected = events.len() - scorer.uncollected().len();
        on_action(Poll { tick: now, found, collected }, automaton)?;
        if let Some(score) = scorer.score() {
            return Ok(score);
        }
    }
    Err(ReplayError::StoppedActing { uncollected: scorer.uncollected().len() })
}

/// The ticks of rising `times`, for a part of a log that is replayed by itself.
pub(super) fn ticks_of(times: &[f64], tick: Tick) -> Vec<u64> {
    let tick_of = |time: &f64| (((time - times[0]) / tick.seconds()).round() + 1.0) as u64;
    let mut ticks: Vec<_> = times.iter().map(tick_of).collect();
    ticks.dedup();
    ticks
}
