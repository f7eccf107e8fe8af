//! `sbfa build`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use sbfa_boards::{Board, CLOCK_HZ};
use sbfa_synth::Fit;

use crate::{bitstream_args::BitstreamArgs, output};

#[derive(Debug, Args)]
pub struct Build {
    /// The folder for sbfa.bin, its sources and the tools' logs
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    bitstream: BitstreamArgs,
}

impl Build {
    pub fn execute(&self) -> Result<()> {
        let (design, options) = self.bitstream.resolve()?;
        let wait = format!("running yosys and nextpnr; their logs are in {}", self.out.display());
        let fit = output::note_if_slow(&wait, || sbfa_synth::build(&design, &options, &self.out))?;
        if self.json {
            output::print_json(&fit)
        } else {
            print_report(options.board, fit, &self.out)
        }
    }
}

/// Describes the build in `folder`.
pub fn print_report(board: Board, fit: Fit, folder: &Path) -> Result<()> {
    let clock_mhz = CLOCK_HZ / 1_000_000;
    output::print(|out| {
        writeln!(out, "board        {}", board.name())?;
        writeln!(out, "logic cells  {}", fit.logic_cells)?;
        writeln!(out, "block RAMs   {}", fit.rams)?;
        writeln!(out, "Fmax         {:.1} MHz (the board runs at {clock_mhz})", fit.fmax_mhz)?;
        writeln!(out, "bitstream    {}", folder.join("sbfa.bin").display())
    })
}
