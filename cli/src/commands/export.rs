//! `sbfa export`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::{core_args::CoreArgs, output};

#[derive(Debug, Args)]
pub struct Export {
    /// The folder for sbfa.v
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    #[command(flatten)]
    core: CoreArgs,
}

impl Export {
    pub fn execute(&self) -> Result<()> {
        let path = sbfa_synth::export(&self.core.config("toy")?.design()?, &self.out)?;
        output::print(|out| writeln!(out, "{}", path.display()))
    }
}
