//! The paper's metrics. `docs/paper.md` defines them.

use std::fmt;
use std::ops::Range;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use rayon::prelude::*;

use super::{Trial, last_quarter};
use crate::{Estimate, Sample};

/// The share of its whole fall that the delay may still have before it at convergence.
const REMAINING_FALL: f64 = 0.1;

/// The resamplings of the runs behind each standard error.
const RESAMPLES: u64 = 100;

/// What became of the smoothed delay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convergence {
    /// It came near its lowest value before the last quarter of the trials, and ended near it.
    Converged,
    /// It came near its lowest value only in the last quarter.
    StillFalling,
    /// It ended well above its lowest value.
    Relapsed,
}

impl fmt::Display for Convergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Converged => "converged",
            Self::StillFalling => "still falling",
            Self::Relapsed => "relapsed",
        })
    }
}

/// How well and how soon some runs learned. Delays are in steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Learning<T = Estimate> {
    /// Whether the delay came to rest.
    pub convergence: Convergence,
    /// The lowest value of the smoothed delay.
    pub peak_delay: T,
    /// The first trial, counted from 1, at which the smoothed delay is near its lowest value.
    pub latency_trials: T,
    /// The mean steps up to the end of that trial.
    pub latency_steps: T,
    /// The standard deviation of single delays from that trial on.
    pub stability: T,
    /// The mean actions of a whole run.
    pub actions: T,
    /// Energy as the paper's list of metrics has it: actions × latency in steps.
    pub latency_energy: T,
    /// Energy as the paper's tables have it: actions × peak delay / criterion.
    pub delay_energy: T,
}

impl Learning {
    /// Measures independent `runs` of one length, with standard errors by the bootstrap. `None` if
    /// they have too few hits.
    pub fn of(runs: &[Vec<Trial>], criterion: f64) -> Option<Self> {
        let runs: Vec<_> = runs.iter().map(Vec::as_slice).collect();
        let whole = measure(&runs, criterion)?;
        let resampled: Vec<_> = (0..RESAMPLES)
            .into_par_iter()
            .filter_map(|seed| {
                let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
                let drawn: Vec<_> =
                    runs.choose_iter(&mut random)?.take(runs.len()).copied().collect();
                measure(&drawn, criterion)
            })
            .collect();
        let estimate = |metric: fn(&Learning<f64>) -> f64| {
            let error = resampled.iter().map(metric).collect::<Sample>().standard_deviation()?;
            Some(Estimate { value: metric(&whole), error })
        };
        Some(Self {
            convergence: whole.convergence,
            peak_delay: estimate(|learning| learning.peak_delay)?,
            latency_trials: estimate(|learning| learning.latency_trials)?,
            latency_steps: estimate(|learning| learning.latency_steps)?,
            stability: estimate(|learning| learning.stability)?,
            actions: estimate(|learning| learning.actions)?,
            latency_energy: estimate(|learning| learning.latency_energy)?,
            delay_energy: estimate(|learning| learning.delay_energy)?,
        })
    }
}

fn measure(runs: &[&[Trial]], criterion: f64) -> Option<Learning<f64>> {
    let mut delays = Vec::new();
    runs.iter().for_each(|run| Sample::push_each(&mut delays, run.iter().map(delay)));
    let curve = smooth(&delays);
    let lowest = curve.iter().min_by(|a, b| a.delay.total_cmp(&b.delay))?;
    let highest = curve.iter().map(|window| window.delay).fold(lowest.delay, f64::max);
    let tolerance = |window: &Window| {
        (REMAINING_FALL * (highest - lowest.delay)).max(window.sampling_error(runs))
    };
    let near = lowest.delay + tolerance(lowest);
    let trial = curve.iter().find(|window| window.delay <= near)?.middle();
    let last = curve.last()?;
    let convergence = if last.delay > near + tolerance(last) {
        Convergence::Relapsed
    } else if last_quarter(delays.len()).contains(&trial) {
        Convergence::StillFalling
    } else {
        Convergence::Converged
    };

    let mean_total = |trials: Range<usize>, count: fn(&Trial) -> u16| {
        let counts = runs.iter().flat_map(|run| &run[trials.clone()]).map(count);
        counts.map(u64::from).sum::<u64>() as f64 / runs.len() as f64
    };
    let latency_steps = mean_total(0..trial + 1, |trial| trial.steps);
    let actions = mean_total(0..delays.len(), |trial| trial.actions);
    Some(Learning {
        convergence,
        peak_delay: lowest.delay,
        latency_trials: (trial + 1) as f64,
        latency_steps,
        stability: delays[trial..].iter().copied().sum::<Sample>().standard_deviation()?,
        actions,
        latency_energy: actions * latency_steps,
        delay_energy: actions * lowest.delay / criterion,
    })
}

fn delay(trial: &Trial) -> Option<f64> {
    trial.delay.map(|delay| delay as f64)
}

/// A point of the smoothed curve.
struct Window {
    trials: Range<usize>,
    /// The mean of all hits in those trials.
    delay: f64,
}

impl Window {
    fn middle(&self) -> usize {
        self.trials.start + self.trials.len() / 2
    }

    /// From each run's own mean, because the trials of one run are not independent.
    fn sampling_error(&self, runs: &[&[Trial]]) -> f64 {
        let mean = |run: &&[Trial]| {
            run[self.trials.clone()].iter().filter_map(delay).collect::<Sample>().mean()
        };
        let means: Sample = runs.iter().filter_map(mean).collect();
        means.estimate().map_or(0.0, Estimate::sampling_error)
    }
}

/// Every window of a tenth of the trials that has a hit. None is cut short at an end, where it
/// would be noisier than the rest and so the likeliest to be lowest.
fn smooth(delays: &[Sample]) -> Vec<Window> {
    let width = delays.len() / 20 * 2 + 1;
    let windows = delays.windows(width).enumerate().filter_map(|(start, window)| {
        let delay = window.iter().copied().sum::<Sample>().mean()?;
        Some(Window { trials: start..start + width, delay })
    });
    windows.collect()
}
