//! The `sbfa` command.

mod commands;
mod core_args;
mod engine;
mod mistake;
mod output;

use std::process::ExitCode;

use clap::Parser;

/// The Striatal Beat Frequency Automaton: hardware that learns when to act.
#[derive(Debug, Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    match Cli::parse().command.execute() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::error(format_args!("{error:#}"));
            mistake::exit_code(&error)
        }
    }
}
