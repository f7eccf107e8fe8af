use std::io;

use sbfa_model::{Automaton, Feedback, HORIZON, Stop};

use super::{Score, Scorer, Timeline};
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

/// Lets `automaton` poll for the timeline's events, from equal weights, until it has the last.
///
/// A hit is rewarded as in [`Task::NonResetting`](crate::Task::NonResetting), with the median gap
/// for the criterion. `on_action` is given the tick of each action. After the last event the
/// automaton has as long again as the timeline lasted, and at least 2²⁴ ticks, to collect it.
pub fn replay<A: Automaton + ?Sized>(
    automaton: &mut A,
    seed: u32,
    timeline: &Timeline,
    mut on_action: impl FnMut(u64) -> io::Result<()>,
) -> Result<Score, ReplayError> {
    automaton.begin(seed)?;
    let interval = timeline.median_gap();
    let deadline = timeline.end() + timeline.end().max(MIN_PATIENCE);
    let (mut scorer, mut now) = (Scorer::new(timeline), 0);
    while now < deadline {
        let advance = automaton.advance(HORIZON)?;
        now += u64::from(advance.steps);
        if advance.stop != Stop::Acted {
            continue;
        }
        on_action(now)?;
        automaton.feedback(match scorer.act(now) {
            [] => Feedback::Miss,
            [oldest, ..] => Feedback::hit(decayed_reward(now - oldest, interval)),
        })?;
        if let Some(score) = scorer.score() {
            return Ok(score);
        }
    }
    Err(ReplayError::StoppedActing { uncollected: scorer.uncollected().len() })
}
