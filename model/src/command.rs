//! Commands and replies as they appear on a core's ports.

use core::fmt;

use crate::Fraction;

/// What a command asks for. The codes that are not listed are refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opcode {
    /// Step until the automaton acts, `data` steps at most.
    Advance = 1,
    /// The action found nothing.
    Miss = 2,
    /// The action earned the reward in `data`.
    Hit = 3,
    /// Restart the oscillators.
    Restart = 4,
    /// Reply with the register at `address`.
    Read = 5,
    /// Put `data` in the register at `address`.
    Write = 6,
}

impl Opcode {
    /// Every opcode.
    pub const ALL: [Self; 6] =
        [Self::Advance, Self::Miss, Self::Hit, Self::Restart, Self::Read, Self::Write];

    /// The opcode with this code, if there is one.
    #[inline]
    pub fn from_code(code: u8) -> Option<Self> {
        Self::ALL.get(usize::from(code).wrapping_sub(1)).copied()
    }
}

/// One beat of the command stream. Any bit pattern is a command, and gets a reply.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Command {
    /// An [`Opcode`], in three bits.
    pub opcode: u8,
    /// The register, for a read or a write. For a hit, 1 more than the event's age, or 0 if that
    /// is not known.
    pub address: u16,
    /// The limit, the reward, or the value to write.
    pub data: u16,
}

impl Command {
    /// Steps until the automaton acts, `limit` steps at most.
    pub const fn advance(limit: u16) -> Self {
        Self::new(Opcode::Advance, 0, limit)
    }

    /// Reports that the action found nothing.
    pub const fn miss() -> Self {
        Self::new(Opcode::Miss, 0, 0)
    }

    /// Reports that the action earned `reward`.
    pub const fn hit(reward: Fraction) -> Self {
        Self::aged_hit(reward, None)
    }

    /// Likewise, with the event's `age` if it is known. That must be below 65,535.
    pub const fn aged_hit(reward: Fraction, age: Option<u16>) -> Self {
        let address = match age {
            Some(age) => age + 1,
            None => 0,
        };
        Self::new(Opcode::Hit, address, reward.to_bits())
    }

    /// Restarts the oscillators.
    pub const fn restart() -> Self {
        Self::new(Opcode::Restart, 0, 0)
    }

    /// Reads a register.
    pub const fn read(address: u16) -> Self {
        Self::new(Opcode::Read, address, 0)
    }

    /// Writes a register.
    pub const fn write(address: u16, value: u16) -> Self {
        Self::new(Opcode::Write, address, value)
    }

    const fn new(opcode: Opcode, address: u16, data: u16) -> Self {
        Self { opcode: opcode as u8, address, data }
    }
}

impl fmt::Debug for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Opcode::from_code(self.opcode) {
            Some(opcode) => write!(f, "{opcode:?}")?,
            None => write!(f, "opcode {}", self.opcode)?,
        }
        write!(f, " (address {:#06x}, data {})", self.address, self.data)
    }
}

/// How a command ended. The last four are refusals, which change nothing; a command with several
/// faults gets the first of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// Any command but an advance has been carried out.
    #[default]
    Done = 0,
    /// The automaton acted, and feedback is owed.
    Acted = 1,
    /// The advance reached its limit.
    Limit = 2,
    /// The advance reached the horizon, and the oscillators have restarted.
    Horizon = 3,
    /// No such opcode.
    BadOpcode = 4,
    /// Feedback that was not owed, or anything but feedback or a read while it was.
    OutOfOrder = 5,
    /// No register there that can be read, or written, as asked.
    BadAddress = 6,
    /// The limit, reward or register value is out of range.
    BadValue = 7,
}

impl Status {
    /// Every status, in the order of their codes.
    pub const ALL: [Self; 8] = [
        Self::Done,
        Self::Acted,
        Self::Limit,
        Self::Horizon,
        Self::BadOpcode,
        Self::OutOfOrder,
        Self::BadAddress,
        Self::BadValue,
    ];

    /// The status in the low three bits of `code`.
    pub fn from_code(code: u8) -> Self {
        Self::ALL[usize::from(code & 7)]
    }

    /// Whether the command was refused.
    pub fn is_refusal(self) -> bool {
        self as u8 >= Self::BadOpcode as u8
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Done => "done",
            Self::Acted => "acted",
            Self::Limit => "limit reached",
            Self::Horizon => "horizon reached",
            Self::BadOpcode => "no such opcode",
            Self::OutOfOrder => "out of order (each action takes exactly one feedback)",
            Self::BadAddress => "no such register",
            Self::BadValue => "value out of range",
        })
    }
}

/// One beat of the reply stream.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reply {
    /// How the command ended.
    pub status: Status,
    /// The steps taken by an advance, or the value read. Otherwise 0.
    pub data: u16,
}

impl From<Status> for Reply {
    fn from(status: Status) -> Self {
        Self { status, data: 0 }
    }
}
