//! Board tops and their pins.

mod top;

use std::str::FromStr;

use sbfa_model::{ConfigError, Design};
pub use top::BoardTop;

/// The boards' clock.
pub const CLOCK_HZ: u64 = rust_hdl_bsp_alchitry_cu::pins::CLOCK_SPEED_100MHZ;

/// A board that a bitstream can be built for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Board {
    /// The first Alchitry Cu.
    #[default]
    AlchitryCu,
}

impl Board {
    /// Every board.
    pub const ALL: [Self; 1] = [Self::AlchitryCu];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::AlchitryCu => "alchitry-cu",
        }
    }

    /// The core of `design` on this board's pins.
    pub fn top(self, design: &Design) -> BoardTop {
        BoardTop::new(design)
    }
}

impl FromStr for Board {
    type Err = ConfigError;

    fn from_str(name: &str) -> Result<Self, ConfigError> {
        ConfigError::choose("board", name, &Self::ALL, Self::name)
    }
}
