use std::io;

use sbfa_model::Shape;
use sbfa_model::registers::VERSION;

use crate::Baud;

/// Why a board cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages are the documentation")]
pub enum LinkError {
    #[error(
        "nothing answers on this port; check that it is the board's second one, that `sbfa flash` \
         has been run, and that --baud is as in the build"
    )]
    Silent,
    #[error("what answers on this port is not an sbfa board, or not at this --baud")]
    Foreign,
    #[error(
        "the board has version {0} of the protocol, and this program {VERSION}; flash it again"
    )]
    Version(u16),
    #[error("the board has {found}, not {wanted}; describe that core, or flash this one")]
    WrongCore { found: Shape, wanted: Shape },
    #[error("the board has stopped answering; check its cable and its power")]
    Lost,
    #[error("the board was reset in mid-run, and has lost its state")]
    WasReset,
    #[error("the board is running by itself; `sbfa board take` stops that, and keeps its state")]
    Autopilot,
    #[error("the serial port failed, as it does when the board is unplugged: {0}")]
    Port(io::Error),
}

impl LinkError {
    /// Whether a sound board was asked for the wrong thing, as opposed to having failed.
    pub fn is_mistake(&self) -> bool {
        matches!(self, Self::Version(_) | Self::WrongCore { .. } | Self::Autopilot)
    }
}

impl From<LinkError> for sbfa_model::Error {
    fn from(error: LinkError) -> Self {
        Self::device(error)
    }
}

/// Why there is no serial port to use. Each message names the fix.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages are the documentation")]
pub enum PortError {
    #[error(
        "no board is on USB; plug in an Alchitry Cu with a cable that carries data, or name its \
         --port"
    )]
    NoBoard,
    #[error("several boards are on USB: {}; choose one with --port", .0.join(", "))]
    SeveralBoards(Vec<String>),
    #[error("there is no port {0}; plug the board in, or leave out --port to have it found")]
    NotFound(String),
    #[error(
        "no permission to open {0}; install the udev rule from `sbfa board udev-rule`, or \
         join the group that owns the port"
    )]
    Denied(String),
    #[error("{0} is busy; close the other program that has it open")]
    Busy(String),
    #[error("{port} is not a serial port that can do {baud} baud ({cause}); name another --port")]
    NotSerial { port: String, baud: Baud, cause: String },
}

impl PortError {
    pub(super) fn opening(port: &str, baud: Baud, error: serialport::Error) -> Self {
        use serialport::ErrorKind::{Io, NoDevice};
        let port = port.into();
        match error.kind {
            Io(io::ErrorKind::NotFound) => Self::NotFound(port),
            Io(io::ErrorKind::PermissionDenied) => Self::Denied(port),
            // This is how serialport reports a lock.
            NoDevice => Self::Busy(port),
            _ => Self::NotSerial { port, baud, cause: error.description },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Root may open anything, so a real refusal cannot be arranged everywhere.
    #[test]
    fn a_refusal_points_to_the_udev_rule() {
        let refusal = io::Error::from(io::ErrorKind::PermissionDenied).into();
        let message = PortError::opening("/dev/ttyUSB1", Baud::default(), refusal).to_string();
        assert!(message.contains("no permission to open /dev/ttyUSB1") && message.contains("udev"));
    }
}
