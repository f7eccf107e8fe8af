//! Area and speed on the iCE40 HX8K.

use anyhow::Result;
use rayon::prelude::*;
use sbfa_boards::BuildOptions;
use sbfa_model::{Driver, PRESETS};
use sbfa_synth::{Fit, cached_build, measure_core};

use crate::presets::{preset, task_of};
use crate::table::{self, figure};

fn cells(name: &str, fit: Fit) -> Vec<String> {
    [format!("`{name}`")].into_iter().chain(table::fit(fit)).collect()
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
    rows.into_iter().for_each(table::row);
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
    rows.into_iter().for_each(table::row);
    Ok(())
}
