//! The `sbfa` command.

mod bitstream_args;
mod commands;
mod core_args;
mod engine;
mod engine_args;
mod log_args;
mod mistake;
mod output;
mod plot_file;
mod port_args;
mod state_args;
mod state_file;
mod weights;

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
