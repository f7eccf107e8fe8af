//! Board tops and their pins, and the host's driver for a board.

mod board;
pub mod host;
mod options;
mod top;

pub use board::Board;
pub use options::{Baud, BuildOptions, OptionError, Pace};
pub use top::BoardTop;

/// The boards' clock.
pub const CLOCK_HZ: u64 = rust_hdl_bsp_alchitry_cu::pins::CLOCK_SPEED_100MHZ;
