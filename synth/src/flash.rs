//! iceprog, which writes a board's flash over USB.

use std::ffi::OsString;
use std::fs;
use std::path::{self, Path};

use sbfa_boards::host::UsbBoard;

use crate::error::read;
use crate::{Error, Tool, cache_path};

/// What iceprog prints both when there is no device and when it may not open one.
const NO_DEVICE: &str = "Can't find iCE FTDI USB device";

/// Checks that there is something to flash. `board` is the one that was seen on USB, if any.
pub fn check_flashable(board: Option<&UsbBoard>) -> Result<(), Error> {
    match board {
        // Even a probe resets the FPGA, which would cost its state if the build then failed.
        Some(_) => Tool::ICEPROG.locate().map(drop),
        None => iceprog(None, "-t".into()),
    }
}

/// Writes and verifies `bitstream` on `board`, or else on the first device that iceprog finds.
pub fn flash(bitstream: &Path, board: Option<&UsbBoard>) -> Result<(), Error> {
    let unreadable = |cause| Error::Unreadable { path: bitstream.into(), cause };
    iceprog(board, path::absolute(bitstream).map_err(unreadable)?.into())
}

fn iceprog(board: Option<&UsbBoard>, action: OsString) -> Result<(), Error> {
    let folder = cache_path("flash", board.map(|board| &board.port))?;
    fs::create_dir_all(&folder).map_err(Error::writing(&folder))?;
    let selection = board.and_then(device_string).map(|device| ["-d".into(), device.into()]);
    Tool::ICEPROG.run(&folder, selection.into_iter().flatten().chain([action])).map_err(|error| {
        let Error::Failed { log, .. } = &error else { return error };
        read(log).ok().and_then(|log| diagnose(&log, board)).unwrap_or(error)
    })
}

/// Without this, iceprog takes the first FT2232H, which may be any other device.
fn device_string(board: &UsbBoard) -> Option<String> {
    let (vendor, product) = UsbBoard::ID;
    Some(format!("s:{vendor:#06x}:{product:#06x}:{}", board.serial_number.as_ref()?))
}

fn diagnose(log: &str, board: Option<&UsbBoard>) -> Option<Error> {
    let cause = board.map_or(Error::NoBoard, |board| Error::UsbDenied { port: board.port.clone() });
    log.contains(NO_DEVICE).then_some(cause)
}

#[cfg(test)]
mod tests {
    use std::assert_matches;

    use super::*;

    fn seen() -> UsbBoard {
        let (port, serial_number) = ("/dev/ttyUSB1".into(), Some("FT3KRFFN".into()));
        UsbBoard { board: Default::default(), port, serial_number }
    }

    #[test]
    fn a_board_is_named_by_its_serial_number() {
        assert_eq!(device_string(&seen()).unwrap(), "s:0x0403:0x6010:FT3KRFFN");
    }

    #[test]
    fn a_board_that_iceprog_alone_cannot_find_lacks_permission() {
        let log = "init..\nCan't find iCE FTDI USB device (device string s:0x0403).\nABORT.\n";
        assert_matches!(diagnose(log, Some(&seen())), Some(Error::UsbDenied { .. }));
        assert_matches!(diagnose(log, None), Some(Error::NoBoard));
        assert!(diagnose("Found difference between flash and file!", Some(&seen())).is_none());
    }
}
