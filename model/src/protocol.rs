//! The numbers that both ends of the serial link agree on. `docs/protocol.md` describes the frames.

/// The most commands in one frame.
pub const MAX_BURST: usize = 64;

/// The opcode with which a host resets the core. The core itself has no such command.
pub const RESET_OPCODE: u8 = 7;

/// Set in a request's opcode byte, it opens a session: the board carries the request out whatever
/// its sequence number.
pub const HELLO: u8 = 0x80;

/// The status byte of a request that was not carried out, because no session has been opened since
/// the board's reset.
pub const NO_SESSION: u8 = 0x80;
