use std::ops::Range;

use super::{Run, Trial};
use crate::Sample;

/// The indices of the last quarter of `trials` trials, by when learning should be over.
pub(crate) fn last_quarter(trials: usize) -> Range<usize> {
    trials * 3 / 4..trials
}

/// What is measured of a trial.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Metrics {
    /// In steps. A trial with no hit has no delay.
    pub delay: Sample,
    /// The misses and the hit.
    pub actions: Sample,
    /// From 0 to 1.
    pub reward: Sample,
}

impl Metrics {
    fn add_trial(&mut self, trial: &Trial) {
        self.delay.extend(trial.delay.map(|delay| delay as f64));
        self.actions.push(trial.actions.into());
        self.reward.push(trial.reward);
    }

    fn add_mean_of(&mut self, trials: &[Trial]) {
        let mut within = Self::default();
        trials.iter().for_each(|trial| within.add_trial(trial));
        self.delay.extend(within.delay.mean());
        self.actions.extend(within.actions.mean());
        self.reward.extend(within.reward.mean());
    }
}

/// Statistics over runs. Each run gives each [`Sample`] one observation at most, so the
/// observations are independent and the standard errors are honest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    /// The learning curve: an entry for each trial.
    pub trials: Vec<Metrics>,
    /// Each run's mean from trial [`settled_from`](Self::settled_from) on.
    pub settled: Metrics,
    /// The final weights, in the order of the periods.
    pub weights: Vec<Sample>,
    /// The weights after each of a [`Survey`](super::Survey)'s checkpoints.
    pub history: Vec<Vec<Sample>>,
    /// The steps of all runs together.
    pub steps: u64,
    /// Likewise their actions.
    pub actions: u64,
    /// The clocks of all runs together, if the engine counts them.
    pub clocks: Option<u64>,
}

impl Summary {
    /// The index of the first trial of the last quarter.
    pub fn settled_from(&self) -> usize {
        last_quarter(self.trials.len()).start
    }

    pub(super) fn add(&mut self, run: &Run) {
        self.trials.resize_with(run.trials.len(), Metrics::default);
        for (metrics, trial) in self.trials.iter_mut().zip(&run.trials) {
            metrics.add_trial(trial);
            self.steps += u64::from(trial.steps);
            self.actions += u64::from(trial.actions);
        }
        self.settled.add_mean_of(&run.trials[self.settled_from()..]);
        Sample::push_each(&mut self.weights, run.weights.iter().copied().map(Some));
        self.history.resize_with(run.history.len(), Vec::new);
        for (samples, weights) in self.history.iter_mut().zip(&run.history) {
            Sample::push_each(samples, weights.iter().copied().map(Some));
        }
        self.clocks = run.clocks.map(|clocks| clocks + self.clocks.unwrap_or(0));
    }
}
