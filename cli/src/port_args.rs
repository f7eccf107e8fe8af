//! The way to a board.

use anyhow::{Context, Result};
use clap::Args;
use sbfa_boards::Baud;
use sbfa_boards::host::{Link, LinkError, Serial, UsbBoard};

/// The flags that say where a board is.
#[derive(Debug, Args)]
pub struct PortArgs {
    /// The board's serial port [default: that of the only board on USB]
    #[arg(long, value_name = "PATH")]
    pub port: Option<String>,

    /// The speed that the board was built for [default: 4000000]
    #[arg(long, allow_negative_numbers = true)]
    pub baud: Option<Baud>,
}

impl PortArgs {
    /// Opens the port, and a session on it with `open`.
    pub fn connect(
        &self,
        open: impl FnOnce(Serial) -> Result<Link<Serial>, LinkError>,
    ) -> Result<Link<Serial>> {
        let port = match &self.port {
            Some(port) => port.clone(),
            None => UsbBoard::find(None)?.port,
        };
        open(Serial::open(&port, self.baud.unwrap_or_default())?).context(port)
    }
}
