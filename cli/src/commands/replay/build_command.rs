//! The command that puts a replay's core on a board.

use std::time::Duration;

use anyhow::Result;
use clap::Parser;
use sbfa_lab::Tick;
use sbfa_model::{Config, PRESETS, Rate, Rule};

use crate::bitstream_args::BitstreamArgs;

/// The flags of `sbfa build` that describe the bitstream.
#[derive(Parser)]
struct Build {
    #[command(flatten)]
    bitstream: BitstreamArgs,
}

/// The command, which `sbfa build`'s own checks have passed, or why there is none.
pub fn build_command(config: &Config, tick: Tick) -> Result<String> {
    config.design()?;
    let length = Duration::try_from_secs_f64(tick.seconds())?;
    let tick = match tick.to_string() {
        text if humantime::parse_duration(&text) == Ok(length) => text,
        _ => format!("{}ns", length.as_nanos()),
    };
    let with = |sampling: &str| {
        let flags = format!("--standalone --tick {tick}{sampling}{}", core_flags(config)?);
        Build::try_parse_from(["build"].into_iter().chain(flags.split(' ')))?
            .bitstream
            .resolve()?;
        Ok(format!("sbfa build {flags} --out build"))
    };
    // The usual wait for an answer does not fit in a short tick.
    with("")
        .or_else(|_: anyhow::Error| with(&format!(" --sample-after {}us", length.as_micros() / 2)))
}

/// The flags in which `config` differs from the nearest starting point, each after a space.
fn core_flags(config: &Config) -> Result<String> {
    let has_the_periods =
        |name: &&str| Config::preset(name).is_ok_and(|it| it.periods == config.periods);
    let (mut flags, base) = match PRESETS.into_iter().find(has_the_periods) {
        Some("tracker") => (String::new(), Config::preset("tracker")?),
        Some(name) => (format!(" --preset {name}"), Config::preset(name)?),
        None => (format!(" --periods {}", config.periods), Config::new(config.periods.clone())),
    };
    for ((flag, value), (_, usual)) in
        settings(config, config.rule).into_iter().zip(settings(&base, config.rule))
    {
        if let Some(value) = value.filter(|value| Some(value) != usual.as_ref()) {
            flags += &format!(" --{flag} {value}");
        }
    }
    Ok(flags)
}

/// The flags that matter under `rule`, with their values in `config`.
fn settings(config: &Config, rule: Rule) -> Vec<(&'static str, Option<String>)> {
    let mut settings = vec![("rule", Some(config.rule.to_string()))];
    if rule == Rule::Track {
        settings.extend([
            ("price", Some(fraction(config.thrift.price()))),
            ("min-sleep", Some(config.thrift.min_sleep().to_string())),
            ("max-sleep", Some(config.thrift.max_sleep().to_string())),
        ]);
    } else {
        settings.extend([
            ("alpha", Some(fraction(config.alpha))),
            ("beta", Some(fraction(config.beta))),
            ("seed", Some(config.seed.to_string())),
            ("core", config.core.map(|core| core.to_string())),
            ("period-bits", config.period_bits.map(|bits| bits.to_string())),
            ("weight-bits", config.weight_bits.map(|bits| bits.to_string())),
        ]);
    }
    settings
}

/// As `1/64` where that is exact.
fn fraction(rate: Rate) -> String {
    let text = format!("1/{}", rate.get().recip().round());
    if rate.get() > 0.0 && text.parse() == Ok(rate) { text } else { rate.to_string() }
}
