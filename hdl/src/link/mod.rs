//! The serial link: commands in and replies out, in checked frames. `docs/protocol.md` describes
//! them.
//!
//! ```text
//! serial_in ─► UART ─► receiver ─► sequencer ─► commands
//! serial_out ◄─ UART ◄─ sender ◄───────┘◄────── replies
//! ```

mod crc;
mod receiver;
mod sender;
mod sequencer;
mod uart;

pub use crc::Crc32;
pub use receiver::FrameReceiver;
pub use sender::FrameSender;
pub use sequencer::SerialLink;
pub use uart::{UartIn, UartOut};

/// What a UART carries.
pub type Byte = rust_hdl::prelude::Bits<8>;
