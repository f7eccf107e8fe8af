//! A simulated board on a pseudo-terminal, for any program that can open a serial port.

use std::convert::Infallible;
use std::io::{self, ErrorKind, Read, Write};
use std::time::{Duration, Instant};

use sbfa_boards::host::Transport;
use sbfa_boards::host::frame::DELIMITER;
use serialport::{SerialPort, TTYPort};

use crate::SimulatedBoard;

/// The clocks between two looks at the terminal: about a byte at the highest rate.
const SLICE: u64 = 250;

/// How often a waiting host is told that its response is on the way.
const KEEP_ALIVE: Duration = Duration::from_millis(50);

/// The longest sleep of an idle server. A request ends it at once.
const NAP: Duration = Duration::from_secs(60);

/// Connects a [`SimulatedBoard`] to one host after another.
///
/// A simulation is far too slow for a host's time-outs. So each response is held until it is
/// whole, and until then the host gets zeros, which are empty frames.
pub struct Server {
    board: SimulatedBoard,
    terminal: TTYPort,
    /// Held open, so that the terminal does not hang up when a host leaves.
    host_end: TTYPort,
    /// The start of a response.
    held: Vec<u8>,
    /// Set while a host waits.
    next_keep_alive: Option<Instant>,
}

impl Server {
    /// Opens a pseudo-terminal for `board`.
    pub fn new(board: SimulatedBoard) -> io::Result<Self> {
        let (terminal, host_end) = TTYPort::pair()?;
        Ok(Self { board, terminal, host_end, held: Vec::new(), next_keep_alive: None })
    }

    /// The port for hosts to open.
    pub fn path(&self) -> String {
        self.host_end.name().expect("the host's end of a pseudo-terminal has a path")
    }

    /// Serves for ever. The clock of a board that is not `standalone` stops between requests.
    pub fn run(mut self, standalone: bool) -> io::Result<Infallible> {
        loop {
            let is_idle = !standalone && self.board.is_overdue();
            self.listen(if is_idle { NAP } else { Duration::ZERO })?;
            self.board.run(SLICE);
            self.answer()?;
        }
    }

    fn listen(&mut self, wait: Duration) -> io::Result<()> {
        let mut buffer = [0; 256];
        self.terminal.set_timeout(wait)?;
        if let Some(count) = unless_timed_out(self.terminal.read(&mut buffer))? {
            self.board.send(&buffer[..count])?;
            self.next_keep_alive.get_or_insert(Instant::now() + KEEP_ALIVE);
            // A pseudo-terminal stays exclusive after a host that made it so is killed. Closing a
            // `TTYPort` undoes that, and leaves the host's file lock alone.
            drop(self.host_end.try_clone_native()?);
        }
        Ok(())
    }

    fn answer(&mut self) -> io::Result<()> {
        for byte in self.board.take_received() {
            self.held.push(byte);
            if byte == DELIMITER && self.held.iter().any(|&held| held != DELIMITER) {
                let response = std::mem::take(&mut self.held);
                self.write(&response)?;
                self.next_keep_alive = None;
            }
        }
        if self.board.is_overdue() {
            self.next_keep_alive = None;
        } else if self.next_keep_alive.is_some_and(|due| due <= Instant::now()) {
            self.write(&[DELIMITER])?;
            self.next_keep_alive = Some(Instant::now() + KEEP_ALIVE);
        }
        Ok(())
    }

    /// As on a real line, what no host makes room for is lost.
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.terminal.set_timeout(KEEP_ALIVE)?;
        unless_timed_out(self.terminal.write_all(bytes)).map(drop)
    }
}

fn unless_timed_out<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => {
            Ok(None)
        }
        outcome => outcome.map(Some),
    }
}
