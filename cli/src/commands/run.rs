//! `sbfa run`.

use std::io::{self, Write};
use std::num::NonZeroU16;

use anyhow::Result;
use clap::{Args, value_parser};
use sbfa_lab::{Experiment, Sample, Summary, Task};
use sbfa_model::Config;
use serde::Serialize;

use crate::{core_args::CoreArgs, engine::EngineArgs, mistake::Mistake, output};

/// The learning curve is kept in memory, an entry for each trial.
const MAX_TRIALS: i64 = 10_000_000;

/// The most weights that the text report lists.
const WEIGHTS_SHOWN: usize = 8;

#[derive(Debug, Args)]
pub struct Run {
    /// The interval to learn, in steps [default: the preset's or the file's]
    #[arg(long, value_name = "STEPS", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    criterion: Option<u16>,

    /// The schedule of rewards: windowed, no-window, decaying or non-resetting
    #[arg(long, default_value_t = Task::Decaying)]
    task: Task,

    /// The trials in each run
    #[arg(long, value_name = "N", default_value_t = 200, allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_TRIALS))]
    trials: u32,

    /// The independent runs to average
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    runs: u32,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    core: CoreArgs,
}

impl Run {
    pub fn execute(&self) -> Result<()> {
        let config = self.core.config()?;
        let experiment = Experiment {
            task: self.task,
            criterion: self.criterion(&config)?,
            trials: self.trials as usize,
            runs: self.runs as usize,
            seed: config.seed,
        };
        let summary = self.engine.with_engine(&config, |engine| engine.run(&experiment))?;
        if self.json {
            output::print_json(&Json::new(&config, &summary))
        } else {
            output::print(|out| write_report(out, &config, &experiment, &summary))
        }
    }

    fn criterion(&self, config: &Config) -> Result<NonZeroU16, Mistake> {
        let mistake = |what| Mistake(format!("{what}; give --criterion 1 to 65535 steps to learn"));
        let steps = self.criterion.or(config.criterion);
        let steps = steps.ok_or_else(|| mistake("this core comes with no criterion"))?;
        NonZeroU16::new(steps).ok_or_else(|| mistake("criterion 0 is no interval"))
    }
}

#[derive(Serialize)]
struct Json<'a> {
    periods: &'a [u16],
    weights: Vec<Option<f64>>,
    trials: Vec<JsonTrial>,
    steps: u64,
    clocks: Option<u64>,
}

#[derive(Serialize)]
struct JsonTrial {
    delay: Option<f64>,
    actions: Option<f64>,
    reward: Option<f64>,
}

impl<'a> Json<'a> {
    fn new(config: &'a Config, summary: &Summary) -> Self {
        let trials = summary.trials.iter().map(|trial| JsonTrial {
            delay: trial.delay.mean(),
            actions: trial.actions.mean(),
            reward: trial.reward.mean(),
        });
        Self {
            periods: &config.periods,
            weights: summary.weights.iter().map(Sample::mean).collect(),
            trials: trials.collect(),
            steps: summary.steps,
            clocks: summary.clocks,
        }
    }
}

fn write_report(
    out: &mut dyn Write,
    config: &Config,
    experiment: &Experiment,
    summary: &Summary,
) -> io::Result<()> {
    let Experiment { task, criterion, trials, runs, .. } = experiment;
    writeln!(out, "{} on periods {}", config.rule, config.periods)?;
    writeln!(out, "task {task}, criterion {criterion}, trials {trials}, runs {runs}")?;

    writeln!(out, "\nMeans of trials {} to {trials}", summary.settled_from() + 1)?;
    writeln!(out, "  delay    {}", estimate(&summary.settled.delay))?;
    writeln!(out, "  actions  {}", estimate(&summary.settled.actions))?;
    writeln!(out, "  reward   {}", estimate(&summary.settled.reward))?;

    writeln!(out, "\nFinal weights by period, heaviest first")?;
    let mean = |weight: &Sample| weight.mean().unwrap_or_default();
    let mut weights: Vec<_> = config.periods.iter().zip(&summary.weights).collect();
    weights.sort_by(|(_, a), (_, b)| mean(b).total_cmp(&mean(a)));
    for &(period, weight) in weights.iter().take(WEIGHTS_SHOWN) {
        let bar = "█".repeat((mean(weight) * 40.0).round() as usize);
        writeln!(out, "{}", format!("  {period:>7}  {}  {bar}", estimate(weight)).trim_end())?;
    }
    if let Some(hidden @ 1..) = weights.len().checked_sub(WEIGHTS_SHOWN) {
        writeln!(out, "  and {hidden} more, which --json lists")?;
    }

    match summary.clocks {
        Some(clocks) => writeln!(out, "\n{} steps in {clocks} clocks", summary.steps),
        None => writeln!(out, "\n{} steps", summary.steps),
    }
}

/// A mean, with its standard error if there were several runs.
fn estimate(sample: &Sample) -> String {
    match (sample.mean(), sample.standard_error()) {
        (Some(mean), Some(error)) => format!("{mean:.4} ± {error:.4}"),
        (Some(mean), None) => format!("{mean:.4}"),
        (None, _) => "none, as no trial had a hit".into(),
    }
}
