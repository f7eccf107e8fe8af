//! The register table. The hardware's decoder, the models, the driver and the manual's table all
//! come from here.

use alloc::{vec, vec::Vec};
use core::ops::RangeInclusive;

use crate::{CoreKind, Design, Fraction, HORIZON, MOST_CALM, Rule, Thrift};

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
    /// The width of its largest value.
    pub fn bits(&self) -> u32 {
        let largest = self.accepts.as_ref().map_or(u16::MAX, |range| *range.end());
        (largest | 1).ilog2() + 1
    }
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
        let step = "The steps since the last restart. A write moves the oscillators there.";
        let step = row(Register::Step, "step", 0..=HORIZON - 1, step);
        let array = |register, name, accepts, description| Row {
            count: design.oscillators(),
            ..row(register, name, accepts, description)
        };
        let weights =
            |accepts, description| array(Register::Weight, "weight", accepts, description);
        let weights_near_one =
            "Each oscillator's weight, in 32,768ths. Keep their sum at 1 or near it.";
        let own = match design.kind() {
            CoreKind::Parallel => vec![
                row(
                    Register::Remainder,
                    "remainder",
                    0..=(1 << REMAINDER_BITS) - 1,
                    "What rounding has left over for the next product.",
                ),
                array(
                    Register::Period,
                    "period",
                    0..=design.max_period(),
                    "Each oscillator's period; 0 never acts. A write restarts the oscillators.",
                ),
                weights(1..=u16::MAX, weights_near_one),
            ],
            CoreKind::Sieve => vec![weights(
                ANY,
                "Each oscillator's weight: 5 bits of exponent above 11 of mantissa, less its leading \
                 1. Only their ratios matter. An 8-bit core keeps the high byte.",
            )],
            CoreKind::Tracker => {
                return Self(
                    [vec![step], tracking_rows(), vec![weights(ANY, weights_near_one)]].concat(),
                );
            }
        };
        Self([paper_rows(design), vec![step], own].concat())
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
        Self(vec![
            fixed(Register::Identity, "identity", IDENTITY, "`0x5bfa`."),
            fixed(
                Register::Version,
                "version",
                VERSION,
                "The version of the registers and frames: 1.",
            ),
            fixed(Register::Core, "core", kind, "0 parallel, 1 sieve, 2 tracker."),
            fixed(Register::Oscillators, "oscillators", oscillators, "Their number."),
            fixed(Register::PeriodBits, "period_bits", bits, "The width of a period."),
            fixed(Register::WeightBits, "weight_bits", weight_bits, "The width of a weight."),
            fixed(
                Register::FirstPeriod,
                "first_period",
                first_period,
                "The first period, or 0 on a parallel core.",
            ),
            fixed(
                Register::Stride,
                "stride",
                stride,
                "The rise from each period to the next, or 0 likewise.",
            ),
            fixed(
                Register::Standalone,
                "standalone",
                standalone.into(),
                "1 if the board can run by itself.",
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
                "Steps since the core's reset, modulo 2³², low half first.",
            ),
            row(Register::Actions, "actions", 2, "Actions, likewise."),
            row(Register::Hits, "hits", 2, "Hits, likewise."),
            row(
                Register::Rejected,
                "rejected",
                1,
                "Damaged frames since the board's reset, modulo 2¹⁶.",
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

/// The settings and the draws of the paper's rules.
fn paper_rows(design: &Design) -> Vec<Row> {
    let rules = design.rules()[0] as u16..=Rule::PcrMs as u16;
    let rate = 0..=Fraction::ONE.to_bits();
    let alpha = match design.kind() {
        CoreKind::Sieve => 0..=Design::MAX_SIEVE_ALPHA.to_bits(),
        _ => rate.clone(),
    };
    let seed = "The low half of a seed. Write its high half to `lfsr_high` first.";
    vec![
        row(Register::Rule, "rule", rules, "0 UR-MA, 1 UR-MS, 2 PCR-MA, 3 PCR-MS."),
        row(Register::Alpha, "alpha", alpha, "The reward rate, in 32,768ths."),
        row(Register::Beta, "beta", rate, "The penalty rate, in 32,768ths."),
        Row { readable: false, ..row(Register::Seed, "seed", ANY, seed) },
        row(Register::LfsrLow, "lfsr_low", ANY, "The low half of the random state."),
        row(Register::LfsrHigh, "lfsr_high", ANY, "The high half of the random state."),
    ]
}

/// The settings of the tracking rule, and what it learns besides the weights.
fn tracking_rows() -> Vec<Row> {
    use Register::*;
    vec![
        row(Price, "price", 0..=Thrift::CHEAPEST, "The price is 2 to the power of −`price`/16."),
        row(MinSleep, "min_sleep", 1..=u16::MAX, "The fewest steps between actions."),
        row(
            MaxSleep,
            "max_sleep",
            1..=u16::MAX,
            "The most steps between actions. It overrules `min_sleep`.",
        ),
        row(Gap, "gap", 0..=HORIZON - 1, "The steps since the last action."),
        row(
            Mean,
            "mean",
            0..=4095,
            "The base-2 logarithm of the mean steps between events, in 256ths.",
        ),
        row(
            Experience,
            "experience",
            1..=127,
            "Counts hits. Its highest bit is 1 over the learning rate.",
        ),
        row(Calm, "calm", 0..=MOST_CALM, "The hits since the last surprise."),
        row(Missed, "missed", 0..=1, "1 if the last action missed."),
    ]
}
