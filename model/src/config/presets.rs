use super::{Config, ConfigError, Rate, Rule};

/// The names that [`Config::preset`] knows.
pub const PRESETS: [&str; 7] =
    ["toy", "parallel-32", "parallel-64", "naive-113", "naive-1193", "naive-11939", "tracker"];

impl Config {
    /// One of the [`PRESETS`].
    pub fn preset(name: &str) -> Result<Self, ConfigError> {
        let on = |periods: &str| periods.parse().map(Self::new);
        Ok(match ConfigError::choose("preset", name, &PRESETS, |name| name)? {
            "toy" => Self {
                alpha: Rate::one_in(32),
                beta: Rate::one_in(64),
                criterion: Some(24),
                ..on("3,6,12,24,36,48")?
            },
            "parallel-32" => Self { period_bits: Some(8), ..on("0..31")? },
            "parallel-64" => Self { period_bits: Some(8), ..on("0..63")? },
            "naive-113" => Self { criterion: Some(113), ..on("0..111")? },
            "naive-1193" => Self { criterion: Some(1193), ..on("0..1181")? },
            "naive-11939" => Self { criterion: Some(11_939), ..on("0..11819")? },
            "tracker" => Self { rule: Rule::Track, ..on("1..1024")? },
            other => unreachable!("preset {other} has no definition"),
        })
    }
}
