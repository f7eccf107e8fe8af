use std::{iter, num::NonZeroU16};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use sbfa_model::{Automaton, Error};

use super::{Session, Summary, Task, Trial};

/// The trials and weights that each thread makes between two additions to the summary.
const BATCH_PER_THREAD: usize = 1 << 16;

/// Independent runs of one task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Experiment {
    /// The schedule of rewards.
    pub task: Task,
    /// The interval to learn, in steps.
    pub criterion: NonZeroU16,
    /// The trials in each run.
    pub trials: usize,
    /// The number of runs.
    pub runs: usize,
    /// The seed of the first run, and the source of the others'.
    pub seed: u32,
}

/// One session, from equal weights.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// The trials in order.
    pub trials: Vec<Trial>,
    /// The weights after the last trial, summing to 1.
    pub weights: Vec<f64>,
    /// The core's clocks, if the engine counts them.
    pub clocks: Option<u64>,
}

impl Experiment {
    /// Each run's seed. They are drawn, not counted up, so that experiments with neighbouring
    /// seeds do not repeat each other's runs.
    pub fn seeds(&self) -> impl Iterator<Item = u32> + use<> {
        let drawn = Xoshiro256PlusPlus::seed_from_u64(self.seed.into()).random_iter();
        iter::once(self.seed).chain(drawn).take(self.runs)
    }

    /// The run that `seed` gives.
    pub fn run_once<A: Automaton + ?Sized>(
        &self,
        automaton: &mut A,
        seed: u32,
    ) -> Result<Run, Error> {
        automaton.begin(seed)?;
        let mut session = Session::new(self.task, self.criterion);
        let mut trials = Vec::with_capacity(self.trials);
        for _ in 0..self.trials {
            trials.push(session.trial(automaton)?);
        }
        Ok(Run { trials, clocks: automaton.clocks(), weights: automaton.weights()? })
    }

    /// Every run, one after another on `automaton`: the way to use a simulator or a board.
    pub fn run_on<A: Automaton + ?Sized>(&self, automaton: &mut A) -> Result<Summary, Error> {
        let mut summary = Summary::default();
        for seed in self.seeds() {
            summary.add(&self.run_once(automaton, seed)?);
        }
        Ok(summary)
    }

    /// Every run, on copies of `automaton` in rayon's threads. The summary is that of
    /// [`run_on`](Self::run_on), bit for bit.
    pub fn run_in_parallel<A: Automaton + Clone + Sync>(
        &self,
        automaton: &A,
    ) -> Result<Summary, Error> {
        let run_size = self.trials + automaton.clone().weights()?.len();
        let batch_size = rayon::current_num_threads() * BATCH_PER_THREAD.div_ceil(run_size);
        let (mut summary, mut seeds) = (Summary::default(), self.seeds().peekable());
        while seeds.peek().is_some() {
            let batch: Vec<_> = seeds.by_ref().take(batch_size).collect();
            let runs: Vec<_> = batch
                .into_par_iter()
                .map_init(|| automaton.clone(), |copy, seed| self.run_once(copy, seed))
                .collect::<Result<_, _>>()?;
            // Floating-point sums depend on their order, so they are not left to the threads.
            runs.iter().for_each(|run| summary.add(run));
        }
        Ok(summary)
    }
}
