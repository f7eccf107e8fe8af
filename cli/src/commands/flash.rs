//! `sbfa flash`.

use anyhow::{Result, bail};
use clap::Args;
use sbfa_boards::Board;
use sbfa_boards::host::{PortError, UsbBoard};

use super::build::print_report;
use crate::{bitstream_args::BitstreamArgs, mistake::Mistake, output};

#[derive(Debug, Args)]
pub struct Flash {
    /// The serial port of the board to flash, if there are several
    #[arg(long, value_name = "PATH")]
    port: Option<String>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    bitstream: BitstreamArgs,
}

impl Flash {
    pub fn execute(&self) -> Result<()> {
        let (design, mut options) = self.bitstream.resolve()?;
        let target = self.find_target()?;
        sbfa_synth::check_flashable(target.as_ref())?;
        options.board = choose_board(self.bitstream.board, target.as_ref().map(|usb| usb.board));

        let wait = "each new bitstream is built once, which takes a while";
        let (folder, fit) =
            output::note_if_slow(wait, || sbfa_synth::cached_build(&design, &options))?;
        output::note_if_slow("writing the board's flash; leave it plugged in", || {
            sbfa_synth::flash(&folder.join("sbfa.bin"), target.as_ref())
        })?;
        output::note("the board is flashed; `sbfa board selftest` checks it");
        if self.json { output::print_json(&fit) } else { print_report(options.board, fit, &folder) }
    }

    /// `None` leaves the search to iceprog, which needs no serial driver to find a board.
    fn find_target(&self) -> Result<Option<UsbBoard>> {
        match (UsbBoard::find(self.port.as_deref()), &self.port) {
            (Err(PortError::NoBoard), None) => Ok(None),
            (Err(PortError::NoBoard), Some(port)) => bail!(Mistake(format!(
                "{port} is not the serial port of an Alchitry Cu; name that, or leave out --port"
            ))),
            (found, _) => Ok(Some(found?)),
        }
    }
}

fn choose_board(asked: Option<Board>, on_usb: Option<Board>) -> Board {
    let board = asked.or(on_usb).unwrap_or_default();
    let name = board.name();
    match (asked, on_usb) {
        (None, None) => output::note(format_args!("USB names no board; assuming --board {name}")),
        (_, Some(other)) if other != board => {
            output::note(format_args!("building for {name}, though USB says {}", other.name()));
        }
        _ => {}
    }
    board
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_flag_goes_before_usb_and_usb_before_the_default() {
        let [first, second] = Board::ALL;
        assert_eq!(choose_board(None, None), first);
        assert_eq!(choose_board(None, Some(second)), second);
        assert_eq!(choose_board(Some(first), Some(second)), first);
    }
}
