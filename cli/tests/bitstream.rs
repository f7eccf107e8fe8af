//! The packed bitstream: what `sbfa flash` writes, and what it does when simulated.

#![cfg(unix)]

use std::env;

use crate::common::{Sandbox, assert_sound_build};

/// Flashes with a stand-in for iceprog. With the default settings, the build is the one that
/// `--engine bitstream` takes from the cache.
fn assert_flashes(sandbox: &Sandbox, core: &str, bank_bits: u64) {
    let copy = sandbox.path("flash");
    let script = format!(r#"for last; do :; done; [ "$last" = -t ] || cp "$last" {copy:?}"#);
    sandbox.install("iceprog", &script);
    let path = format!("{}:{}", sandbox.path("").display(), env::var("PATH").unwrap());
    let mut flash = sandbox.sbfa(&format!("flash --board alchitry-cu --json {core}"));
    let output = flash.env("PATH", path).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let fit = serde_json::from_slice(&output.stdout).unwrap();
    assert_sound_build(&fit, &sandbox.bytes("flash"), bank_bits);
}

#[test]
#[ignore = "needs the FPGA tools and Verilator"]
fn toy_closes_timing_and_equals_the_model() {
    let sandbox = Sandbox::with(&[("log", "0\n60\n125\n180\n")]);
    assert_flashes(&sandbox, "--periods 3,6,12,24,36,48", 6 * (16 + 2 * 6));
    sandbox.assert_like_the_model("run --preset toy --trials 12", "--engine bitstream");
    sandbox.succeed("run --rule ur-ms --trials 20 --save learned");
    sandbox.assert_like_the_model("replay log --tick 5s --load learned", "--engine bitstream");
}

#[test]
#[ignore = "needs the FPGA tools and Verilator"]
fn parallel_32_closes_timing_and_equals_the_model() {
    let sandbox = Sandbox::with(&[]);
    assert_flashes(&sandbox, "--preset parallel-32", 32 * (16 + 2 * 8));
    let run = "run --preset parallel-32 --criterion 24 --trials 8";
    sandbox.assert_like_the_model(run, "--engine bitstream");
}

/// The `naive_bitstream` example does the same for the largest preset.
#[test]
#[ignore = "needs the FPGA tools and Verilator"]
fn a_sieve_closes_timing_and_equals_the_model() {
    let (sandbox, core) = (Sandbox::with(&[]), "--core sieve --periods 0..11");
    // Its weights are in block RAM, and take no logic cells.
    assert_flashes(&sandbox, core, 0);
    let run = format!("run {core} --criterion 13 --trials 5");
    sandbox.assert_like_the_model(&run, "--engine bitstream");
}
