use sbfa_model::{Automaton, Error};

use super::{Experiment, Run, Session, Summary};

/// The trials and weights that each thread makes between two additions to the summary.
const BATCH_PER_THREAD: usize = 1 << 18;

/// An experiment that also reads the weights along the way, which changes none of its results.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survey {
    experiment: Experiment,
    checkpoints: Vec<usize>,
}

impl Survey {
    /// Reads the weights at the start and after each of `parts` equal parts of a run, or after
    /// each trial if those are fewer. With no parts it never does.
    pub fn new(experiment: Experiment, parts: usize) -> Self {
        let parts = parts.min(experiment.trials);
        let checkpoints = (0..=parts).filter_map(|i| (i * experiment.trials).checked_div(parts));
        Self { experiment, checkpoints: checkpoints.collect() }
    }

    /// What is surveyed.
    pub fn experiment(&self) -> &Experiment {
        &self.experiment
    }

    /// For each reading of the weights, the number of trials before it.
    pub fn checkpoints(&self) -> &[usize] {
        &self.checkpoints
    }

    /// The run that `seed` gives.
    pub fn run_once<A: Automaton + ?Sized>(
        &self,
        automaton: &mut A,
        seed: u32,
    ) -> Result<Run, Error> {
        let Experiment { task, criterion, trials: length, .. } = self.experiment;
        automaton.begin(seed)?;
        let mut session = Session::new(task, criterion);
        let (mut trials, mut history) = (Vec::with_capacity(length), Vec::new());
        loop {
            if self.checkpoints.get(history.len()) == Some(&trials.len()) {
                history.push(automaton.weights()?);
            }
            if trials.len() == length {
                break;
            }
            trials.push(session.trial(automaton)?);
        }
        Ok(Run { trials, history, clocks: automaton.clocks(), weights: automaton.weights()? })
    }

    /// As [`Experiment::run_on`].
    pub fn run_on<A: Automaton + ?Sized>(&self, automaton: &mut A) -> Result<Summary, Error> {
        let mut summary = Summary::default();
        for seed in self.experiment.seeds() {
            summary.add(&self.run_once(automaton, seed)?);
        }
        Ok(summary)
    }

    /// As [`Experiment::run_in_parallel`].
    pub fn run_in_parallel<A: Automaton + Clone + Sync>(
        &self,
        automaton: &A,
    ) -> Result<Summary, Error> {
        self.inspect_in_parallel(automaton, drop)
    }

    /// As [`run_in_parallel`](Self::run_in_parallel), and hands each run to `inspect` in order.
    pub fn inspect_in_parallel<A: Automaton + Clone + Sync>(
        &self,
        automaton: &A,
        mut inspect: impl FnMut(Run),
    ) -> Result<Summary, Error> {
        let weights = automaton.clone().weights()?.len() * (self.checkpoints.len() + 1);
        let batch = BATCH_PER_THREAD.div_ceil(self.experiment.trials + weights);
        let mut summary = Summary::default();
        let run_once = |copy: &mut A, seed| self.run_once(copy, seed);
        self.experiment.spread(automaton, batch, run_once, |run| {
            summary.add(&run);
            inspect(run);
        })?;
        Ok(summary)
    }
}
