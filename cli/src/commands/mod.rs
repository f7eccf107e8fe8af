//! The subcommands, a file each.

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
}

impl Command {
    /// Does it, and prints the result.
    pub fn execute(&self) -> Result<()> {
        match self {
            Self::Run(command) => command.execute(),
            Self::Replay(command) => command.execute(),
        }
    }
}
