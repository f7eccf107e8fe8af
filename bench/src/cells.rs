//! Area and speed in standard cells, for `docs/asic.md`.

use anyhow::Result;
use rayon::prelude::*;
use sbfa_synth::{Asic, DEFAULT_LIBERTY, Export, RamStyle, asic};

use crate::presets::preset;
use crate::table;

const CORES: [(&str, RamStyle); 4] = [
    ("toy", RamStyle::Macros),
    ("tracker", RamStyle::Macros),
    ("naive-1193", RamStyle::Macros),
    ("toy", RamStyle::FlipFlops),
];

pub fn measure() -> Result<()> {
    let rows = CORES.par_iter().with_max_len(1).map(|&(name, style)| {
        let (export, folder) = (Export::new(&preset(name)?), tempfile::tempdir()?);
        let Asic { cells, area, fmax_mhz, .. } =
            asic(&export, DEFAULT_LIBERTY.as_ref(), style, folder.path())?;
        let figures = [cells.into(), area, fmax_mhz].map(|value| format!("{value:.0}"));
        Ok([&[format!("`{name} --rams {}`", style.name())], &figures[..]].concat())
    });
    let rows: Vec<_> = rows.collect::<Result<_>>()?;
    table::begin("Standard cells", &["Preset", "Cells", "Area, µm²", "MHz"]);
    rows.into_iter().for_each(table::row);
    Ok(())
}
