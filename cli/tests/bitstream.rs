//! The packed bitstream: what `sbfa flash` writes, and what it does when simulated.

#![cfg(unix)]

mod common;

use std::env;

use common::{Sandbox, assert_sound_build};
use sbfa_boards::{BuildOptions, host::Link};
use sbfa_lab::{Session, Task};
use sbfa_model::registers::Register;
use sbfa_model::{Automaton, Command, Config, Device, Driver, SieveWeight};
use sbfa_testbench::SimulatedBoard;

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

/// `--engine bitstream` would read all 11,820 weights over the simulated line, which takes minutes.
#[test]
#[ignore = "needs the FPGA tools and Verilator"]
fn naive_11939_closes_timing_and_equals_the_model() {
    // Its weights are in block RAM, and take no logic cells.
    assert_flashes(&Sandbox::with(&[]), "--preset naive-11939", 0);
    let design = Config::preset("naive-11939").unwrap().design().unwrap();
    let board = SimulatedBoard::from_bitstream(&design, &BuildOptions::default()).unwrap();
    let mut board = Driver::new(Link::open_for(board, &design).unwrap(), &design);
    let mut model = Driver::model(&design);
    board.begin(design.seed()).unwrap();
    let mut sessions = [(); 2].map(|()| Session::new(Task::Decaying, 11_939.try_into().unwrap()));
    for _ in 0..3 {
        assert_eq!(sessions[0].trial(&mut board).unwrap(), sessions[1].trial(&mut model).unwrap());
    }

    let weights = model.read(Register::Weight, design.oscillators()).unwrap();
    let initial = SieveWeight::initial(design.oscillators()).0;
    let addressed = (Register::Weight.address()..).zip(weights);
    let moved = Vec::from_iter(addressed.filter(|&(_, weight)| weight != initial));
    assert!(moved.len() >= 20);
    for (address, weight) in moved.iter().copied().rev().step_by(moved.len() / 20) {
        assert_eq!(board.device().demand(Command::read(address)).unwrap().data, weight);
    }
}
