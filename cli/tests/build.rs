//! `sbfa export` and `sbfa build`.

mod common;

use std::fs;

use common::Sandbox;

#[test]
fn export_needs_no_tools_and_its_header_repeats_it() {
    let sandbox = Sandbox::with(&[]);
    let mut export = sandbox.sbfa("export --periods 0,5,9 --rule ur-ms --alpha 0.3 --out a/b");
    assert_eq!(export.env("PATH", "").output().unwrap().stdout, b"a/b/sbfa.v\n");
    let verilog = sandbox.read("a/b/sbfa.v");
    assert_eq!(verilog.matches("\nmodule sbfa(").count(), 1);

    let command = verilog.lines().find_map(|line| line.strip_prefix("//   sbfa ")).unwrap();
    sandbox.succeed(&format!("{command} --out again"));
    assert!(sandbox.read("again/sbfa.v") == verilog);
}

#[test]
fn mistakes_are_named() {
    let sandbox = Sandbox::with(&[("file", "")]);
    sandbox.refuse("export --out file", &["cannot write file", "can write to"]);
    sandbox.refuse("export --out file/folder", &["cannot write file/folder"]);
    sandbox.refuse("export --periods 0..64 --out out", &["64 oscillators", "65"]);
    sandbox.refuse("build --board arty --out out", &["arty", "alchitry-cu"]);
    assert!(!sandbox.path("out").exists());
}

/// Builds a preset for the board's clock, and returns its logic cells.
fn closes_timing(preset: &str) -> u64 {
    let sandbox = Sandbox::with(&[("notes", "mine")]);
    let fit = sandbox.json(&format!("build --preset {preset} --out ."));
    assert!(fit["fmax_mhz"].as_f64().unwrap() >= 100.0, "{fit}");
    assert!(fit["rams"].as_u64().unwrap() <= 32, "{fit}");

    let synchronisation_word = [0x7e, 0xaa, 0x99, 0x7e];
    let bitstream = fs::read(sandbox.path("sbfa.bin")).unwrap();
    assert!(bitstream.windows(4).any(|bytes| bytes == synchronisation_word));
    assert!(sandbox.read("sbfa.asc").contains(".device 8k"));
    assert_eq!(sandbox.read("notes"), "mine");
    fit["logic_cells"].as_u64().unwrap()
}

#[test]
#[ignore = "needs yosys, nextpnr and icepack"]
fn toy_closes_timing_with_its_weights_intact() {
    assert!(closes_timing("toy") > 6 * (16 + 2 * 6), "fewer cells than the bank has bits");
}

#[test]
#[ignore = "needs yosys, nextpnr and icepack"]
fn parallel_32_closes_timing_with_its_weights_intact() {
    assert!(closes_timing("parallel-32") > 32 * (16 + 2 * 8), "fewer cells than the bank has bits");
}
