//! The register table. The hardware's decoder, the models, the driver and the manual's table all
//! come from here.

mod around;
mod automaton;
mod fields;

use alloc::vec::Vec;
use core::ops::RangeInclusive;

pub use fields::{Field, StatusWord};

use crate::Opcode;

/// A 16-bit register, or an array of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each row of the table has its description")]
pub enum Register {
    Rule,
    Alpha,
    Beta,
    Seed,
    LfsrLow,
    LfsrHigh,
    Step,
    Remainder,
    Period,
    Weight,
    Identity,
    Version,
    Core,
    Oscillators,
    PeriodBits,
    WeightBits,
    FirstPeriod,
    Stride,
    Standalone,
    Autopilot,
    Steps,
    Actions,
    Hits,
    Rejected,
    Price,
    MinSleep,
    MaxSleep,
    Gap,
    Mean,
    Experience,
    Calm,
    Missed,
    Advance,
    Miss,
    Hit,
    Restart,
    Status,
    Taken,
    IrqEnable,
}

impl Register {
    /// A number below 32 that no other register of the same [`Table`] has.
    pub const fn slot(self) -> u8 {
        self as u8 % 32
    }

    /// The register's address; for an array, that of its first element.
    pub const fn address(self) -> u16 {
        match self {
            Self::Identity => 0x0000,
            Self::Version => 0x0001,
            Self::Core => 0x0002,
            Self::Oscillators => 0x0003,
            Self::PeriodBits => 0x0004,
            Self::WeightBits => 0x0005,
            Self::FirstPeriod => 0x0006,
            Self::Stride => 0x0007,
            Self::Rule => 0x0008,
            Self::Alpha => 0x0009,
            Self::Beta => 0x000a,
            Self::Seed => 0x000b,
            Self::LfsrLow => 0x000c,
            Self::LfsrHigh => 0x000d,
            Self::Step => 0x000e,
            Self::Remainder => 0x000f,
            Self::Price => 0x0010,
            Self::MinSleep => 0x0011,
            Self::MaxSleep => 0x0012,
            Self::Gap => 0x0013,
            Self::Mean => 0x0014,
            Self::Experience => 0x0015,
            Self::Calm => 0x0016,
            Self::Missed => 0x0017,
            Self::Steps => 0x0020,
            Self::Actions => 0x0022,
            Self::Hits => 0x0024,
            Self::Rejected => 0x0026,
            Self::Standalone => 0x0028,
            Self::Autopilot => 0x0029,
            Self::Advance => 0x0030 + Opcode::Advance as u16,
            Self::Miss => 0x0030 + Opcode::Miss as u16,
            Self::Hit => 0x0030 + Opcode::Hit as u16,
            Self::Restart => 0x0030 + Opcode::Restart as u16,
            Self::Status => 0x0038,
            Self::Taken => 0x0039,
            Self::IrqEnable => 0x003a,
            Self::Period => 0x4000,
            Self::Weight => 0x8000,
        }
    }
}

/// One row of the table.
#[derive(Clone, Debug)]
pub struct Row {
    /// Which register this is.
    pub register: Register,
    /// Its name in the manual.
    pub name: &'static str,
    /// How many consecutive addresses it has.
    pub count: u16,
    /// Whether it can be read.
    pub readable: bool,
    /// The values that can be written, or `None` if it is read-only.
    pub accepts: Option<RangeInclusive<u16>>,
    /// The value of a register that never changes.
    pub fixed: Option<u16>,
    /// What it means.
    pub description: &'static str,
}

impl Row {
    /// Whether it has elements, as a bank's only weight does too.
    pub fn is_array(&self) -> bool {
        self.count > 1 || matches!(self.register, Register::Period | Register::Weight)
    }

    /// The width of its largest value.
    pub fn bits(&self) -> u32 {
        let largest = self.accepts.as_ref().map_or(u16::MAX, |range| *range.end());
        largest.bit_width().max(1)
    }
}

/// The fraction bits below a weight's last, which the update unit carries from one product to
/// the next.
pub const REMAINDER_BITS: usize = 4;

/// The value of the `identity` register.
pub const IDENTITY: u16 = 0x5bfa;

/// The version of this table and of the serial protocol.
pub const VERSION: u16 = 1;

/// The registers of a core, or those that a board or a bus adds to them.
#[derive(Clone, Debug)]
pub struct Table(Vec<Row>);

impl Table {
    /// Every row.
    pub fn rows(&self) -> &[Row] {
        &self.0
    }

    /// The registers that never change, and their values.
    pub fn fixed(&self) -> impl Iterator<Item = (Register, u16)> {
        self.0.iter().filter_map(|row| Some((row.register, row.fixed?)))
    }

    /// The row that holds `address`, and the index of the element there.
    pub fn find(&self, address: u16) -> Option<(&Row, usize)> {
        self.0.iter().find_map(|row| {
            let index = address.checked_sub(row.register.address())?;
            (index < row.count).then_some((row, index.into()))
        })
    }
}

const ANY: RangeInclusive<u16> = 0..=u16::MAX;

fn row(
    register: Register,
    name: &'static str,
    accepts: RangeInclusive<u16>,
    description: &'static str,
) -> Row {
    let accepts = Some(accepts);
    Row { register, name, count: 1, readable: true, accepts, fixed: None, description }
}
