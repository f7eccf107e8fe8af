//! Area and speed on the iCE40 HX8K.

use anyhow::Result;
use rayon::prelude::*;
use sbfa_boards::BuildOptions;
use sbfa_lab::{Experiment, Task};
use sbfa_model::{Config, Design, Driver, PRESETS};
use sbfa_synth::{Fit, cached_build, measure_core};

use crate::table::{self, figure};

pub fn preset(name: &str) -> Result<Design> {
    Ok(Config::preset(name)?.design()?)
}

/// A preset's own task. One with none gets an interval of 48 steps.
pub fn task_of(name: &str, trials: usize, runs: usize) -> Result<Experiment> {
    let criterion = Config::preset(name)?.criterion.unwrap_or(48).try_into()?;
    Ok(Experiment { task: Task::Decaying, criterion, trials, runs, seed: 1 })
}

fn cells(name: &str, fit: Fit) -> [String; 4] {
    let Fit { logic_cells, rams, fmax_mhz, .. } = fit;
    [format!("`{name}`"), logic_cells.to_string(), rams.to_string(), format!("{fmax_mhz:.0}")]
}

pub fn cores() -> Result<()> {
    let rows = PRESETS.par_iter().with_max_len(1).map(|name| {
        let design = preset(name)?;
        let fit = measure_core(&design)?;
        let summary = task_of(name, 400, 100)?.run_on(&mut Driver::model(&design))?;
        let clocks = summary.clocks.unwrap_or_default() as f64 / summary.steps as f64;
        Ok([&cells(name, fit)[..], &[figure(clocks), figure(fit.fmax_mhz / clocks)]].concat())
    });
    let rows: Vec<_> = rows.collect::<Result<_>>()?;
    let columns = ["Core", "Logic cells", "RAMs", "MHz", "Clocks per step", "Million steps/s"];
    table::begin("Cores", &columns);
    rows.iter().for_each(|row| table::row(row));
    Ok(())
}

pub fn boards() -> Result<()> {
    let names = ["toy", "parallel-64", "naive-11939", "tracker"];
    let rows = names
        .par_iter()
        .with_max_len(1)
        .map(|name| Ok(cells(name, cached_build(&preset(name)?, &BuildOptions::default())?.1)));
    let rows: Vec<_> = rows.collect::<Result<_>>()?;
    table::begin("Bitstreams", &["With the serial link", "Logic cells", "RAMs", "MHz"]);
    rows.iter().for_each(|row| table::row(row));
    Ok(())
}
