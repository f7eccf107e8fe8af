use core::{fmt, str::FromStr};

use super::{Config, ConfigError, Periods, Rate, Rule};
use crate::Fraction;

/// The architecture of a core. The discriminant is the value of the `core` register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CoreKind {
    /// A counter and a weight register for each oscillator.
    Parallel = 0,
}

impl CoreKind {
    /// Every kind of core.
    pub const ALL: [Self; 1] = [Self::Parallel];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Parallel => "parallel",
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
    kind: CoreKind,
    periods: Periods,
    period_bits: u8,
    rule: Rule,
    alpha: Fraction,
    beta: Fraction,
    seed: u32,
}

impl Design {
    /// The most oscillators that a parallel core holds.
    pub const MAX_PARALLEL: usize = 64;

    /// The architecture.
    pub fn kind(&self) -> CoreKind {
        self.kind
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
        self.period_bits
    }

    /// The largest period that the counters hold.
    pub fn max_period(&self) -> u16 {
        u16::MAX >> (16 - self.period_bits)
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

    /// The seed after a reset.
    pub fn seed(&self) -> u32 {
        self.seed
    }

    /// Every weight after a reset.
    pub fn initial_weight(&self) -> Fraction {
        Fraction::ONE / self.oscillators()
    }
}

impl fmt::Display for Design {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, periods, period_bits, rule, seed, .. } = self;
        let (alpha, beta) = (self.alpha.to_num::<f64>(), self.beta.to_num::<f64>());
        write!(
            f,
            "--core {kind} --periods {periods} --period-bits {period_bits} --rule {rule} \
             --alpha {alpha} --beta {beta} --seed {seed}"
        )
    }
}

impl Config {
    /// Fits the configuration to a core, or says why none can hold it.
    pub fn design(&self) -> Result<Design, ConfigError> {
        if self.periods.len() > Design::MAX_PARALLEL {
            return Err(ConfigError::TooManyOscillators(self.periods.len()));
        }
        let period = self.periods.longest();
        let needed = period.ilog2() as u8 + 1;
        let period_bits = match self.period_bits.unwrap_or(needed) {
            bits @ (0 | 17..) => return Err(ConfigError::PeriodBits(bits)),
            bits if bits < needed => {
                return Err(ConfigError::CountersTooNarrow { period, bits, needed });
            }
            bits => bits,
        };
        Ok(Design {
            kind: self.core.unwrap_or(CoreKind::Parallel),
            periods: self.periods.clone(),
            period_bits,
            rule: self.rule,
            alpha: quantise("alpha", self.alpha)?,
            beta: quantise("beta", self.beta)?,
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
