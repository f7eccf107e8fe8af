//! `sbfa board`. A board says what core it has, so only `serve` takes the flags for one.

mod connection;
mod selftest;
#[cfg(unix)]
mod serve;
mod status;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Subcommand;
use sbfa_model::registers::Register;

use crate::state_file::{self, Destination};
use crate::{mistake::Mistake, output, port_args::PortArgs};
use connection::Connection;

/// What `sbfa board` can do.
#[derive(Debug, Subcommand)]
pub enum BoardCommand {
    /// Print the board's core, counters and weights
    Status(status::Status),
    /// Compare the board with the model, and put its state back
    Selftest(PortArgs),
    /// Write the board's state to a file
    Save {
        /// The file to write
        file: PathBuf,
        #[command(flatten)]
        line: PortArgs,
    },
    /// Give the board the state in a file
    Restore {
        /// A file from `sbfa board save` or from --save
        file: PathBuf,
        #[command(flatten)]
        line: PortArgs,
    },
    /// Stop a stand-alone board running by itself
    Take(PortArgs),
    /// Let a stand-alone board run by itself again
    Release(PortArgs),
    /// Print the udev rule that lets a Linux user open the board
    UdevRule,
    /// Simulate a bitstream on a pseudo-terminal, and print its path
    #[cfg(unix)]
    Serve(serve::Serve),
}

impl BoardCommand {
    pub fn execute(&self) -> Result<()> {
        match self {
            Self::Status(command) => command.execute(),
            Self::Selftest(line) => selftest::execute(line),
            Self::Save { file, line } => save(file, line),
            Self::Restore { file, line } => restore(file, line),
            Self::Take(line) => take(line),
            Self::Release(line) => release(line),
            Self::UdevRule => output::print(|out| out.write_all(include_bytes!("60-sbfa.rules"))),
            #[cfg(unix)]
            Self::Serve(command) => command.execute(),
        }
    }
}

fn save(file: &Path, line: &PortArgs) -> Result<()> {
    let destination = Destination::new(file)?;
    destination.save(&Connection::open(line)?.in_control(Connection::save)?)?;
    output::print(|out| writeln!(out, "saved the board's state in {}", file.display()))
}

fn restore(file: &Path, line: &PortArgs) -> Result<()> {
    let snapshot = state_file::load(file)?;
    let mut board = Connection::open(line)?;
    snapshot.check_fits(&board.design).with_context(|| file.display().to_string())?;
    board.in_control(|board| Ok(board.driver.restore(&snapshot)?))?;
    output::print(|out| writeln!(out, "restored the board's state from {}", file.display()))
}

fn take(line: &PortArgs) -> Result<()> {
    Connection::open(line)?.take_control()?;
    output::print(|out| writeln!(out, "the board waits for a host"))
}

fn release(line: &PortArgs) -> Result<()> {
    let mut board = Connection::open(line)?;
    ensure!(
        board.read(Register::Standalone)? == 1,
        Mistake("this board cannot run by itself; flash it with --standalone and --tick".into())
    );
    board.driver.device().release_control()?;
    output::print(|out| writeln!(out, "the board runs by itself"))
}
