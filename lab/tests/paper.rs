//! The reference against an independent implementation's figures, and the bit-exact model
//! against the reference. Add `-- --nocapture` to see every comparison.

use sbfa_lab::{Experiment, Sample, Summary, Task};
use sbfa_model::{Config, Driver, Periods, Reference, Rule};

use {Rule::*, Task::*};

/// Delay, actions, reward and the final weight of period 24, over 4,000 runs.
const TOY_FIGURES: [(Task, &[Rule], [f64; 4]); 12] = [
    (Windowed, &[UrMa, UrMs], [0.0, 1.77, 0.927, 0.621]),
    (Windowed, &[PcrMa, PcrMs], [0.0, 1.47, 0.993, 0.788]),
    (NoWindow, &[UrMa, UrMs], [1.55, 2.34, 1.0, 0.479]),
    (NoWindow, &[PcrMa, PcrMs], [0.13, 1.63, 1.0, 0.774]),
    (Decaying, &[UrMa], [1.55, 2.34, 0.953, 0.479]),
    (Decaying, &[UrMs], [1.54, 2.18, 0.954, 0.521]),
    (Decaying, &[PcrMa], [0.13, 1.63, 0.996, 0.774]),
    (Decaying, &[PcrMs], [0.19, 1.60, 0.995, 0.778]),
    (NonResetting, &[UrMa], [2.69, 2.72, 0.910, 0.344]),
    (NonResetting, &[UrMs], [3.11, 2.60, 0.897, 0.345]),
    (NonResetting, &[PcrMa], [0.46, 1.89, 0.985, 0.751]),
    (NonResetting, &[PcrMs], [1.12, 2.01, 0.963, 0.710]),
];

/// Half of the last digit of each column above.
const TOY_ROUNDING: [f64; 4] = [0.005, 0.005, 0.0005, 0.0005];

/// The criterion and the stride, then delay over the criterion and actions, each with its
/// standard error, and half of the last digit of the actions.
type NaiveRow = (u16, usize, [f64; 2], [f64; 3]);

const NAIVE_FIGURES: [NaiveRow; 9] = [
    (113, 10, [0.1104, 0.0012], [2.52, 0.01, 0.005]),
    (113, 2, [0.0823, 0.0009], [5.14, 0.01, 0.005]),
    (113, 1, [0.0149, 0.0006], [3.61, 0.02, 0.005]),
    (1193, 10, [0.0082, 0.0003], [2.99, 0.01, 0.005]),
    (1193, 2, [0.0200, 0.0011], [5.2, 0.2, 0.05]),
    (1193, 1, [0.0189, 0.0011], [5.4, 0.2, 0.05]),
    (11_939, 10, [0.0178, 0.0016], [5.3, 0.2, 0.05]),
    (11_939, 2, [0.0140, 0.0014], [6.4, 0.3, 0.05]),
    (11_939, 1, [0.0148, 0.0016], [6.6, 0.3, 0.05]),
];

#[test]
fn toy_regime_agrees_for_every_rule_and_task() {
    let mut check = Check::default();
    for (task, rules, figures) in TOY_FIGURES {
        for &rule in rules {
            let config = Config { rule, ..Config::preset("toy").unwrap() };
            let criterion = 24.try_into().unwrap();
            let experiment = Experiment { task, criterion, trials: 200, runs: 4000, seed: 1 };
            let [float, model] = on_both_engines(&experiment, &config).map(|s| columns(&s, 3));
            for column in 0..COLUMNS.len() {
                let name = format!("{task} {rule} {}", COLUMNS[column]);
                // The figure has as many runs behind it, and so the same standard error.
                let figure = Estimate { mean: figures[column], ..float[column] };
                check.float_matches(&name, float[column], figure, TOY_ROUNDING[column]);
            }
            check.model_matches(&format!("{task} {rule}"), model, float);
        }
    }
    check.finish();
}

#[test]
fn naive_regime_agrees() {
    check_naive_regime(1);
}

#[test]
#[ignore = "takes a minute or two"]
fn naive_regime_agrees_over_many_runs() {
    check_naive_regime(20);
}

/// The bit-exact model is checked too, where a parallel core holds the periods.
fn check_naive_regime(effort: usize) {
    let mut check = Check::default();
    for (interval, stride, [delay, delay_error], [actions, actions_error, rounding]) in
        NAIVE_FIGURES
    {
        let longest = (0.99 * f64::from(interval)) as u16;
        let config = Config::new(Periods::new((0..=longest).step_by(stride)).unwrap());
        let name = format!("T = {interval}, {}", config.periods);
        let runs = effort
            * match interval {
                113 => 500,
                1193 => 200,
                _ => 40,
            };
        let criterion = interval.try_into().unwrap();
        let experiment = Experiment { task: Decaying, criterion, trials: 400, runs, seed: 1 };
        let summary = experiment.run_in_parallel(&Reference::new(&config)).unwrap();
        let weight = |index: &usize| summary.weights[*index].mean().unwrap();
        let heaviest = (0..config.periods.len()).max_by(|a, b| weight(a).total_cmp(&weight(b)));
        let float = columns(&summary, heaviest.unwrap());

        let steps = f64::from(interval);
        let delay = Estimate { mean: delay * steps, error: delay_error * steps };
        check.float_matches(&format!("{name} delay"), float[0], delay, 0.00005 * steps);
        let actions = Estimate { mean: actions, error: actions_error };
        check.float_matches(&format!("{name} actions"), float[1], actions, rounding);
        if let Ok(design) = config.design() {
            let model = experiment.run_in_parallel(&Driver::model(&design)).unwrap();
            check.model_matches(&name, columns(&model, heaviest.unwrap()), float);
        }
    }
    check.finish();
}

fn on_both_engines(experiment: &Experiment, config: &Config) -> [Summary; 2] {
    let float = experiment.run_in_parallel(&Reference::new(config));
    let model = experiment.run_in_parallel(&Driver::model(&config.design().unwrap()));
    [float.unwrap(), model.unwrap()]
}

const COLUMNS: [&str; 4] = ["delay", "actions", "reward", "weight"];

fn columns(summary: &Summary, oscillator: usize) -> [Estimate; 4] {
    let settled = summary.settled;
    [settled.delay, settled.actions, settled.reward, summary.weights[oscillator]].map(Estimate::of)
}

#[derive(Clone, Copy)]
struct Estimate {
    mean: f64,
    error: f64,
}

impl Estimate {
    fn of(sample: Sample) -> Self {
        Self { mean: sample.mean().unwrap(), error: sample.standard_error().unwrap() }
    }

    fn sampling_error(self, other: Self) -> f64 {
        4.0 * self.error.hypot(other.error)
    }
}

/// Collects the comparisons that fail, so that one run shows them all.
#[derive(Default)]
struct Check {
    failures: Vec<String>,
}

impl Check {
    fn float_matches(&mut self, name: &str, float: Estimate, figure: Estimate, rounding: f64) {
        let tolerance = float.sampling_error(figure) + rounding;
        self.near(&format!("float {name}"), float.mean, figure.mean, tolerance);
    }

    /// The delay is not held to 3%: near 0, that would be far below one step.
    fn model_matches(&mut self, name: &str, model: [Estimate; 4], float: [Estimate; 4]) {
        for ((column, model), float) in COLUMNS.iter().zip(model).zip(float).skip(1) {
            let tolerance = model.sampling_error(float).max(0.03 * float.mean);
            self.near(&format!("model {name} {column}"), model.mean, float.mean, tolerance);
        }
    }

    fn near(&mut self, name: &str, value: f64, expected: f64, tolerance: f64) {
        let line = format!("{name}: {value:.4}, expected {expected:.4} ± {tolerance:.4}");
        println!("{line}");
        let is_near = (value - expected).abs() <= tolerance;
        self.failures.extend((!is_near).then_some(line));
    }

    fn finish(self) {
        assert!(self.failures.is_empty(), "{:#?}", self.failures);
    }
}
