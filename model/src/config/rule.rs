use core::{fmt, str::FromStr};

use super::ConfigError;

/// How feedback moves weight between the active and the inactive oscillators. The discriminant
/// is the value of the `rule` register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Uniform redistribution, magnitude agnostic.
    UrMa = 0,
    /// Uniform redistribution, magnitude sensitive.
    UrMs = 1,
    /// Proportional contribution redistribution, magnitude agnostic.
    PcrMa = 2,
    /// Proportional contribution redistribution, magnitude sensitive.
    PcrMs = 3,
    /// Votes add up between actions, and the oscillators restart at the event. Not in the paper.
    Track = 4,
}

impl Rule {
    /// The paper's rules, in the order of their codes.
    pub const PAPER: [Self; 4] = [Self::UrMa, Self::UrMs, Self::PcrMa, Self::PcrMs];

    /// Every rule.
    pub const ALL: [Self; 5] = [Self::UrMa, Self::UrMs, Self::PcrMa, Self::PcrMs, Self::Track];

    /// Whether a group shares what it receives by weight (PCR) and not equally (UR).
    pub fn is_proportional(self) -> bool {
        matches!(self, Self::PcrMa | Self::PcrMs)
    }

    /// Whether the size of a reward counts (MS), or every hit is worth 1 (MA).
    pub fn is_sensitive(self) -> bool {
        matches!(self, Self::UrMs | Self::PcrMs)
    }

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::UrMa => "ur-ma",
            Self::UrMs => "ur-ms",
            Self::PcrMa => "pcr-ma",
            Self::PcrMs => "pcr-ms",
            Self::Track => "track",
        }
    }
}

impl FromStr for Rule {
    type Err = ConfigError;

    fn from_str(name: &str) -> Result<Self, ConfigError> {
        ConfigError::choose("rule", name, &Self::ALL, Self::name)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
