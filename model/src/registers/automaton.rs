//! The registers of a core.

use alloc::{vec, vec::Vec};

use super::{ANY, REMAINDER_BITS, Register, Row, Table, row};
use crate::{CoreKind, Design, Fraction, HORIZON, MOST_CALM, Rule, Thrift};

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
