//! A real serial port, with time-outs by the host's clock.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use serialport::{ClearBuffer, SerialPort};

use super::frame::DELIMITER;
use super::{PortError, Transport};
use crate::Baud;

/// The wait for a response, besides its time on the line. USB takes far more of it than a core.
const LATENCY: Duration = Duration::from_millis(250);

/// More than the longest request and its response have together.
const LONGEST_EXCHANGE_BYTES: u32 = 160;

/// The same for the first request of a session.
const GREETING_BYTES: u32 = 64;

/// How many times slower than a board a simulated one may be to answer that request.
const SLOWEST_SIMULATION: u32 = 10_000;

/// A serial port with a board on it.
///
/// Zeros that come before a response put its deadline off, which is how a simulated board asks for
/// time. A device that has yet to answer anything gets only so much, as its zeros may be noise.
pub struct Serial {
    port: Box<dyn SerialPort>,
    patience: Duration,
    deadline: Instant,
    only_zeros_came: bool,
    probation: Option<Probation>,
}

/// Lasts until a second request is sent, which shows that the first was answered.
struct Probation {
    first_request: Option<Vec<u8>>,
    zeros_count_until: Instant,
}

impl Serial {
    /// Opens a port for this program alone, and discards what is waiting on it.
    pub fn open(path: &str, baud: Baud) -> Result<Self, PortError> {
        let port = serialport::new(path, baud.get())
            .open()
            .and_then(|port| port.clear(ClearBuffer::Input).map(|()| port))
            .map_err(|error| PortError::opening(path, baud, error))?;
        // A byte has a start bit and a stop bit.
        let (now, byte_time) = (Instant::now(), Duration::from_secs(10) / baud.get());
        let zeros_count_until = now + byte_time * GREETING_BYTES * SLOWEST_SIMULATION;
        Ok(Self {
            port,
            patience: LATENCY + byte_time * LONGEST_EXCHANGE_BYTES,
            deadline: now,
            only_zeros_came: true,
            probation: Some(Probation { first_request: None, zeros_count_until }),
        })
    }

    fn heed_keep_alives(&mut self, received: &[u8]) {
        let now = Instant::now();
        self.only_zeros_came &= received.iter().all(|&byte| byte == DELIMITER);
        if self.only_zeros_came && self.probation.as_ref().is_none_or(|p| now < p.zeros_count_until)
        {
            self.deadline = now + self.patience;
        }
    }
}

impl Transport for Serial {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.probation.take_if(|p| p.first_request.get_or_insert_with(|| bytes.into()) != bytes);
        self.port.set_timeout(self.patience)?;
        self.port.write_all(bytes)?;
        (self.deadline, self.only_zeros_came) = (Instant::now() + self.patience, true);
        Ok(())
    }

    fn receive(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(time_left) = self.deadline.checked_duration_since(Instant::now()) {
            self.port.set_timeout(time_left)?;
            match self.port.read(buffer) {
                Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
                Ok(count) => {
                    self.heed_keep_alives(&buffer[..count]);
                    return Ok(count);
                }
                Err(error)
                    if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(0)
    }
}
