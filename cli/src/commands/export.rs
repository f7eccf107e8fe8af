//! `sbfa export`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use sbfa_synth::{Bus, Name};

use crate::{core_args::CoreArgs, output};

#[derive(Debug, Args)]
pub struct Export {
    /// The folder for sbfa.v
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
        let path = export.write_verilog(&self.out)?;
        output::print(|out| writeln!(out, "{}", path.display()))
    }
}
