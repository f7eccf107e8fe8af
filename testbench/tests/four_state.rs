//! The exported Verilog under Icarus, from an unknown state and one clock of reset.

use std::convert::Infallible;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use sbfa_model::{Config, CoreKind, Design, Rule, timing};
use sbfa_synth::{Export, Tool, Vectors};
use sbfa_testbench::stimulus::{Intent, play, scripts};
use vcd::{Command, Value};

/// Vectors from random scripts without the long seeks.
fn vectors(design: &Design) -> Vectors {
    let (mut runner, mut script) = (TestRunner::deterministic(), Vec::new());
    while script.len() < 150 {
        script.extend(scripts(100, 200).new_tree(&mut runner).unwrap().current());
    }
    script.retain(|one| !matches!(one.intent, Intent::Access { wild: true, .. }));
    if design.kind() == CoreKind::Tracker {
        // A hit takes 16 clocks for each step of its age.
        script.retain(|one| !matches!(one.intent, Intent::Send(sent) if sent.address >= 200));
    }
    let mut vectors = Vectors::default();
    let Ok(()) = play::<Infallible>(design, &script, |inputs, outputs| {
        vectors.push(inputs, outputs);
        Ok(())
    });
    vectors
}

/// The last time at which any signal in the design was X or Z, and the number of signals.
fn last_unknown(trace: &Path) -> (u64, usize) {
    let mut parser = vcd::Parser::new(BufReader::new(File::open(trace).unwrap()));
    parser.parse_header().unwrap();
    let is_unknown = |bit: Value| matches!(bit, Value::X | Value::Z);
    let (mut unknown, mut last) = (std::collections::HashMap::new(), 0);
    for command in parser {
        match command.unwrap() {
            Command::Timestamp(time) if unknown.values().any(|&is| is) => last = time,
            Command::ChangeScalar(code, bit) => drop(unknown.insert(code, is_unknown(bit))),
            Command::ChangeVector(code, bits) => {
                unknown.insert(code, bits.iter().any(is_unknown));
            }
            _ => {}
        }
    }
    (last, unknown.len())
}

/// Checks every port on every clock. Returns the last time at which something inside was unknown.
fn replay(design: &Design, name: &str) -> u64 {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let export = Export::new(design);
    let verilog = fs::read_to_string(export.write_verilog(&folder).unwrap()).unwrap();
    assert!(
        verilog.split(|c: char| !c.is_alphanumeric() && c != '_').all(|word| word != "initial")
    );
    let vectors = vectors(design);
    fs::write(folder.join("sbfa_tb.v"), export.testbench(&vectors)).unwrap();

    Tool::IVERILOG.run(&folder, ["-g2005", "sbfa_tb.v", "sbfa.v"]).unwrap();
    Tool::VVP.run(&folder, ["a.out", "+vcd"]).unwrap();
    let log = fs::read_to_string(Tool::VVP.log(&folder)).unwrap();
    assert!(log.contains(&format!("PASS sbfa: {} clocks", vectors.clocks())), "{log}");

    let (last, signals) = last_unknown(&folder.join("sbfa_tb.vcd"));
    assert!(signals > 500 && last > 0, "the run did not start from X");
    last
}

#[test]
#[ignore = "needs Icarus Verilog"]
fn one_clock_of_reset_leaves_no_x_on_a_port_or_inside() {
    let design = Config::preset("toy").unwrap().design().unwrap();
    let last = replay(&design, "four-state");
    assert!(last < 10 * u64::from(timing::reset(&design)), "something is X until time {last}");
}

/// Inside, a sieve reads words of RAM that it has never written, and must ignore them.
#[test]
#[ignore = "needs Icarus Verilog"]
fn one_clock_of_reset_leaves_no_x_on_a_port_of_a_sieve() {
    for (periods, bits) in [("0..19", 16), ("6..30:3", 8)] {
        let config = Config::new(periods.parse().unwrap());
        let sieve = Config { core: Some(CoreKind::Sieve), weight_bits: Some(bits), ..config };
        replay(&sieve.design().unwrap(), &format!("four-state-sieve-{bits}"));
    }
}

/// A tracker, too, reads words beyond its last oscillator.
#[test]
#[ignore = "needs Icarus Verilog"]
fn one_clock_of_reset_leaves_no_x_on_a_port_of_a_tracker() {
    let tracker = Config { rule: Rule::Track, ..Config::new("1..20".parse().unwrap()) };
    replay(&tracker.design().unwrap(), "four-state-tracker");
}
