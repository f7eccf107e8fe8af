//! The description of a core: a preset or a file, and flags on top.

use std::fs;
use std::path::{Path, PathBuf};
use std::{fmt::Display, str::FromStr};

use anyhow::{Result, ensure};
use clap::{Args, builder::PossibleValuesParser};
use sbfa_model::{Config, CoreKind, PRESETS, Periods, Rate, Rule, Thrift};
use serde::{Deserialize, Deserializer, de::Error};
use toml::Value;

use crate::mistake::Mistake;

/// The flags that describe a core. A `--config` file has the same fields, as its keys.
#[derive(Debug, Default, Args, Deserialize)]
#[command(next_help_heading = "Core")]
#[serde(default, deny_unknown_fields)]
pub struct CoreArgs {
    /// Start from a named core [default: tracker for replay and --standalone, or else toy]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(PRESETS))]
    preset: Option<String>,

    /// Start from the core in a TOML file
    #[arg(long, value_name = "FILE.toml", conflicts_with = "preset")]
    #[serde(skip)]
    config: Option<PathBuf>,

    /// The oscillators' periods: a list, 3,6,12, or an inclusive range, 0..1180:10
    #[arg(long, allow_hyphen_values = true)]
    #[serde(deserialize_with = "as_flag")]
    periods: Option<Periods>,

    /// The architecture: parallel, sieve or tracker [default: the one that suits]
    #[arg(long)]
    #[serde(deserialize_with = "as_flag")]
    core: Option<CoreKind>,

    /// The learning rule: ur-ma, ur-ms, pcr-ma, pcr-ms or track
    #[arg(long)]
    #[serde(deserialize_with = "as_flag")]
    rule: Option<Rule>,

    /// The learning rate for rewards, from 0 to 1: 0.125 or 1/8
    #[arg(long, value_name = "RATE", allow_hyphen_values = true)]
    #[serde(deserialize_with = "as_flag")]
    alpha: Option<Rate>,

    /// The learning rate for penalties, from 0 to 1
    #[arg(long, value_name = "RATE", allow_hyphen_values = true)]
    #[serde(deserialize_with = "as_flag")]
    beta: Option<Rate>,

    /// What a poll costs the tracker; lower polls more, for less delay [default: 1/256]
    #[arg(long, allow_hyphen_values = true)]
    #[serde(deserialize_with = "as_flag")]
    price: Option<Rate>,

    /// The fewest ticks between the tracker's polls [default: 1]
    #[arg(long, value_name = "TICKS", allow_negative_numbers = true)]
    min_sleep: Option<u16>,

    /// The most ticks between the tracker's polls [default: 65535]
    #[arg(long, value_name = "TICKS", allow_negative_numbers = true)]
    max_sleep: Option<u16>,

    /// Where the random draws start [default: 1]
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<u32>,

    /// The width of a parallel core's counters, from 1 to 16 [default: enough for the periods]
    #[arg(long, value_name = "BITS", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=16))]
    period_bits: Option<u8>,

    /// The width of a sieve's weights, 8 or 16 [default: 16 if the board has room]
    #[arg(long, value_name = "BITS", allow_negative_numbers = true)]
    weight_bits: Option<u8>,

    /// On the command line this belongs to `sbfa run` alone.
    #[arg(skip)]
    criterion: Option<u16>,
}

impl CoreArgs {
    /// The core described. The `usual` preset gives way to another, and to a rule, a core or
    /// periods that do not suit it.
    pub fn config(&self, usual: &str) -> Result<Config> {
        let file = self.file()?;
        let usual = Config::preset(match self.tracks().or(file.tracks()) {
            Some(true) => "tracker",
            Some(false) => "toy",
            None => usual,
        })?;
        let has_preset = self.preset.is_some() || file.preset.is_some();
        let base = match self.named_core(&file)? {
            Some(named) if has_preset => named,
            Some(named) => {
                let with_usual_rule = Config { rule: usual.rule, ..named.clone() };
                if with_usual_rule.design().is_ok() { with_usual_rule } else { named }
            }
            None => usual,
        };
        self.finish(&file, base)
    }

    /// Whether the rule, or else the core, is the tracker's. `None` if neither is named.
    fn tracks(&self) -> Option<bool> {
        let by_core = self.core.map(|core| core == CoreKind::Tracker);
        self.rule.map(|rule| rule == Rule::Track).or(by_core)
    }

    /// Puts the file and then the flags on top of `base`. A setting that the rule would ignore is
    /// refused.
    fn finish(&self, file: &Self, base: Config) -> Result<Config> {
        let mut config = self.on_top_of(file.on_top_of(base));
        let (price, min_sleep) = (self.price.or(file.price), self.min_sleep.or(file.min_sleep));
        let max_sleep = self.max_sleep.or(file.max_sleep);
        if config.rule == Rule::Track {
            ensure!(
                [self.alpha, self.beta, file.alpha, file.beta] == [None; 4],
                Mistake(
                    "the rule track has no --alpha or --beta; use --price, or another --rule"
                        .into()
                )
            );
        } else {
            ensure!(
                price.is_none() && min_sleep.or(max_sleep).is_none(),
                Mistake(format!(
                    "the rule {} has no --price, --min-sleep or --max-sleep; use --preset tracker",
                    config.rule
                ))
            );
        }
        config.thrift = Thrift::new(
            price.unwrap_or(config.thrift.price()),
            min_sleep.unwrap_or(config.thrift.min_sleep()),
            max_sleep.unwrap_or(config.thrift.max_sleep()),
        )?;
        Ok(config)
    }

    /// The `saved` core, with the settings that are given outright on top. A preset's settings
    /// give way to the saved ones.
    pub fn config_resuming(&self, saved: Config) -> Result<Config> {
        let file = self.file()?;
        let mut presets = PRESETS.iter().flat_map(|name| Config::preset(name));
        let named = self.named_core(&file)?;
        let base = match named.or_else(|| presets.find(|preset| preset.periods == saved.periods)) {
            Some(Config { periods, criterion, .. }) => {
                Config { periods, criterion, ..saved.clone() }
            }
            None => saved.clone(),
        };
        let config = self.finish(&file, base)?;
        ensure!(
            config.periods == saved.periods,
            Mistake(format!(
                "the state was saved with periods {}, not {}; let the file describe the core",
                saved.periods, config.periods
            ))
        );
        ensure!(
            (config.rule == Rule::Track) == (saved.rule == Rule::Track),
            Mistake(format!(
                "a state of the rule {} is of no use to {}; let the file describe the core",
                saved.rule, config.rule
            ))
        );
        Ok(config)
    }

    fn file(&self) -> Result<Self, Mistake> {
        Ok(self.config.as_deref().map(Self::load).transpose()?.unwrap_or_default())
    }

    /// The starting point, if a preset or periods are given.
    fn named_core(&self, file: &Self) -> Result<Option<Config>> {
        Ok(match self.preset.as_ref().or(file.preset.as_ref()) {
            Some(name) => Some(Config::preset(name)?),
            None => self.periods.clone().or_else(|| file.periods.clone()).map(Config::new),
        })
    }

    fn load(path: &Path) -> Result<Self, Mistake> {
        let name = path.display();
        let text = fs::read_to_string(path).map_err(|error| {
            Mistake(format!("cannot read {name}: {error}; give --config the path of a TOML file"))
        })?;
        toml::from_str(&text)
            .map_err(|error| Mistake(format!("{name}: {}", error.to_string().trim_end())))
    }

    fn on_top_of(&self, base: Config) -> Config {
        // The counters that came with other periods give way to new ones that need more.
        let hold_new_periods = |&bits: &u8| {
            self.periods
                .as_ref()
                .is_none_or(|periods| periods.longest().bit_width() <= u32::from(bits))
        };
        let rule_of_core = (self.core == Some(CoreKind::Tracker)).then_some(Rule::Track);
        Config {
            periods: self.periods.clone().unwrap_or(base.periods),
            rule: self.rule.or(rule_of_core).unwrap_or(base.rule),
            thrift: base.thrift,
            alpha: self.alpha.unwrap_or(base.alpha),
            beta: self.beta.unwrap_or(base.beta),
            seed: self.seed.unwrap_or(base.seed),
            criterion: self.criterion.or(base.criterion),
            core: self.core.or(base.core),
            period_bits: self.period_bits.or(base.period_bits.filter(hold_new_periods)),
            weight_bits: self.weight_bits.or(base.weight_bits),
        }
    }
}

/// Parses a TOML value as its flag would be, so that both accept and refuse the same things.
fn as_flag<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr<Err: Display>,
{
    flag_text(&Value::deserialize(deserializer)?).parse().map(Some).map_err(D::Error::custom)
}

fn flag_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(flag_text).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}
