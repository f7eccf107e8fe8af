use std::{fmt, str::FromStr};

use sbfa_model::ConfigError;

/// When a reward is there to collect, and what it is worth. `T` is the criterion, in steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Worth 1 from `T` to `T + T/10`, and gone after that.
    Windowed,
    /// Worth 1 from `T` on.
    NoWindow,
    /// Worth `exp(−delay/T)` from `T` on.
    Decaying,
    /// Decaying rewards that appear every `T` steps, whenever the last one was collected.
    NonResetting,
}

impl Task {
    /// The paper's tasks.
    pub const ALL: [Self; 4] = [Self::Windowed, Self::NoWindow, Self::Decaying, Self::NonResetting];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Windowed => "windowed",
            Self::NoWindow => "no-window",
            Self::Decaying => "decaying",
            Self::NonResetting => "non-resetting",
        }
    }

    /// What a hit is worth `delay` steps after the reward appeared.
    #[inline]
    pub(super) fn reward(self, delay: u64, criterion: u64) -> f64 {
        match self {
            Self::Windowed | Self::NoWindow => 1.0,
            Self::Decaying | Self::NonResetting => decayed_reward(delay, criterion as f64),
        }
    }
}

#[inline]
pub(crate) fn decayed_reward(delay: u64, interval: f64) -> f64 {
    // Most hits of a trained automaton are on time, and `exp` is slow.
    if delay == 0 { 1.0 } else { (-(delay as f64) / interval).exp() }
}

impl FromStr for Task {
    type Err = ConfigError;

    fn from_str(name: &str) -> Result<Self, ConfigError> {
        ConfigError::choose("task", name, &Self::ALL, Self::name)
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
