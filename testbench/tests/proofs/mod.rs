//! Proofs on the exported Verilog. docs/verification.md says what each assumes and leaves out.

mod proof;

use proof::{Method, Proof, Verdict};
use sbfa_hdl::{Lfsr, parallel::Oscillator};
use sbfa_model::registers::Register;
use sbfa_model::{Config, Design, Fraction, timing};
use sbfa_synth::{Bus, Export, PowerUp, TOP, to_verilog};

/// What the parallel core's control only passes along.
const PARALLEL_DATA: &[&str] = &[
    "bank.sum",
    "bank.count",
    "bank.period_out",
    "bank.weight_out",
    "bank.active_out",
    "updater.scaler.result",
    "updater.scaler.remainder",
    "updater.normaliser.shifted",
    "lfsr.near.fresh",
];

/// Likewise for the sieve, with the counters that end its passes.
const SIEVE_DATA: &[&str] = &[
    "accumulator.sum",
    "accumulator.too_large",
    "accumulator.product",
    "control.held",
    "control.dividing.count",
    "walk.place",
    "walk.queue.last",
    "lfsr.stir.count",
    "lfsr.near.fresh",
    "lfsr.far.fresh",
];

fn preset(name: &str) -> Design {
    Config::preset(name).unwrap().design().unwrap()
}

fn counter(name: &'static str) -> Proof {
    let oscillator = Oscillator::new(3, u16::MAX, Fraction::ONE);
    Proof::new(name, to_verilog(oscillator, TOP, PowerUp::Unknown), "counter.v")
}

fn lfsr(name: &'static str, lfsr: Lfsr) -> Proof {
    Proof::new(name, to_verilog(lfsr, TOP, PowerUp::Unknown), "lfsr.v")
}

/// The streams of a preset, with its RAMs, the end of an advance and these signals of its body free.
fn streams(name: &'static str, preset_name: &str, body: &str, free: &[&str]) -> Proof {
    let signals = free.iter().map(|signal| format!("{body}_0.{signal}"));
    Proof {
        free_modules: &["sbfa_ram_*"],
        free_signals: signals.chain(["shell.body_last".into()]).collect(),
        method: Method::InvariantAfterFlush,
        ..Proof::new(name, Export::new(&preset(preset_name)).verilog(), "streams.v")
    }
}

fn bus(name: &'static str, bus: Bus, properties: &'static str) -> Proof {
    let design = Export { bus: Some(bus), ..Export::new(&preset("toy")) }.verilog();
    let proof = Proof::new(name, design, properties);
    Proof { free_modules: &["sbfa_core"], method: Method::Invariant, ..proof }
}

/// `proof`, of a design with one line changed.
fn broken(proof: Proof, right: &str, wrong: &str) -> Proof {
    assert_eq!(proof.design.matches(right).count(), 1, "{right}");
    Proof { design: proof.design.replace(right, wrong), ..proof }
}

#[test]
#[ignore = "needs yosys"]
fn a_counter_fires_exactly_on_the_multiples_of_its_period() {
    counter("counter").check();
}

#[test]
#[ignore = "needs yosys"]
fn the_lfsr_never_locks_up() {
    lfsr("lfsr", Lfsr::new(1)).check();
    lfsr("lfsr-double", Lfsr::double(1)).check();
}

#[test]
#[ignore = "needs yosys"]
fn a_parallel_core_keeps_the_rules_of_its_streams() {
    let free = [PARALLEL_DATA, &["lfsr.stir.count", "arrays.turn.count"]].concat();
    let defines = vec![("REMAINDER", Register::Remainder.address().into())];
    Proof { defines, ..streams("parallel", "toy", "parallel", &free) }.check();
}

#[test]
#[ignore = "needs yosys"]
fn a_sieve_keeps_the_rules_of_its_streams() {
    streams("sieve", "naive-113", "sieve", SIEVE_DATA).check();
}

#[test]
#[ignore = "needs yosys"]
fn a_tracker_keeps_the_rules_of_its_streams() {
    let free = ["judge.acts", "control.caught_up", "bank.trail.count", "bank.weight"];
    streams("tracker", "tracker", "tracker", &free).check();
}

#[test]
#[ignore = "needs yosys"]
fn a_parallel_core_never_hangs() {
    let defines = vec![("PATIENCE", timing::parallel::feedback(&preset("toy")))];
    let proof = streams("progress", "toy", "parallel", PARALLEL_DATA);
    Proof { properties: "progress.v", defines, ..proof }.check();
}

#[test]
#[ignore = "needs yosys"]
fn the_wishbone_adapter_keeps_its_protocol() {
    bus("wishbone", Bus::Wishbone, "wishbone.v").check();
}

#[test]
#[ignore = "needs yosys"]
fn the_apb_adapter_keeps_its_protocol() {
    bus("apb", Bus::Apb, "apb.v").check();
}

#[test]
#[ignore = "needs yosys"]
fn a_faulty_block_is_refuted() {
    let late = broken(counter("late-counter"), "count <= 16'd1;", "count <= 16'd0;");
    assert_eq!(late.verdict(), Verdict::Refuted);
    let stuck = broken(lfsr("stuck-lfsr", Lfsr::new(1)), "low & 16'hfffe", "low");
    assert_eq!(stuck.verdict(), Verdict::Refuted);
    let stale = broken(bus("stale-ack", Bus::Wishbone, "wishbone.v"), "&& wanted ", "");
    assert_eq!(stale.verdict(), Verdict::Refuted);
}

/// This is false only after the flush, so it takes the whole method to find that.
#[test]
#[ignore = "needs yosys"]
fn a_false_property_of_a_core_is_refuted() {
    let proof = streams("impatient", "toy", "parallel", PARALLEL_DATA);
    let defines = vec![("PATIENCE", timing::reset(&preset("toy")))];
    assert_eq!(Proof { properties: "progress.v", defines, ..proof }.verdict(), Verdict::Refuted);
}
