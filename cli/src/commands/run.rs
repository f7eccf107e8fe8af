//! `sbfa run`.

use std::io::{self, Write};
use std::num::NonZeroU16;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use sbfa_lab::plots::{self, Plots};
use sbfa_lab::{Experiment, Sample, Summary, Survey, Task};
use sbfa_model::Config;
use serde::Serialize;

use crate::{core_args::CoreArgs, engine_args::EngineArgs, state_args::StateArgs};
use crate::{mistake::Mistake, output, plot_file::PlotFile, weights};

/// The learning curve is kept in memory, an entry for each trial.
const MAX_TRIALS: i64 = 10_000_000;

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

    /// Draw reward, actions, delay and weights over time, in a .svg or .html file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    state: StateArgs,

    #[command(flatten)]
    core: CoreArgs,
}

impl Run {
    pub fn execute(&self) -> Result<()> {
        ensure!(
            self.runs == 1 || self.state.saved_file().is_none(),
            Mistake(format!("--runs {} end in as many states; --save needs --runs 1", self.runs))
        );
        let plot_file = self.plot_file()?;
        let plan =
            self.state.plan(&self.core, "toy", self.engine.files().chain(self.plot.clone()))?;
        let config = &plan.config;
        let experiment = Experiment {
            task: self.task,
            criterion: self.criterion(config)?,
            trials: self.trials as usize,
            runs: self.runs as usize,
            seed: config.seed,
        };
        let survey = match plot_file {
            Some(_) => plots::survey(experiment, config),
            None => Survey::new(experiment, 0),
        };
        let summary = self.engine.with_engine(&plan, |engine| engine.run(&survey))?;
        if let Some(file) = plot_file {
            file.write(&Plots::new(config, &survey, &summary))?;
        }
        if self.json {
            output::print_json(&Json::new(config, &summary))
        } else {
            output::print(|out| write_report(out, config, &experiment, &summary))
        }
    }

    fn plot_file(&self) -> Result<Option<PlotFile>, Mistake> {
        let Some(path) = &self.plot else { return Ok(None) };
        if self.engine.files().any(|trace| output::is_same_file(path, &trace)) {
            return Err(Mistake(format!("{} is for the trace; name another file", path.display())));
        }
        PlotFile::new(path).map(Some)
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
    let rows = config.periods.iter().zip(&summary.weights);
    let rows = rows.map(|(&period, w)| (period, w.mean().unwrap_or_default(), estimate(w)));
    weights::write_chart(out, rows)?;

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
