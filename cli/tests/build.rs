//! `sbfa build`, and the mistakes that it shares with `sbfa export`.

use crate::common::{Sandbox, assert_sound_build};

#[test]
fn mistakes_are_named() {
    let sandbox = Sandbox::with(&[("file", "")]);
    sandbox.refuse("export --out file", &["cannot write file", "can write to"]);
    sandbox.refuse("export --out file/folder", &["cannot write file/folder"]);
    sandbox.refuse("export --core parallel --periods 0..64 --out out", &["64 oscillators", "65"]);
    sandbox.refuse("build --board arty --out out", &["arty", "alchitry-cu"]);
    sandbox.refuse("build --baud 12000000 --out out", &["12000000", "4000000"]);
    sandbox.refuse("build --standalone --out out", &["--tick"]);
    sandbox.refuse("build --tick 10s --out out", &["--standalone"]);
    sandbox.refuse("build --standalone --tick 1us --out out", &["1µs", "10us"]);
    sandbox.refuse("build --standalone --tick 1s --sample-after 2s --out out", &["2s", "1s"]);
    assert!(!sandbox.path("out").exists());
}

#[test]
fn what_a_sieve_cannot_hold_is_refused_with_the_nearest_that_works() {
    let sandbox = Sandbox::with(&[]);
    for (core, refused, nearest) in [
        ("--core sieve", "--periods 3,6,12,24,36,48", "--periods 3..48:3"),
        ("--core sieve", "--periods 5..95:10", "--periods 5..95:5"),
        ("--preset naive-113", "--rule ur-ma", "--rule pcr-ma"),
        ("--preset naive-113", "--rule ur-ms", "--rule pcr-ms"),
        ("--preset naive-113", "--alpha 0.76", "--alpha 3/4"),
        ("--weight-bits 16", "--periods 0..11819", "--periods 0..11818:2"),
        ("", "--periods 0..13312", "--periods 0..13312:2"),
        ("", "--periods 0..65535", "--periods 0..65535:5"),
    ] {
        sandbox.refuse(&format!("build {core} {refused} --out out"), &["nearest", nearest]);
        assert!(!sandbox.path("out").exists());
        sandbox.succeed(&format!("run {core} {nearest} --criterion 24 --trials 2"));
    }
}

/// `tests/bitstream.rs` has the builds for the first board, as it can share them.
#[test]
#[ignore = "needs yosys, nextpnr and icepack"]
fn a_stand_alone_toy_closes_timing_on_the_second_board() {
    let sandbox = Sandbox::with(&[("notes", "mine")]);
    let fit =
        sandbox.json("build --preset toy --board alchitry-cu-v2 --standalone --tick 10s --out .");
    assert_sound_build(&fit, &sandbox.bytes("sbfa.bin"), 6 * (16 + 2 * 6));
    assert!(sandbox.read("sbfa.asc").contains(".device 8k"));
    assert!(sandbox.read("sbfa.pcf").contains("leds[2] G12"));
    assert_eq!(sandbox.read("notes"), "mine");
}

/// It fills most of the FPGA, where a reset for each counter would leave nextpnr no legal placement.
#[test]
#[ignore = "needs yosys, nextpnr and icepack"]
fn the_largest_parallel_core_closes_timing() {
    let sandbox = Sandbox::with(&[]);
    let fit = sandbox.json("build --preset parallel-64 --out .");
    assert_sound_build(&fit, &sandbox.bytes("sbfa.bin"), 64 * (16 + 2 * 8));
}
