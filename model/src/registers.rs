//! The register table. The hardware's decoder, the models, the driver and the manual's table all
//! come from here.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use crate::{Design, Fraction, HORIZON, Rule};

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
}

impl Register {
    /// The register's address; for an array, that of its first element.
    pub const fn address(self) -> u16 {
        match self {
            Self::Rule => 0x0008,
            Self::Alpha => 0x0009,
            Self::Beta => 0x000a,
            Self::Seed => 0x000b,
            Self::LfsrLow => 0x000c,
            Self::LfsrHigh => 0x000d,
            Self::Step => 0x000e,
            Self::Remainder => 0x000f,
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
    /// What it means.
    pub description: &'static str,
}

/// The fraction bits below a weight's last, which the update unit carries from one product to
/// the next.
pub const REMAINDER_BITS: usize = 4;

/// The registers of one core, by rising address.
#[derive(Clone, Debug)]
pub struct Table(Vec<Row>);

impl Table {
    /// The table of the core that `design` describes.
    pub fn new(design: &Design) -> Self {
        let row = |register, name, accepts, description| Row {
            register,
            name,
            count: 1,
            readable: true,
            accepts: Some(accepts),
            description,
        };
        let per_oscillator = |row| Row { count: design.oscillators(), ..row };
        let write_only = |row| Row { readable: false, ..row };
        let (any, rate) = (0..=u16::MAX, 0..=Fraction::ONE.to_bits());
        Self(alloc::vec![
            row(
                Register::Rule,
                "rule",
                0..=Rule::PcrMs as u16,
                "0 UR-MA, 1 UR-MS, 2 PCR-MA, 3 PCR-MS."
            ),
            row(Register::Alpha, "alpha", rate.clone(), "The reward rate, in 32,768ths."),
            row(Register::Beta, "beta", rate, "The penalty rate, in 32,768ths."),
            write_only(row(
                Register::Seed,
                "seed",
                any.clone(),
                "The low half of a seed. Write its high half to `lfsr_high` first.",
            )),
            row(Register::LfsrLow, "lfsr_low", any.clone(), "The low half of the random state."),
            row(Register::LfsrHigh, "lfsr_high", any, "The high half of the random state."),
            row(
                Register::Step,
                "step",
                0..=HORIZON - 1,
                "The steps since the last restart. A write moves the oscillators there.",
            ),
            row(
                Register::Remainder,
                "remainder",
                0..=(1 << REMAINDER_BITS) - 1,
                "What rounding has left over for the next product.",
            ),
            per_oscillator(row(
                Register::Period,
                "period",
                0..=design.max_period(),
                "Each oscillator's period; 0 never acts. A write restarts the oscillators.",
            )),
            per_oscillator(row(
                Register::Weight,
                "weight",
                1..=u16::MAX,
                "Each oscillator's weight, in 32,768ths. Keep their sum at 1 or near it.",
            )),
        ])
    }

    /// Every row.
    pub fn rows(&self) -> &[Row] {
        &self.0
    }

    /// The row that holds `address`, and the index of the element there.
    pub fn find(&self, address: u16) -> Option<(&Row, usize)> {
        self.0.iter().find_map(|row| {
            let index = address.checked_sub(row.register.address())?;
            (index < row.count).then_some((row, index.into()))
        })
    }
}
