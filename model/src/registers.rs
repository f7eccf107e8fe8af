//! The register table. The hardware's decoder, the models, the driver and the manual's table all
//! come from here.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use crate::{CoreKind, Design, Fraction, HORIZON, Rule};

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
}

impl Register {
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
            Self::Steps => 0x0020,
            Self::Actions => 0x0022,
            Self::Hits => 0x0024,
            Self::Rejected => 0x0026,
            Self::Standalone => 0x0028,
            Self::Autopilot => 0x0029,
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

/// The fraction bits below a weight's last, which the update unit carries from one product to
/// the next.
pub const REMAINDER_BITS: usize = 4;

/// The value of the `identity` register.
pub const IDENTITY: u16 = 0x5bfa;

/// The version of this table and of the serial protocol.
pub const VERSION: u16 = 1;

/// The registers of a core, or those that a board adds to them.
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
            fixed: None,
            description,
        };
        let per_oscillator = |row| Row { count: design.oscillators(), ..row };
        let write_only = |row| Row { readable: false, ..row };
        let (any, rate) = (0..=u16::MAX, 0..=Fraction::ONE.to_bits());
        let rules = design.rules()[0] as u16..=Rule::PcrMs as u16;
        let alpha = match design.kind() {
            CoreKind::Parallel => rate.clone(),
            CoreKind::Sieve => 0..=Design::MAX_SIEVE_ALPHA.to_bits(),
        };
        let mut rows = alloc::vec![
            row(Register::Rule, "rule", rules, "0 UR-MA, 1 UR-MS, 2 PCR-MA, 3 PCR-MS."),
            row(Register::Alpha, "alpha", alpha, "The reward rate, in 32,768ths."),
            row(Register::Beta, "beta", rate, "The penalty rate, in 32,768ths."),
            write_only(row(
                Register::Seed,
                "seed",
                any.clone(),
                "The low half of a seed. Write its high half to `lfsr_high` first.",
            )),
            row(Register::LfsrLow, "lfsr_low", any.clone(), "The low half of the random state."),
            row(Register::LfsrHigh, "lfsr_high", any.clone(), "The high half of the random state."),
            row(
                Register::Step,
                "step",
                0..=HORIZON - 1,
                "The steps since the last restart. A write moves the oscillators there.",
            ),
        ];
        match design.kind() {
            CoreKind::Parallel => rows.extend([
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
            ]),
            CoreKind::Sieve => rows.push(per_oscillator(row(
                Register::Weight,
                "weight",
                any,
                "Each oscillator's weight: 5 bits of exponent above 11 of mantissa, less its \
                 leading 1. Only their ratios matter. An 8-bit core keeps the high byte.",
            ))),
        }
        Self(rows)
    }

    /// The registers that a board has around the core of `design`. The core alone refuses their
    /// addresses, and is the smaller for it.
    pub fn board(design: &Design, standalone: bool) -> Self {
        let row = |register, name, count, description| Row {
            register,
            name,
            count,
            readable: true,
            accepts: None,
            fixed: None,
            description,
        };
        let fixed = |register, name, value, description| Row {
            fixed: Some(value),
            ..row(register, name, 1, description)
        };
        let [kind, oscillators, bits, weight_bits, first_period, stride] = design.shape().words();
        Self(alloc::vec![
            fixed(Register::Identity, "identity", IDENTITY, "`0x5bfa`."),
            fixed(
                Register::Version,
                "version",
                VERSION,
                "The version of the registers and frames: 1."
            ),
            fixed(Register::Core, "core", kind, "0 parallel, 1 sieve."),
            fixed(Register::Oscillators, "oscillators", oscillators, "Their number."),
            fixed(Register::PeriodBits, "period_bits", bits, "The width of a period."),
            fixed(Register::WeightBits, "weight_bits", weight_bits, "The width of a weight."),
            fixed(
                Register::FirstPeriod,
                "first_period",
                first_period,
                "A sieve's first period, or 0."
            ),
            fixed(
                Register::Stride,
                "stride",
                stride,
                "The rise from each of its periods to the next, or 0."
            ),
            fixed(
                Register::Standalone,
                "standalone",
                standalone.into(),
                "1 if the board can run by itself."
            ),
            Row {
                accepts: Some(0..=standalone.into()),
                ..row(
                    Register::Autopilot,
                    "autopilot",
                    1,
                    "1 while it does, and the host can only read. Write 0 to take control; it \
                     reads 0 once the poll in progress is over.",
                )
            },
            row(
                Register::Steps,
                "steps",
                2,
                "Steps since the core's reset, modulo 2³², low half first."
            ),
            row(Register::Actions, "actions", 2, "Actions, likewise."),
            row(Register::Hits, "hits", 2, "Hits, likewise."),
            row(
                Register::Rejected,
                "rejected",
                1,
                "Damaged frames since the board's reset, modulo 2¹⁶."
            ),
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
