//! `sbfa board serve`.

use anyhow::{Context, Result};
use clap::Args;
use sbfa_testbench::{Server, SimulatedBoard};

use crate::{bitstream_args::BitstreamArgs, engine_args::BITSTREAM_WAIT, output};

#[derive(Debug, Args)]
pub struct Serve {
    /// Simulate the board's Verilog and not its bitstream, which is far quicker
    #[arg(long)]
    verilog: bool,

    #[command(flatten)]
    bitstream: BitstreamArgs,
}

impl Serve {
    pub fn execute(&self) -> Result<()> {
        let (design, options) = self.bitstream.resolve()?;
        let board = if self.verilog {
            let wait = "Verilator compiles each new board once, which takes a while";
            output::note_if_slow(wait, || SimulatedBoard::from_verilog(&design, &options))?
        } else {
            output::note_if_slow(BITSTREAM_WAIT, || {
                SimulatedBoard::from_bitstream(&design, &options)
            })?
        };
        let server = Server::new(board).context("cannot open a pseudo-terminal")?;
        output::print(|out| writeln!(out, "{}", server.path()))?;
        output::note("serving until interrupted");
        match server.run(options.standalone.is_some()).context("the pseudo-terminal failed")? {}
    }
}
