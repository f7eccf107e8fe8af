//! `sbfa export`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use sbfa_synth::{Bus, Name};

use crate::{core_args::CoreArgs, output};

#[derive(Debug, Args)]
pub struct Export {
    /// The folder for the Verilog, its testbench and its datasheet
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// The top module, which also starts the names of the others and of the files
    #[arg(long, default_value_t)]
    name: Name,

    /// Put the registers behind wishbone or apb [default: the raw streams]
    #[arg(long)]
    bus: Option<Bus>,

    #[command(flatten)]
    core: CoreArgs,
}

impl Export {
    pub fn execute(&self) -> Result<()> {
        let design = self.core.config("toy")?.design()?;
        let export = sbfa_synth::Export { design, name: self.name.clone(), bus: self.bus };
        let paths = export.write(&self.out)?;
        output::print(|out| paths.iter().try_for_each(|path| writeln!(out, "{}", path.display())))
    }
}
