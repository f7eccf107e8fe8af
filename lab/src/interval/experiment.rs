use std::{iter, num::NonZeroU16};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use sbfa_model::{Automaton, Error};

use super::{Summary, Survey, Task, Trial};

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
    /// The weights after each of a [`Survey`]'s checkpoints.
    pub history: Vec<Vec<f64>>,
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

    /// Calls `measure` with each seed, on copies of `automaton` in rayon's threads, and hands the
    /// results to `collect` in order. `batch_per_thread` bounds how many of them wait in memory.
    pub(crate) fn spread<A: Clone + Sync, T: Send>(
        &self,
        automaton: &A,
        batch_per_thread: usize,
        measure: impl Fn(&mut A, u32) -> Result<T, Error> + Sync,
        mut collect: impl FnMut(T),
    ) -> Result<(), Error> {
        let batch_size = rayon::current_num_threads() * batch_per_thread;
        let mut seeds = self.seeds().peekable();
        while seeds.peek().is_some() {
            let batch: Vec<_> = seeds.by_ref().take(batch_size).collect();
            let results: Vec<_> = batch
                .into_par_iter()
                .map_init(|| automaton.clone(), &measure)
                .collect::<Result<_, _>>()?;
            // Floating-point sums depend on their order, so they are not left to the threads.
            results.into_iter().for_each(&mut collect);
        }
        Ok(())
    }

    /// The run that `seed` gives.
    pub fn run_once<A: Automaton + ?Sized>(
        &self,
        automaton: &mut A,
        seed: u32,
    ) -> Result<Run, Error> {
        Survey::new(*self, 0).run_once(automaton, seed)
    }

    /// Every run, one after another on `automaton`: the way to use a simulator or a board.
    pub fn run_on<A: Automaton + ?Sized>(&self, automaton: &mut A) -> Result<Summary, Error> {
        Survey::new(*self, 0).run_on(automaton)
    }

    /// Every run, on copies of `automaton` in rayon's threads. The summary is that of
    /// [`run_on`](Self::run_on), bit for bit.
    pub fn run_in_parallel<A: Automaton + Clone + Sync>(
        &self,
        automaton: &A,
    ) -> Result<Summary, Error> {
        Survey::new(*self, 0).run_in_parallel(automaton)
    }
}
