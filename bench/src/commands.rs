//! The `sbfa` command, on usual inputs and on large ones.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::logs;
use crate::table::{self, figure};

const COMMANDS: &[&str] = &[
    "run",
    "run --trials 2000 --runs 1000",
    "run --preset parallel-64 --criterion 48 --trials 2000 --runs 100",
    "run --preset naive-11939 --trials 2000 --runs 10",
    "run --engine float --periods 0..65535 --criterion 60000",
    "run --engine rtl",
    "run --engine verilog",
    "run --engine verilog --preset naive-1193 --trials 2000",
    "run --engine bitstream --trials 20",
    "replay 1e3.txt",
    "replay 1e3.txt --engine verilog",
    "replay 1e6.txt",
    "replay 1e6.txt --age --report report.html",
    "replay 1e6.csv",
    "replay 1e6.jsonl",
    "replay 1e6-poisson.txt",
    "replay 1e7.txt",
    "replay 1e9-ticks.txt --tick 1s",
    "paper --quick --out paper",
    "paper --out paper",
    "export --out ip",
    "export --preset naive-11939 --bus wishbone --out ip",
    "build --out build",
];

pub fn time() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    logs::write_all(folder)?;
    table::begin("Commands", &["`sbfa`", "Seconds", "MB", "Seconds with an empty cache"]);
    for arguments in COMMANDS {
        let cache = tempfile::tempdir()?;
        let first = run(arguments, folder, cache.path())?;
        let (usual, uncached) = match fs::read_dir(&cache)?.next() {
            Some(_) => (run(arguments, folder, cache.path())?, figure(first.seconds)),
            None => (first, String::new()),
        };
        let megabytes = format!("{:.0}", usual.megabytes);
        table::row([format!("`{arguments}`"), figure(usual.seconds), megabytes, uncached]);
    }
    Ok(())
}

struct Cost {
    seconds: f64,
    megabytes: f64,
}

fn run(arguments: &str, folder: &Path, cache: &Path) -> Result<Cost> {
    let mut command = Command::new("time");
    command.args(["--format=%M", "--output=kibibytes"]);
    command.arg(std::env::current_exe()?.with_file_name("sbfa")).args(arguments.split(' '));
    command.current_dir(folder).env("XDG_CACHE_HOME", cache);
    let start = Instant::now();
    let output = command.output().context("cannot run GNU time")?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    let kibibytes: f64 = fs::read_to_string(folder.join("kibibytes"))?.trim().parse()?;
    Ok(Cost { seconds, megabytes: kibibytes * 1024e-6 })
}
