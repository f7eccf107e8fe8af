//! The hardware against the cycle-accurate model, on every port and every clock.

use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use sbfa_hdl::Watched;
use sbfa_model::{ClockedModel, Command, Config, Design, Inputs, Outputs, PRESETS, Status};
use sbfa_testbench::lockstep::{compare, search};
use sbfa_testbench::stimulus::{
    Intent, Move, PARALLEL_SCRIPTS, designs, long_scripts, play, scripts, sieve_designs,
    tracker_designs,
};
use sbfa_testbench::{Rtl, Simulator, Verilog, corners};

fn preset(name: &str) -> Design {
    Config::preset(name).unwrap().design().unwrap()
}

fn trace(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.vcd"))
}

/// rust-hdl's simulator is slow, so its scripts leave the long seeks to Verilator.
fn short_scripts(moves: usize) -> impl Strategy<Value = Vec<Move>> {
    scripts(moves, 200).prop_map(|mut script| {
        script.retain(|one| {
            !matches!(one.intent, Intent::Access { wild: true, value: Some(300..), .. })
        });
        script
    })
}

#[test]
fn rtl_matches_the_model_on_small_cores() {
    let clocks = search(40, (designs(9), short_scripts(80)), Rtl::new, &trace("rtl-small"));
    assert!(clocks.unwrap_or_else(|failure| panic!("{failure}")) > 30_000);
}

#[test]
fn rtl_matches_the_model_on_large_cores() {
    let clocks = search(4, (designs(64), short_scripts(40)), Rtl::new, &trace("rtl-large"));
    assert!(clocks.unwrap_or_else(|failure| panic!("{failure}")) > 5_000);
}

#[test]
fn rtl_matches_the_model_on_sieves() {
    let clocks = search(16, (sieve_designs(40), short_scripts(60)), Rtl::new, &trace("rtl-sieve"));
    assert!(clocks.unwrap_or_else(|failure| panic!("{failure}")) > 20_000);
}

#[test]
fn rtl_matches_the_model_on_trackers() {
    // A hit takes 16 clocks for each step of its age.
    let is_old = |one: &Move| matches!(one.intent, Intent::Send(Command { address: 200.., .. }));
    let scripts = short_scripts(30).prop_map(move |mut script| {
        script.retain(|one| !is_old(one));
        script
    });
    let clocks = search(16, (tracker_designs(40), scripts), Rtl::new, &trace("rtl-tracker"));
    assert!(clocks.unwrap_or_else(|failure| panic!("{failure}")) > 20_000);
}

/// Compares at least `clocks` clocks of random scripts, after the corner cases.
fn verilog_matches(design: &Design, name: &str, cases: u32, clocks: u64) {
    let first = Verilog::new(design).unwrap();
    let verilog = |_: &Design| first.another();
    compare(design, &corners(design), &mut verilog(design)).unwrap();
    let cases_of = (Just(design.clone()), long_scripts());
    let compared = search(cases, cases_of, verilog, &trace(name));
    let compared = compared.unwrap_or_else(|failure| panic!("{failure}"));
    println!("{name}: {compared} clocks compared");
    assert!(compared >= clocks, "only {compared} clocks");
}

#[test]
#[ignore = "needs Verilator"]
fn verilog_matches_the_model_on_the_presets() {
    for name in PRESETS {
        // Steps and resets take many more clocks on a core with its weights in RAM.
        let cases = match name {
            "naive-113" => 100,
            "naive-1193" => 45,
            "naive-11939" | "tracker" => 30,
            _ => PARALLEL_SCRIPTS,
        };
        verilog_matches(&preset(name), name, cases, 4_000_000);
    }
}

#[test]
#[ignore = "needs Verilator"]
fn verilog_matches_the_model_on_random_cores() {
    let mut runner = TestRunner::deterministic();
    for most in [1, 4, 24, 64] {
        let design = designs(most).new_tree(&mut runner).unwrap().current();
        verilog_matches(&design, &format!("verilog-{most}"), 120, 1_000_000);
    }
}

#[test]
#[ignore = "needs Verilator"]
fn verilog_matches_the_model_on_random_sieves() {
    let mut runner = TestRunner::deterministic();
    for most in [1, 6, 30, 700, 3000] {
        let design = sieve_designs(most).new_tree(&mut runner).unwrap().current();
        println!("{design}");
        verilog_matches(&design, &format!("sieve-{most}"), 50, 1_000_000);
    }
}

#[test]
#[ignore = "needs Verilator"]
fn verilog_matches_the_model_on_random_trackers() {
    let mut runner = TestRunner::deterministic();
    for most in [1, 60] {
        let design = tracker_designs(most).new_tree(&mut runner).unwrap().current();
        println!("{design}");
        verilog_matches(&design, &format!("tracker-{most}"), 15, 1_000_000);
    }
}

#[test]
fn the_scripts_draw_every_status_and_reset_a_busy_core() {
    let (design, mut runner) = (preset("toy"), TestRunner::deterministic());
    let mut script = corners(&design);
    script.extend((0..10).flat_map(|_| scripts(400, 200).new_tree(&mut runner).unwrap().current()));
    let (mut seen, mut busy_resets) = ([0; 8], 0);
    play(&design, &script, |inputs, outputs| {
        seen[outputs.reply.status as usize] += u32::from(outputs.reply_valid);
        busy_resets += u32::from(inputs.reset && !outputs.command_ready);
        Ok::<_, ()>(())
    })
    .unwrap();
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
    assert!(busy_resets > 5);
}

/// A core that miscounts the steps of an advance that reaches its limit.
struct Faulty(ClockedModel);

impl Simulator for Faulty {
    fn clock(&mut self, inputs: Inputs) -> Outputs {
        let mut outputs = Simulator::clock(&mut self.0, inputs);
        outputs.reply.data += u16::from(outputs.reply.status == Status::Limit);
        outputs
    }

    fn watch(&self) -> Vec<Watched> {
        self.0.watch()
    }
}

#[test]
fn a_mismatch_is_shrunk_named_and_traced() {
    let cases = (Just(preset("toy")), scripts(100, 200));
    let faulty = |design: &Design| Faulty(ClockedModel::new(design));
    let failure = search(10, cases, faulty, &trace("faulty")).unwrap_err();
    assert_eq!(failure.script.len(), 1);
    assert_eq!(failure.mismatch.signal, "reply_data");
    assert_eq!(failure.mismatch.actual, failure.mismatch.expected + 1);
    let vcd = std::fs::read_to_string(&failure.trace).unwrap();
    assert_eq!(vcd.lines().last().unwrap(), format!("#{}", 10 * (failure.mismatch.clock + 1)));
}
