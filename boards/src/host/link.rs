use sbfa_model::protocol::{HELLO, MAX_BURST, NO_SESSION, RESET_OPCODE};
use sbfa_model::registers::{IDENTITY, Register, VERSION};
use sbfa_model::{Command, Design, Device, Error, Opcode, Reply, Shape, Status};

use super::frame::{DELIMITER, Request, Response};
use super::{LinkError, Transport};

/// How often a request is sent before the board counts as lost.
const ATTEMPTS: usize = 10;

/// The bytes that may come in one attempt without its response among them.
const MOST_BYTES: usize = 4096;

/// What a board has counted, all on one clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counters {
    /// Steps since the core's reset, modulo 2³².
    pub steps: u32,
    /// Actions, likewise.
    pub actions: u32,
    /// Hits, likewise.
    pub hits: u32,
    /// Damaged frames since the board's reset, modulo 2¹⁶.
    pub rejected: u16,
}

/// A session with a board. Each command is carried out exactly once, however often the line makes
/// it send one again.
pub struct Link<T> {
    channel: Channel<T>,
    shape: Shape,
}

struct Channel<T> {
    transport: T,
    sequence: u8,
    /// Whether any byte has ever come.
    heard: bool,
}

impl<T: Transport> Link<T> {
    /// Opens a session with whatever core the board has. That changes nothing in the core.
    pub fn open(transport: T) -> Result<Self, LinkError> {
        let mut channel = Channel { transport, sequence: 0, heard: false };
        let hello = HELLO | Opcode::Read as u8;
        let words = match channel.exchange(hello, Register::Identity.address(), &[8]) {
            Err(LinkError::Lost) if channel.heard => return Err(LinkError::Foreign),
            Err(LinkError::Lost) => return Err(LinkError::Silent),
            response => response?.words,
        };
        let shape = match words[..] {
            [IDENTITY, VERSION, ref shape @ ..] => {
                shape.try_into().ok().and_then(Shape::from_words).ok_or(LinkError::Foreign)?
            }
            [IDENTITY, version, ..] => return Err(LinkError::Version(version)),
            _ => return Err(LinkError::Foreign),
        };
        Ok(Self { channel, shape })
    }

    /// Opens a session, and refuses a board whose core has another shape than `design`.
    pub fn open_for(transport: T, design: &Design) -> Result<Self, LinkError> {
        let link = Self::open(transport)?;
        let (found, wanted) = (link.shape, design.shape());
        if found != wanted {
            return Err(LinkError::WrongCore { found, wanted });
        }
        Ok(link)
    }

    /// The board's core.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The line to the board.
    pub fn transport(&mut self) -> &mut T {
        &mut self.channel.transport
    }

    /// Ends the session, and gives the line back.
    pub fn into_transport(self) -> T {
        self.channel.transport
    }

    /// Reads the board's counters.
    pub fn counters(&mut self) -> Result<Counters, Error> {
        let mut words = [0; 7];
        self.read_all(Register::Steps.address(), &mut words)?;
        let [steps, actions, hits] =
            [0, 2, 4].map(|low| u32::from(words[low + 1]) << 16 | u32::from(words[low]));
        Ok(Counters { steps, actions, hits, rejected: words[6] })
    }

    /// Whether the board is running by itself.
    pub fn autopilot(&mut self) -> Result<bool, Error> {
        Ok(self.demand(Command::read(Register::Autopilot.address()))?.data == 1)
    }

    /// Stops the board running by itself, once any poll in progress is over. Returns whether it
    /// was running.
    pub fn take_control(&mut self) -> Result<bool, Error> {
        let was_running = self.autopilot()?;
        self.demand(Command::write(Register::Autopilot.address(), 0))?;
        while self.autopilot()? {}
        Ok(was_running)
    }

    /// Lets a stand-alone board run by itself again. Any other refuses.
    pub fn release_control(&mut self) -> Result<(), Error> {
        self.demand(Command::write(Register::Autopilot.address(), 1)).map(drop)
    }

    /// Sends a burst of which `first` is the first command, and fails if any is refused.
    fn burst(&mut self, first: Command, words: &[u16]) -> Result<Vec<u16>, Error> {
        let response = self.channel.exchange(first.opcode, first.address, words)?;
        match Status::from_code(response.status) {
            Status::OutOfOrder if self.autopilot()? => Err(LinkError::Autopilot.into()),
            status if status.is_refusal() => Err(Error::Refused { command: first, status }),
            _ => Ok(response.words),
        }
    }
}

impl<T: Transport> Device for Link<T> {
    fn reset(&mut self) -> Result<(), Error> {
        self.burst(Command { opcode: RESET_OPCODE, ..Command::default() }, &[0]).map(drop)
    }

    fn execute(&mut self, command: Command) -> Result<Reply, Error> {
        let (opcode, word) = match Opcode::from_code(command.opcode) {
            Some(Opcode::Read) => (command.opcode, 1),
            Some(_) => (command.opcode, command.data),
            // Not all of the codes that a core refuses are harmless on the line.
            None => (0, command.data),
        };
        let Response { words, status, .. } =
            self.channel.exchange(opcode, command.address, &[word])?;
        Ok(Reply { status: Status::from_code(status), data: words.first().copied().unwrap_or(0) })
    }

    fn read_all(&mut self, address: u16, values: &mut [u16]) -> Result<(), Error> {
        let addresses = (address..=u16::MAX).step_by(MAX_BURST);
        for (values, address) in values.chunks_mut(MAX_BURST).zip(addresses) {
            let words = self.burst(Command::read(address), &[values.len() as u16])?;
            if words.len() != values.len() {
                return Err(LinkError::Foreign.into());
            }
            values.copy_from_slice(&words);
        }
        Ok(())
    }

    fn write_all(&mut self, address: u16, values: &[u16]) -> Result<(), Error> {
        let addresses = (address..=u16::MAX).step_by(MAX_BURST);
        for (values, address) in values.chunks(MAX_BURST).zip(addresses) {
            self.burst(Command::write(address, values[0]), values)?;
        }
        Ok(())
    }

    /// The link's own clocks would swamp the core's.
    fn clocks(&self) -> Option<u64> {
        None
    }
}

impl<T: Transport> Channel<T> {
    fn exchange(&mut self, opcode: u8, address: u16, words: &[u16]) -> Result<Response, LinkError> {
        self.sequence = self.sequence.wrapping_add(1);
        let frame = Request { sequence: self.sequence, opcode, address, words }.encode();
        for _ in 0..ATTEMPTS {
            self.transport.send(&frame).map_err(LinkError::Port)?;
            match self.await_response()? {
                Some(Response { status: NO_SESSION, .. }) => return Err(LinkError::WasReset),
                Some(response) => return Ok(response),
                None => {}
            }
        }
        Err(LinkError::Lost)
    }

    /// Skips damaged frames, and late responses to earlier requests. It never gives up before the
    /// transport does, as the board does not listen while it sends.
    fn await_response(&mut self) -> Result<Option<Response>, LinkError> {
        let (mut buffer, mut frame, mut total) = ([0; 256], Vec::new(), 0);
        while total < MOST_BYTES {
            let count = self.transport.receive(&mut buffer).map_err(LinkError::Port)?;
            if count == 0 {
                break;
            }
            self.heard = true;
            total += count;
            for &byte in &buffer[..count] {
                if byte != DELIMITER {
                    frame.push(byte);
                } else if let Some(response) = Response::decode(&std::mem::take(&mut frame))
                    && response.sequence == self.sequence
                {
                    return Ok(Some(response));
                }
            }
        }
        Ok(None)
    }
}
