//! The description of a bitstream, for `build`, `flash` and `board serve`.

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use sbfa_boards::{Baud, Board, BuildOptions, Pace};
use sbfa_model::Design;

use crate::core_args::CoreArgs;

/// The flags that describe a core and what is around it.
#[derive(Debug, Args)]
pub struct BitstreamArgs {
    /// alchitry-cu or alchitry-cu-v2 [default: alchitry-cu; for flash, the one on USB]
    #[arg(long)]
    pub board: Option<Board>,

    /// The speed of the serial link
    #[arg(long, default_value_t, allow_negative_numbers = true)]
    baud: Baud,

    /// Run with no host, on the poll and hit pins
    #[arg(long, requires = "tick")]
    standalone: bool,

    /// The real time of one step: 10s, 20ms, 6h
    #[arg(long, value_name = "DURATION", requires = "standalone", allow_hyphen_values = true)]
    #[arg(value_parser = humantime::parse_duration)]
    tick: Option<Duration>,

    /// The time from the rise of poll to the sample of hit
    #[arg(long, value_name = "DURATION", requires = "standalone", allow_hyphen_values = true)]
    #[arg(value_parser = humantime::parse_duration, default_value = "1ms")]
    sample_after: Duration,

    #[command(flatten)]
    core: CoreArgs,
}

impl BitstreamArgs {
    /// The core, and the choices around it.
    pub fn resolve(&self) -> Result<(Design, BuildOptions)> {
        let standalone = self.tick.map(|tick| Pace::new(tick, self.sample_after)).transpose()?;
        let options =
            BuildOptions { board: self.board.unwrap_or_default(), baud: self.baud, standalone };
        let usual = if self.standalone { "tracker" } else { "toy" };
        Ok((self.core.config(usual)?.design()?, options))
    }
}
