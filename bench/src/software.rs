//! The model and the reference beside the paper's algorithm in NumPy, each on one thread.

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use sbfa_lab::{Experiment, Summary};
use sbfa_model::{Automaton, Config, Driver, Reference};
use serde::Deserialize;

use crate::presets::task_of;
use crate::table::{self, figure};

/// NumPy would need an hour for the largest preset. Its steps all cost the same, so it is stopped.
const NUMPY_SECONDS: f64 = 5.0;

const REPEATS: usize = 3;

#[derive(Deserialize)]
struct NumpyRun {
    seconds: f64,
    steps: f64,
    actions: f64,
    finished: bool,
    numpy: String,
}

pub fn compare() -> Result<()> {
    let columns = ["100 runs, ns per step", "NumPy", "`float`", "`model`", "NumPy / `model`"];
    table::begin("Software", &columns);
    let mut version = String::new();
    for name in ["toy", "naive-113", "naive-1193", "naive-11939"] {
        let (config, experiment) = (Config::preset(name)?, task_of(name, 200, 100)?);
        let design = config.design()?;
        let (float, _) = time(&experiment, || Reference::new(&config))?;
        let (model, summary) = time(&experiment, || Driver::model(&design))?;
        let mut numpy = f64::INFINITY;
        for _ in 0..REPEATS {
            let run = run_numpy(&config, &experiment)?;
            ensure!(!run.finished || learns_alike(&run, &summary), "NumPy differs on {name}");
            numpy = numpy.min(1e9 * run.seconds / run.steps);
            version = run.numpy;
        }
        let figures = [numpy, float, model, numpy / model].map(figure);
        table::row([format!("`{name}`")].into_iter().chain(figures));
    }
    println!("\nNumPy {version}.");
    Ok(())
}

/// The best time per step in nanoseconds, with that of making the automaton.
fn time<A: Automaton>(experiment: &Experiment, make: impl Fn() -> A) -> Result<(f64, Summary)> {
    let (mut best, mut summary) = (f64::INFINITY, Summary::default());
    for _ in 0..REPEATS {
        let start = Instant::now();
        summary = experiment.run_on(&mut make())?;
        best = best.min(1e9 * start.elapsed().as_secs_f64() / summary.steps as f64);
    }
    Ok((best, summary))
}

fn run_numpy(config: &Config, experiment: &Experiment) -> Result<NumpyRun> {
    let Experiment { criterion, runs, trials, .. } = *experiment;
    let (alpha, beta) = (config.alpha.get(), config.beta.get());
    let settings = [criterion.get().into(), alpha, beta, runs as f64, trials as f64, NUMPY_SECONDS];
    let output = Command::new("python3")
        .args(["-c", include_str!("../rivals/paper_numpy.py")])
        .args(settings.map(|value| value.to_string()))
        .args(config.periods.iter().map(u16::to_string))
        .output()
        .context("cannot run python3")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// A rival counts only if it does the same work: it must take as many actions, within 5%.
fn learns_alike(run: &NumpyRun, summary: &Summary) -> bool {
    (run.actions / summary.actions as f64 - 1.0).abs() < 0.05
}
