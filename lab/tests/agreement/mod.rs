//! Comparisons of engines and figures, shared by the `paper` test and the `naive` example.

use sbfa_lab::{Experiment, Sample, Summary, Task};
use sbfa_model::{Config, CoreKind, Driver, Periods, Reference};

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

pub const COLUMNS: [&str; 4] = ["delay", "actions", "reward", "weight"];

pub fn columns(summary: &Summary, oscillator: usize) -> [Estimate; 4] {
    let settled = summary.settled;
    [settled.delay, settled.actions, settled.reward, summary.weights[oscillator]].map(Estimate::of)
}

#[derive(Clone, Copy)]
pub struct Estimate {
    pub mean: f64,
    pub error: f64,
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
pub struct Check {
    failures: Vec<String>,
}

impl Check {
    pub fn float_matches(&mut self, name: &str, float: Estimate, figure: Estimate, rounding: f64) {
        let tolerance = float.sampling_error(figure) + rounding;
        self.near(&format!("float {name}"), float.mean, figure.mean, tolerance);
    }

    /// The delay is not held to 3%: near 0, that would be far below one step.
    pub fn model_matches(&mut self, name: &str, model: [Estimate; 4], float: [Estimate; 4]) {
        for column in 1..COLUMNS.len() {
            self.model_is_within(name, column, 0.03, model, float);
        }
    }

    /// Checks each row of the naive regime, with as many runs as `runs` gives for its criterion.
    /// Returns what was measured, as a table in Markdown.
    pub fn naive_regime(&mut self, runs: impl Fn(u16) -> usize) -> String {
        let mut table = String::from("| T | Periods | Engine | Delay / T | Actions |\n");
        table += "|---|---|---|---|---|\n";
        for row @ (interval, ..) in NAIVE_FIGURES {
            table += &self.naive_row(row, runs(interval));
        }
        table
    }

    fn naive_row(&mut self, row: NaiveRow, runs: usize) -> String {
        let (interval, stride, [delay, delay_error], [actions, actions_error, rounding]) = row;
        let (criterion, steps) = (interval.try_into().unwrap(), f64::from(interval));
        let config =
            Config::new(Periods::new((0..=(0.99 * steps) as u16).step_by(stride)).unwrap());
        let name = format!("T = {interval}, {}", config.periods);
        let experiment = Experiment { task: Task::Decaying, criterion, trials: 400, runs, seed: 1 };
        let summary = experiment.run_in_parallel(&Reference::new(&config)).unwrap();
        let weight = |index: &usize| summary.weights[*index].mean().unwrap();
        let heaviest = (0..config.periods.len()).max_by(|a, b| weight(a).total_cmp(&weight(b)));
        let float = columns(&summary, heaviest.unwrap());

        let delay = Estimate { mean: delay * steps, error: delay_error * steps };
        self.float_matches(&format!("{name} delay"), float[0], delay, 0.00005 * steps);
        let actions = Estimate { mean: actions, error: actions_error };
        self.float_matches(&format!("{name} actions"), float[1], actions, rounding);

        let line = |engine: &str, [delay, actions, ..]: [Estimate; 4]| {
            let delay = format!("{:.4} ± {:.4}", delay.mean / steps, delay.error / steps);
            let actions = format!("{:.3} ± {:.3}", actions.mean, actions.error);
            format!("| {interval} | {} | {engine} | {delay} | {actions} |\n", config.periods)
        };
        let mut lines = line("float", float);
        let with_bits = |weight_bits| Config { weight_bits, ..config.clone() }.design().unwrap();
        let mut designs = vec![with_bits(None), with_bits(Some(8))];
        designs.dedup();
        for design in designs {
            let engine = format!("{}-bit {}", design.shape().weight_bits, design.kind());
            let summary = experiment.run_in_parallel(&Driver::model(&design)).unwrap();
            let (name, model) = (format!("{name}, {engine}"), columns(&summary, heaviest.unwrap()));
            self.model_is_within(&name, 0, 0.15, model, float);
            match design.kind() {
                CoreKind::Parallel => self.model_matches(&name, model, float),
                _ => self.model_is_within(&name, 1, 0.05, model, float),
            }
            lines += &line(&engine, model);
        }
        lines
    }

    /// To a `share` of the float's mean, or to sampling error if that is larger.
    fn model_is_within(
        &mut self,
        name: &str,
        column: usize,
        share: f64,
        model: [Estimate; 4],
        float: [Estimate; 4],
    ) {
        let (model, float) = (model[column], float[column]);
        let tolerance = model.sampling_error(float).max(share * float.mean);
        self.near(&format!("model {name} {}", COLUMNS[column]), model.mean, float.mean, tolerance);
    }

    fn near(&mut self, name: &str, value: f64, expected: f64, tolerance: f64) {
        let line = format!("{name}: {value:.4}, expected {expected:.4} ± {tolerance:.4}");
        println!("{line}");
        let is_near = (value - expected).abs() <= tolerance;
        self.failures.extend((!is_near).then_some(line));
    }

    pub fn finish(self) {
        assert!(self.failures.is_empty(), "{:#?}", self.failures);
    }
}
