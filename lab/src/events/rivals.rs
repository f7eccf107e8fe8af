//! Other ways to poll, to set beside the automaton.

use rayon::prelude::*;
use sbfa_model::{Config, Driver, HORIZON};

use super::{Answer, Score, Scorer, replay};

/// The ticks that a rival expects between events before it has seen any, as the tracker does.
const FIRST_INTERVAL: u64 = 32;

/// No rival sleeps for longer than the automaton can.
const LONGEST_SLEEP: u64 = HORIZON as u64;

/// The gaps from which the phase lock takes its median.
const REMEMBERED_GAPS: usize = 16;

/// A policy that a user might choose instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rival {
    /// The adaptive schedule of the Nutch crawler: a hit shortens the interval by 20%, and a miss
    /// lengthens it by 40%.
    Nutch,
    /// Polls one median gap after the newest event, whose age it is always told. While that event
    /// is overdue it tries again after 1, 2, 4… ticks.
    PhaseLock,
    /// The paper's PCR-MS on periods 0..256, on the model.
    Paper,
}

impl Rival {
    /// Every rival.
    pub const ALL: [Self; 3] = [Self::Nutch, Self::PhaseLock, Self::Paper];

    /// Its name in a table.
    pub fn name(self) -> &'static str {
        match self {
            Self::Nutch => "Nutch's schedule",
            Self::PhaseLock => "phase lock (ages)",
            Self::Paper => "paper's PCR-MS",
        }
    }

    /// Its score on two or more rising ticks, or `None` if it stops acting.
    pub fn score(self, events: &[u64]) -> Option<Score> {
        match self {
            Self::Nutch => Some(follow(events, nutch())),
            Self::PhaseLock => Some(follow(events, phase_lock())),
            Self::Paper => {
                let config = Config::new("0..256".parse().expect("these are periods"));
                let mut automaton = Driver::model(&config.design().expect("a sieve holds them"));
                replay(&mut automaton, config.seed, events, Answer::HitOrMiss, |_, _| Ok(())).ok()
            }
        }
    }

    /// The score of each of [`ALL`](Self::ALL), worked out in parallel.
    pub fn score_all(events: &[u64]) -> Vec<(Self, Option<Score>)> {
        Self::ALL.into_par_iter().map(|rival| (rival, rival.score(events))).collect()
    }
}

/// Jumps from poll to poll. `sleep` is given the tick of each, and of the newest event it found.
fn follow(events: &[u64], mut sleep: impl FnMut(u64, Option<u64>) -> u64) -> Score {
    let (mut scorer, mut now) = (Scorer::new(events), FIRST_INTERVAL);
    loop {
        let newest = scorer.act(now).last().copied();
        if let Some(score) = scorer.score() {
            return score;
        }
        now += sleep(now, newest).clamp(1, LONGEST_SLEEP);
    }
}

fn nutch() -> impl FnMut(u64, Option<u64>) -> u64 {
    let mut interval = FIRST_INTERVAL as f64;
    move |_, newest| {
        interval *= if newest.is_some() { 0.8 } else { 1.4 };
        interval = interval.clamp(1.0, LONGEST_SLEEP as f64);
        interval.round() as u64
    }
}

fn phase_lock() -> impl FnMut(u64, Option<u64>) -> u64 {
    let (mut gaps, mut seen) = ([FIRST_INTERVAL; REMEMBERED_GAPS], 0);
    let (mut previous, mut retry) = (None, 1);
    move |now, newest| {
        let Some(event) = newest else {
            let sleep = retry;
            retry = LONGEST_SLEEP.min(2 * retry);
            return sleep;
        };
        if let Some(before) = previous.replace(event) {
            gaps[seen % REMEMBERED_GAPS] = event - before;
            seen += 1;
        }
        retry = 1;
        let (mut sorted, known) = (gaps, seen.clamp(1, REMEMBERED_GAPS));
        let (_, median, _) = sorted[..known].select_nth_unstable(known / 2);
        (event + *median).saturating_sub(now)
    }
}
