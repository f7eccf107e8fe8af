//! Made-up event logs, for the commands to read.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use jiff::Timestamp;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// Noon on 2026-01-01, in Unix seconds.
const START: f64 = 1_767_268_800.0;

/// Writes each log into `folder`, with the number of its events for a name.
pub fn write_all(folder: &Path) -> Result<()> {
    let write =
        |name: &str, events, times: &mut dyn Iterator<Item = f64>, row: fn(f64) -> String| {
            let mut file = BufWriter::new(File::create(folder.join(name))?);
            times.take(events).try_for_each(|time| writeln!(file, "{}", row(START + time)))?;
            file.flush()
        };
    let seconds = |time| format!("{time:.3}");
    write("1e3.txt", 1000, &mut jittery(), seconds)?;
    write("1e6.txt", 1_000_000, &mut jittery(), seconds)?;
    write("1e7.txt", 10_000_000, &mut jittery(), seconds)?;
    write("1e6.csv", 1_000_000, &mut jittery(), |time| format!("pump,{},ok", iso(time)))?;
    write("1e6.jsonl", 1_000_000, &mut jittery(), |time| {
        format!(r#"{{"source": "pump", "time": "{}", "state": "ok"}}"#, iso(time))
    })?;
    write("1e6-poisson.txt", 1_000_000, &mut poisson(60.0, 1), seconds)?;
    let mut around_silence = (0..).map(|event| f64::from(event * 60 + event / 100 * 1_000_000_000));
    Ok(write("1e9-ticks.txt", 200, &mut around_silence, seconds)?)
}

fn iso(time: f64) -> Timestamp {
    Timestamp::from_millisecond((1e3 * time) as i64).expect("the logs span a few years")
}

/// An event each minute, give or take two seconds, and one in twenty lost.
fn jittery() -> impl Iterator<Item = f64> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    (0..).filter_map(move |minute| {
        let time = 60.0 * f64::from(minute) + random.random_range(-2.0..2.0);
        random.random_bool(0.95).then_some(time)
    })
}

pub fn poisson(mean_gap: f64, seed: u64) -> impl Iterator<Item = f64> {
    Xoshiro256PlusPlus::seed_from_u64(seed).random_iter().scan(0.0, move |time, draw: f64| {
        *time -= mean_gap * (1.0 - draw).ln();
        Some(*time)
    })
}
