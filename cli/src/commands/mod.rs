//! The subcommands, a file each.

mod asic;
mod board;
mod build;
mod doctor;
mod export;
mod flash;
mod paper;
mod replay;
mod run;

use anyhow::Result;
use clap::Subcommand;

/// What `sbfa` can do.
#[derive(Debug, Subcommand)]
pub enum Command {
    /// Learn a fixed interval, as in the paper
    Run(run::Run),
    /// Poll for the events in a log, and compare the delay with a blind timer's
    Replay(replay::Replay),
    /// Repeat every experiment of the paper, and write a report
    Paper(paper::Paper),
    /// Write a core as Verilog, for use in another design
    Export(export::Export),
    /// Make a bitstream for a board, and print its area and clock rate
    Build(build::Build),
    /// Build a bitstream if need be, and write it to a board
    Flash(flash::Flash),
    /// Inspect, test, save and restore a board, or simulate one
    #[command(subcommand)]
    Board(board::BoardCommand),
    /// Map a core onto standard cells, and print its area and clock rate
    Asic(asic::Asic),
    /// List the outside tools, and say how to get the missing ones
    Doctor,
}

impl Command {
    /// Does it, and prints the result.
    pub fn execute(&self) -> Result<()> {
        match self {
            Self::Run(command) => command.execute(),
            Self::Replay(command) => command.execute(),
            Self::Paper(command) => command.execute(),
            Self::Export(command) => command.execute(),
            Self::Build(command) => command.execute(),
            Self::Flash(command) => command.execute(),
            Self::Board(command) => command.execute(),
            Self::Asic(command) => command.execute(),
            Self::Doctor => doctor::execute(),
        }
    }
}
