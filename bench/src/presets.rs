//! The presets, each with a task to measure it on.

use anyhow::Result;
use sbfa_lab::{Experiment, Task};
use sbfa_model::{Config, Design};

pub fn preset(name: &str) -> Result<Design> {
    Ok(Config::preset(name)?.design()?)
}

/// A preset's own task. One with none gets an interval of 48 steps.
pub fn task_of(name: &str, trials: usize, runs: usize) -> Result<Experiment> {
    let criterion = Config::preset(name)?.criterion.unwrap_or(48).try_into()?;
    Ok(Experiment { task: Task::Decaying, criterion, trials, runs, seed: 1 })
}
