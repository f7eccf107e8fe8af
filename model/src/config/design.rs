use core::{fmt, str::FromStr};

use super::{Config, ConfigError, Periods, Rate, Rule, Thrift};
use crate::registers::Register;
use crate::{Fraction, Shape, SieveWeight, WeightFormat};

/// The architecture of a core. The discriminant is the value of the `core` register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CoreKind {
    /// A counter and a weight register for each oscillator.
    Parallel = 0,
    /// Weights in block RAM, and a search for the divisors of each step.
    Sieve = 1,
    /// Weights in block RAM, four beats for each oscillator, and the tracking rule.
    Tracker = 2,
}

impl CoreKind {
    /// Every kind of core.
    pub const ALL: [Self; 3] = [Self::Parallel, Self::Sieve, Self::Tracker];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Parallel => "parallel",
            Self::Sieve => "sieve",
            Self::Tracker => "tracker",
        }
    }

    /// The rules that such a core has. The last is its default.
    pub fn rules(self) -> &'static [Rule] {
        match self {
            Self::Parallel => &Rule::PAPER,
            Self::Sieve => &[Rule::PcrMa, Rule::PcrMs],
            Self::Tracker => &[Rule::Track],
        }
    }
}

impl FromStr for CoreKind {
    type Err = ConfigError;

    fn from_str(name: &str) -> Result<Self, ConfigError> {
        ConfigError::choose("core", name, &Self::ALL, Self::name)
    }
}

impl fmt::Display for CoreKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A configuration that hardware can hold, in hardware's numbers: the shape of a core, and the
/// settings that it has after a reset. [`Config::design`] makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Design {
    shape: Shape,
    periods: Periods,
    rule: Rule,
    alpha: Fraction,
    beta: Fraction,
    thrift: Thrift,
    seed: u32,
}

impl Design {
    /// The most oscillators that a parallel core holds.
    pub const MAX_PARALLEL: usize = 64;

    /// The largest reward rate of a sieve. One hit can then quadruple its total, and no more.
    pub const MAX_SIEVE_ALPHA: Fraction = Fraction::lit("0.75");

    /// What no register can change.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The architecture.
    pub fn kind(&self) -> CoreKind {
        self.shape.kind
    }

    /// The periods after a reset.
    pub fn periods(&self) -> &Periods {
        &self.periods
    }

    /// The number of oscillators.
    pub fn oscillators(&self) -> u16 {
        self.periods.len() as u16
    }

    /// The width of the counters.
    pub fn period_bits(&self) -> u8 {
        self.shape.period_bits
    }

    /// The largest period that the counters hold.
    pub fn max_period(&self) -> u16 {
        u16::MAX >> (16 - self.period_bits())
    }

    /// The rule after a reset.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The reward rate after a reset.
    pub fn alpha(&self) -> Fraction {
        self.alpha
    }

    /// The penalty rate after a reset.
    pub fn beta(&self) -> Fraction {
        self.beta
    }

    /// A tracker's price and limits after a reset.
    pub fn thrift(&self) -> Thrift {
        self.thrift
    }

    /// The first of the three registers that hold the settings, and their values after a reset.
    pub fn settings(&self) -> (Register, [u16; 3]) {
        match self.kind() {
            CoreKind::Tracker => (Register::Price, self.thrift.words()),
            _ => (Register::Rule, [self.rule as u16, self.alpha.to_bits(), self.beta.to_bits()]),
        }
    }

    /// The seed after a reset.
    pub fn seed(&self) -> u32 {
        self.seed
    }

    /// How much of a weight is stored.
    pub fn weight_format(&self) -> WeightFormat {
        if self.shape.weight_bits == 8 { WeightFormat::Narrow } else { WeightFormat::Wide }
    }

    /// What the bits of a `weight` register stand for. A sieve's do not sum to 1.
    pub fn weight_value(&self, bits: u16) -> f64 {
        match self.kind() {
            CoreKind::Parallel | CoreKind::Tracker => Fraction::from_bits(bits).to_num(),
            CoreKind::Sieve => SieveWeight(bits).value().into(),
        }
    }

    /// The rules that the core has.
    pub fn rules(&self) -> &'static [Rule] {
        self.kind().rules()
    }

    /// Every weight of a parallel core after a reset.
    pub fn initial_weight(&self) -> Fraction {
        Fraction::ONE / self.oscillators()
    }
}

impl fmt::Display for Design {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            shape: Shape { kind, period_bits, weight_bits, .. }, periods, rule, seed, ..
        } = self;
        let (alpha, beta) = (self.alpha.to_num::<f64>(), self.beta.to_num::<f64>());
        write!(f, "--core {kind} --periods {periods} ")?;
        match kind {
            CoreKind::Parallel => write!(f, "--period-bits {period_bits}")?,
            CoreKind::Sieve => write!(f, "--weight-bits {weight_bits}")?,
            CoreKind::Tracker => return write!(f, "--rule {rule} {}", self.thrift),
        }
        write!(f, " --rule {rule} --alpha {alpha} --beta {beta} --seed {seed}")
    }
}

impl Config {
    /// Fits the configuration to a core, or says why none can hold it.
    pub fn design(&self) -> Result<Design, ConfigError> {
        Ok(Design {
            shape: self.shape()?,
            periods: self.periods.clone(),
            rule: self.rule,
            alpha: quantise("alpha", self.alpha)?,
            beta: quantise("beta", self.beta)?,
            thrift: self.thrift,
            seed: self.seed,
        })
    }
}

fn quantise(name: &'static str, rate: Rate) -> Result<Fraction, ConfigError> {
    let fraction = Fraction::from_num(rate.get());
    if fraction.is_zero() && rate.get() > 0.0 {
        return Err(ConfigError::RateTooSmall { name, rate });
    }
    Ok(fraction)
}
