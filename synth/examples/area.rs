//! Prints the area and the clock rate of cores alone on an iCE40 HX8K.
//!
//! `cargo run --example area -- FOLDER [PRESET]...`

use std::path::PathBuf;

use sbfa_model::{Config, PRESETS};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let folder = PathBuf::from(arguments.next().ok_or("name a folder for the tools' files")?);
    let mut presets: Vec<_> = arguments.collect();
    if presets.is_empty() {
        presets = PRESETS.map(String::from).into();
    }
    println!("| Core | Logic cells | RAMs | MHz |\n|---|--:|--:|--:|");
    for preset in presets {
        let design = Config::preset(&preset)?.design()?;
        let fit = sbfa_synth::measure_core(&design, &folder.join(&preset))?;
        println!("| `{preset}` | {} | {} | {:.0} |", fit.logic_cells, fit.rams, fit.fmax_mhz);
    }
    Ok(())
}
