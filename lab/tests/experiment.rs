//! Many runs, on any number of threads.

use std::collections::HashSet;

use rayon::ThreadPoolBuilder;
use sbfa_lab::{Experiment, Survey, Task};
use sbfa_model::{Automaton, Config, Driver, Model};

fn toy() -> Driver<Model> {
    Driver::model(&Config::preset("toy").unwrap().design().unwrap())
}

fn experiment(runs: usize, seed: u32) -> Experiment {
    Experiment { task: Task::Decaying, criterion: 24.try_into().unwrap(), trials: 200, runs, seed }
}

#[test]
fn any_number_of_threads_gives_what_one_instance_gives() {
    // Enough runs to fill several batches.
    let experiment = experiment(4400, 7);
    let expected = experiment.run_on::<dyn Automaton>(&mut toy()).unwrap();
    for threads in [1, 2, 3] {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| experiment.run_in_parallel(&toy())).unwrap(), expected);
    }
}

#[test]
fn the_first_run_takes_the_seed_and_neighbouring_seeds_share_no_run() {
    assert_eq!(experiment(3, 9).seeds().next(), Some(9));
    let seeds: HashSet<_> = (1..=2).flat_map(|seed| experiment(4000, seed).seeds()).collect();
    assert_eq!(seeds.len(), 8000);
}

#[test]
fn a_summary_has_the_means_and_totals_of_its_runs() {
    let experiment = experiment(2, 1);
    let summary = experiment.run_on(&mut toy()).unwrap();
    let runs: Vec<_> =
        experiment.seeds().map(|seed| experiment.run_once(&mut toy(), seed).unwrap()).collect();
    let steps = runs.iter().flat_map(|run| &run.trials).map(|trial| u64::from(trial.steps));
    assert_eq!(summary.steps, steps.sum::<u64>());
    assert_eq!(summary.clocks, runs.iter().map(|run| run.clocks).sum());
    let reward = runs[0].trials[5].reward.midpoint(runs[1].trials[5].reward);
    assert_eq!(summary.trials[5].reward.mean(), Some(reward));
    assert_eq!(summary.weights[3].mean(), Some(runs[0].weights[3].midpoint(runs[1].weights[3])));
}

#[test]
fn a_survey_sees_the_weights_of_shorter_runs_and_changes_nothing() {
    let survey = Survey::new(experiment(3, 1), 4);
    assert_eq!(survey.checkpoints(), [0, 50, 100, 150, 200]);
    let mut summary = survey.run_in_parallel(&toy()).unwrap();
    for (&trials, weights) in survey.checkpoints().iter().zip(&summary.history) {
        let shorter = Experiment { trials, ..experiment(3, 1) };
        assert_eq!(weights, &shorter.run_on(&mut toy()).unwrap().weights);
    }
    assert_eq!(summary.history.drain(..).count(), 5);
    assert_eq!(summary, experiment(3, 1).run_on(&mut toy()).unwrap());
}
