//! The sieve's speed and its recovery on the largest tasks. Add `-- --nocapture` for the figures.

use std::num::NonZeroU16;

use rayon::prelude::*;
use sbfa_lab::{Experiment, Sample, Session, Task};
use sbfa_model::{Automaton, Config, Driver, Feedback, Model, Stop};

/// A preset's model, and runs of its task.
fn naive(preset: &str, runs: usize) -> (Driver<Model>, Experiment) {
    let config = Config::preset(preset).unwrap();
    let criterion = config.criterion.and_then(NonZeroU16::new).unwrap();
    let experiment = Experiment { task: Task::Decaying, criterion, trials: 400, runs, seed: 1 };
    (Driver::model(&config.design().unwrap()), experiment)
}

#[test]
fn a_step_takes_at_most_16_clocks_on_average() {
    let (model, experiment) = naive("naive-11939", 4);
    let summary = experiment.run_in_parallel(&model).unwrap();
    let clocks = summary.clocks.unwrap() as f64 / summary.steps as f64;
    println!("{clocks:.3} clocks per step");
    // A step has 9.5 divisors on average, and each takes a read.
    assert!((9.5..=16.0).contains(&clocks), "{clocks}");
}

/// The delays of 100 trials that follow a whole run and then 10⁷ steps with no reward. A trial with
/// no hit counts with its whole length.
fn delays_after_silence(mut model: Driver<Model>, experiment: Experiment, seed: u32) -> Vec<f64> {
    experiment.run_once(&mut model, seed).unwrap();
    let mut steps = 0;
    while steps < 10_000_000 {
        let advance = model.advance(u16::MAX).unwrap();
        steps += u32::from(advance.steps);
        if advance.stop == Stop::Acted {
            model.feedback(Feedback::Miss).unwrap();
        }
    }
    model.restart().unwrap();
    let mut session = Session::new(experiment.task, experiment.criterion);
    let trials = (0..100).map(|_| session.trial(&mut model).unwrap());
    trials.map(|trial| trial.delay.unwrap_or(trial.steps.into()) as f64).collect()
}

#[test]
fn the_delay_recovers_within_100_trials_of_a_long_silence() {
    for preset in ["naive-1193", "naive-11939"] {
        let (model, experiment) = naive(preset, 20);
        let runs: Vec<_> = Vec::from_iter(experiment.seeds())
            .into_par_iter()
            .map(|seed| delays_after_silence(model.clone(), experiment, seed))
            .collect();
        let by_tens = Vec::from_iter((0..100).step_by(10).map(|first| {
            let delays: Sample =
                runs.iter().flat_map(|run| &run[first..first + 10]).copied().collect();
            delays.mean().unwrap() / f64::from(experiment.criterion.get())
        }));
        println!("{preset}: delay / T in each ten trials {by_tens:.3?}");
        assert!(by_tens[9] < 0.1, "{preset}: {by_tens:.3?}");
    }
}
