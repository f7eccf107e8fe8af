use std::str::FromStr;

use rust_hdl::prelude::*;
use rust_hdl_bsp_alchitry_cu::pins;
use sbfa_model::ConfigError;

/// A board that a bitstream can be built for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Board {
    /// The first Alchitry Cu.
    #[default]
    AlchitryCu,
    /// The Alchitry Cu V2, whose LEDs and connectors differ.
    AlchitryCuV2,
}

// The pads that the two share, from the vendor's pin tables.
pub(crate) const RESET_PAD: &str = "P8";
pub(crate) const SERIAL_IN_PAD: &str = "P14";
pub(crate) const SERIAL_OUT_PAD: &str = "M9";

impl Board {
    /// Every board.
    pub const ALL: [Self; 2] = [Self::AlchitryCu, Self::AlchitryCuV2];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::AlchitryCu => "alchitry-cu",
            Self::AlchitryCuV2 => "alchitry-cu-v2",
        }
    }

    /// The product name that its USB chip reports.
    pub fn usb_product(self) -> &'static str {
        match self {
            Self::AlchitryCu => "Alchitry Cu",
            Self::AlchitryCuV2 => "Alchitry Cu V2",
        }
    }

    /// The FPGA's pads behind pins A3 and A5 of the connector, which are `poll` and `hit`.
    pub(crate) fn poll_and_hit_pads(self) -> [&'static str; 2] {
        match self {
            Self::AlchitryCu => ["A3", "A5"].map(pins::map_alchitry_pin_to_cu_pad),
            Self::AlchitryCuV2 => ["C1", "D3"],
        }
    }

    pub(crate) fn leds(self) -> Signal<Out, Bits<8>> {
        match self {
            Self::AlchitryCu => pins::leds(),
            Self::AlchitryCuV2 => {
                let mut leds = Signal::default();
                let pads = ["J11", "K11", "G12", "H12", "K14", "J12", "L14", "K12"];
                pads.iter().enumerate().for_each(|(led, pad)| leds.add_location(led, pad));
                leds
            }
        }
    }
}

impl FromStr for Board {
    type Err = ConfigError;

    fn from_str(name: &str) -> Result<Self, ConfigError> {
        ConfigError::choose("board", name, &Self::ALL, Self::name)
    }
}
