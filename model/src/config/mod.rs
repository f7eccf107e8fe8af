//! What an automaton is made of, and whether hardware can hold it.

mod design;
mod fit;
mod periods;
mod presets;
mod rate;
mod rule;
mod thrift;

use alloc::string::String;

pub use design::{CoreKind, Design};
pub use periods::Periods;
pub use presets::PRESETS;
pub use rate::Rate;
pub use rule::Rule;
pub use thrift::Thrift;

/// An automaton as the paper describes it, and wishes for its hardware.
#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    /// One oscillator for each.
    pub periods: Periods,
    /// How feedback moves the weights.
    pub rule: Rule,
    /// The learning rate for rewards.
    pub alpha: Rate,
    /// The learning rate for penalties.
    pub beta: Rate,
    /// How sparingly the tracking rule acts. It uses neither the rates nor the seed.
    pub thrift: Thrift,
    /// Where the random draws start.
    pub seed: u32,
    /// The interval that a task asks it to learn, in steps, unless told otherwise.
    pub criterion: Option<u16>,
    /// The core to generate. By default, the one that suits the rule and the periods.
    pub core: Option<CoreKind>,
    /// The width of a parallel core's counters, which bounds the periods that can be written at run
    /// time. By default, just enough for `periods`.
    pub period_bits: Option<u8>,
    /// The width of a sieve's weights, 8 or 16. By default, 16 if the board has room.
    pub weight_bits: Option<u8>,
}

impl Config {
    /// PCR-MS on these periods, with the rates of the paper's naive regime.
    pub fn new(periods: Periods) -> Self {
        Self {
            periods,
            rule: Rule::PcrMs,
            alpha: Rate::one_in(8),
            beta: Rate::one_in(16),
            thrift: Thrift::default(),
            seed: 1,
            criterion: None,
            core: None,
            period_bits: None,
            weight_bits: None,
        }
    }
}

/// What is wrong with a configuration. Each message names the value and the fix.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages are the documentation")]
pub enum ConfigError {
    #[error("there is no {kind} named '{name}'; choose one of {choices}")]
    Unknown { kind: &'static str, name: String, choices: String },
    #[error("a period is empty; write a list such as 3,6,12 or a range such as 0..1180:10")]
    EmptyPeriod,
    #[error(
        "'{0}' is not a period; write whole numbers, as a list such as 3,6,12 or a range such as \
         0..1180:10"
    )]
    NotAPeriod(String),
    #[error("period {0} is too large; the longest is 65535")]
    PeriodTooLarge(String),
    #[error(
        "the range {0} holds no period; write FIRST..LAST:STRIDE, rising, with a stride above 0"
    )]
    EmptyRange(String),
    #[error("period {0} is repeated; each oscillator needs its own")]
    RepeatedPeriod(u16),
    #[error("period 0 never acts; add at least one other period")]
    NoActingPeriod,
    #[error("'{0}' is not a rate; write a number from 0 to 1, such as 0.125 or 1/8")]
    NotARate(String),
    #[error("{name} = {rate} rounds to 0 in hardware; the smallest rate there is 1/32768")]
    RateTooSmall { name: &'static str, rate: Rate },
    #[error("the price cannot be {0}; choose 1/60000 to 1")]
    PriceTooSmall(Rate),
    #[error(
        "it cannot sleep from {min_sleep} to {max_sleep} steps; choose a --min-sleep of 1 or more, \
         and a --max-sleep no lower"
    )]
    Sleep { min_sleep: u16, max_sleep: u16 },
    #[error("the {kind} core has no rule {rule}; leave out --core")]
    CoreRule { kind: CoreKind, rule: Rule },
    #[error(
        "the tracker core needs periods 1..N, with N up to 1024; the nearest are --periods {0}"
    )]
    TrackerPeriods(Periods),
    #[error("counters cannot be {0} bits wide; choose 1 to 16")]
    PeriodBits(u8),
    #[error("period {period} is too large for {bits}-bit counters; they need {needed} bits")]
    CountersTooNarrow { period: u16, bits: u8, needed: u8 },
    #[error("the parallel core holds up to 64 oscillators, not {0}; use fewer, or --core sieve")]
    TooManyOscillators(usize),
    #[error("the {kind} core has no {bits}-bit weights; choose 16, or 8 for a sieve")]
    WeightBits { kind: CoreKind, bits: u8 },
    #[error(
        "the sieve core has no rule {rule}; the nearest is --rule {nearest}, or --engine float"
    )]
    SieveRule { rule: Rule, nearest: Rule },
    #[error("the sieve core cannot take alpha {0}; the nearest is --alpha 3/4, or --engine float")]
    SieveAlpha(Rate),
    #[error(
        "the sieve core needs periods that rise by one stride, and are multiples of it; the \
         nearest are --periods {0}, or --engine float"
    )]
    UnevenPeriods(Periods),
    #[error(
        "the board has room for {capacity} weights of {weight_bits} bits, not {count}; the nearest \
         that fit are --periods {nearest}, or --engine float"
    )]
    TooManyWeights { count: usize, weight_bits: u8, capacity: usize, nearest: Periods },
}

impl ConfigError {
    /// Finds `name` among `choices`, whatever its case.
    pub fn choose<T: Copy>(
        kind: &'static str,
        name: &str,
        choices: &[T],
        name_of: impl Fn(T) -> &'static str,
    ) -> Result<T, Self> {
        let choices = choices.iter().copied();
        choices.clone().find(|&c| name_of(c).eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names: alloc::vec::Vec<_> = choices.map(name_of).collect();
            Self::Unknown { kind, name: name.into(), choices: names.join(", ") }
        })
    }
}
