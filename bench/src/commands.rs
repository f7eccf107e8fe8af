//! The `sbfa` command, on usual inputs and on large ones.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::table::{self, figure};

const COMMANDS: [&str; 20] = [
    "run",
    "run --trials 2000 --runs 1000",
    "run --preset parallel-64 --criterion 48 --trials 2000 --runs 100",
    "run --preset naive-1193 --runs 100",
    "run --preset naive-11939 --trials 2000 --runs 10",
    "run --engine float --periods 0..65535 --criterion 60000",
    "run --engine rtl",
    "run --engine verilog",
    "run --engine verilog --preset naive-1193 --trials 2000",
    "run --engine bitstream --trials 20",
    "replay 1000.log",
    "replay 1000.log --engine verilog",
    "replay 1000000.log",
    "replay 1000000.log --age --report report.html",
    "replay silence.log --tick 1s",
    "paper --quick --out paper",
    "paper --out paper",
    "export --out ip",
    "export --preset naive-11939 --bus wishbone --out ip",
    "build --out build",
];

pub fn time() -> Result<()> {
    let folder = tempfile::tempdir()?;
    for events in [1000, 1_000_000] {
        std::fs::write(folder.path().join(format!("{events}.log")), jittery_log(events))?;
    }
    let around_silence =
        (0..200_u64).map(|event| format!("{}\n", event * 60 + event / 100 * 100_000_000));
    std::fs::write(folder.path().join("silence.log"), around_silence.collect::<String>())?;

    table::begin("Commands", &["`sbfa`", "Seconds"]);
    for arguments in COMMANDS {
        // The first run fills the cache, if there is anything to compile.
        let seconds = run(arguments, folder.path())?.min(run(arguments, folder.path())?);
        table::row([format!("`{arguments}`"), figure(seconds)]);
    }
    Ok(())
}

/// An event each minute, give or take two seconds, and one in twenty lost.
fn jittery_log(events: u32) -> String {
    let (mut random, mut text, mut time) =
        (Xoshiro256PlusPlus::seed_from_u64(1), String::new(), 0.0);
    for _ in 0..events {
        time += if random.random_bool(0.05) { 120.0 } else { 60.0 };
        let _ = writeln!(text, "{:.3}", time + random.random_range(-2.0..2.0));
    }
    text
}

fn run(arguments: &str, folder: &Path) -> Result<f64> {
    let program = std::env::current_exe()?.with_file_name("sbfa");
    let start = Instant::now();
    let output = Command::new(&program).args(arguments.split(' ')).current_dir(folder).output();
    let output =
        output.with_context(|| format!("cannot run {}; build it first", program.display()))?;
    ensure!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(start.elapsed().as_secs_f64())
}
