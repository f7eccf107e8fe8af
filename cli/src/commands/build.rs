//! `sbfa build`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use sbfa_boards::{Board, CLOCK_HZ};
use sbfa_synth::Fit;

use crate::{core_args::CoreArgs, output};

#[derive(Debug, Args)]
pub struct Build {
    /// The board: alchitry-cu
    #[arg(long, default_value = Board::default().name())]
    board: Board,

    /// The folder for sbfa.bin, its sources and the tools' logs
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    core: CoreArgs,
}

impl Build {
    pub fn execute(&self) -> Result<()> {
        let design = self.core.config()?.design()?;
        let wait = format!("running yosys and nextpnr; their logs are in {}", self.out.display());
        let fit =
            output::note_if_slow(&wait, || sbfa_synth::build(&design, self.board, &self.out))?;
        if self.json {
            output::print_json(&fit)
        } else {
            output::print(|out| self.write_report(out, fit))
        }
    }

    fn write_report(&self, out: &mut dyn Write, fit: Fit) -> io::Result<()> {
        let clock_mhz = CLOCK_HZ / 1_000_000;
        writeln!(out, "board        {}", self.board.name())?;
        writeln!(out, "logic cells  {}", fit.logic_cells)?;
        writeln!(out, "block RAMs   {}", fit.rams)?;
        writeln!(out, "Fmax         {:.1} MHz (the board runs at {clock_mhz})", fit.fmax_mhz)?;
        writeln!(out, "bitstream    {}", self.out.join("sbfa.bin").display())
    }
}
