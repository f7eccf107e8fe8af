//! `sbfa asic`, on the default library and on damaged copies of it.

#![cfg(unix)]

use std::fs;

use sbfa_synth::DEFAULT_LIBERTY;
use serde_json::{Value, json};

use crate::common::{Sandbox, assert_fails, keys};

fn library() -> String {
    fs::read_to_string(DEFAULT_LIBERTY).expect("qflow-tech-osu018 is installed")
}

/// The library without the cells whose names contain `part`.
fn library_without(part: &str) -> String {
    let is_kept = |cell: &&str| !cell.split(')').next().unwrap().contains(part);
    library().split("\ncell (").filter(is_kept).collect::<Vec<_>>().join("\ncell (")
}

/// The modules of the netlist's instances.
fn instances(netlist: &str) -> Vec<&str> {
    let lines = netlist.lines().filter(|line| line.starts_with("  ") && line.ends_with('('));
    lines.map(|line| line.split_whitespace().next().unwrap()).collect()
}

fn area_of(cell: &str, library: &str) -> f64 {
    let (_, after) = library.split_once(&format!("cell ({cell})")).unwrap();
    after.split_once("area :").unwrap().1.split(';').next().unwrap().trim().parse().unwrap()
}

/// How many of the paths in OpenSTA's log leave the queue's macro, and how many enter it.
fn ram_paths(log: &str) -> [usize; 2] {
    let ends = log.split("Startpoint:").skip(1).map(|path| {
        let (start, end) = path.split_once("Endpoint:").unwrap();
        [start, end.lines().next().unwrap()].map(|cell| cell.contains("queue.memory/"))
    });
    [[true, false], [false, true]].map(|way| ends.clone().filter(|&ends| ends == way).count())
}

fn number(result: &Value, key: &str) -> f64 {
    result[key].as_f64().unwrap()
}

#[test]
#[ignore = "needs yosys, OpenSTA and osu018"]
fn the_figures_are_those_of_the_netlist_with_either_kind_of_ram() {
    let (sandbox, library) = (Sandbox::with(&[("notes.txt", "mine")]), library());
    let [macros, flops] = [("macros", 1), ("flip-flops", 0)].map(|(kind, black_boxes)| {
        let result = sandbox.json(&format!("asic --periods 3 --out . --rams {kind}"));
        assert_eq!(keys(&result), ["area", "cells", "fmax_mhz", "ram_bits", "rams", "rams_as"]);
        let queue = json!({"module": "sbfa_ram_16x64", "words": 16, "width": 64, "instances": 1});
        assert_eq!((&result["rams"], &result["ram_bits"]), (&json!([queue]), &json!(1024)));
        assert_eq!(result["rams_as"], kind);

        let netlist = sandbox.read("sbfa_netlist.v");
        let (rams, cells): (Vec<_>, Vec<_>) =
            instances(&netlist).into_iter().partition(|&module| module == "sbfa_ram_16x64");
        assert_eq!((rams.len(), &json!(cells.len())), (black_boxes, &result["cells"]));
        assert_eq!(result["area"], cells.iter().map(|cell| area_of(cell, &library)).sum::<f64>());
        // Without buffers it is under 200 MHz.
        assert!((300.0..600.0).contains(&number(&result, "fmax_mhz")), "{result}");
        let log = sandbox.read("sta.log");
        assert!(!log.contains("Warning"), "{log}");
        assert_eq!(ram_paths(&log), [black_boxes; 2], "{log}");
        result
    });
    assert!(number(&flops, "cells") > number(&macros, "cells"));
    assert_eq!(sandbox.read("notes.txt"), "mine");
}

#[test]
#[ignore = "needs yosys, OpenSTA and osu018"]
fn the_report_counts_a_sieves_rams_whatever_the_paths_hold() {
    let odd = r#"a b; "c" 'd' [exit] {e} $f #g\"#;
    let sandbox = Sandbox::with(&[]);
    fs::create_dir(sandbox.path(odd)).unwrap();
    fs::write(sandbox.path(odd).join(odd), library()).unwrap();
    let mut command = sandbox.sbfa("asic --preset naive-1193 --name timer --bus apb");
    command.current_dir(sandbox.path(odd)).env("TMPDIR", sandbox.path(odd));
    let output = command.args(["--liberty", odd, "--out", &format!("{odd}2")]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.contains("37120 bits, as macros") && report.contains("6 × timer_ram_512x8"));
    let made = |file| sandbox.read(&format!("{odd}/{odd}2/{file}"));
    assert!(made("timer_netlist.v").contains("module timer("));
    assert!(made("timer_rams.v").contains("module timer_ram_512x8 ("));
    assert!(!made("sta.log").contains("Warning"), "{}", made("sta.log"));
}

#[test]
#[ignore = "needs yosys, OpenSTA and osu018"]
fn a_library_brings_its_own_cell_names_and_time_unit() {
    let faster = library().replace("cell (", "cell (my_").replace(r#""1ns""#, r#""100ps""#);
    let sandbox = Sandbox::with(&[("my.lib", &faster)]);
    let result = sandbox.json("asic --periods 3 --liberty my.lib --out .");
    assert!((3000.0..6000.0).contains(&number(&result, "fmax_mhz")), "{result}");
    assert!(instances(&sandbox.read("sbfa_netlist.v")).contains(&"my_DFFPOSX1"));
}

#[test]
#[ignore = "needs yosys, OpenSTA and osu018"]
fn a_useless_library_is_named_with_a_log() {
    let whole = library();
    let within_a_string = whole.rfind(", 0.").unwrap();
    for text in [
        "",
        "not a library",
        &whole[..within_a_string],
        &whole.replace("area :", "drive_strength :"),
        &library_without("DFF"),
        &library_without("BUF"),
    ] {
        let sandbox = Sandbox::with(&[("my.lib", text)]);
        sandbox
            .refuse("asic --liberty my.lib --out out", &["cannot use my.lib", "The log is out/"]);
        assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 1);
    }
}

#[test]
fn a_missing_tool_or_library_is_named_before_any_work() {
    let sandbox = Sandbox::with(&[]);
    let refuse = |liberty: &str, words: &[&str]| {
        let mut command = sandbox.sbfa(&format!("asic --out out --liberty {liberty}"));
        assert_fails(command.env("PATH", sandbox.path("")), 2, words);
        assert!(!sandbox.path("out").exists());
    };
    refuse("my.lib", &["apt-get install yosys"]);
    sandbox.install("yosys", "");
    refuse("my.lib", &["apt-get install opensta"]);
    sandbox.install("sta", "");
    refuse("my.lib", &["cannot read my.lib", "--liberty"]);
    refuse(".", &["cannot read .", "--liberty"]);
}

#[test]
fn no_result_replaces_the_library() {
    for result in ["sbfa_netlist.v", "sbfa_rams.v", "yosys.log", "sta.log"] {
        let sandbox = Sandbox::with(&[("my.lib", "cells")]);
        ["yosys", "sta"].iter().for_each(|tool| sandbox.install(tool, ""));
        fs::hard_link(sandbox.path("my.lib"), sandbox.path(result)).unwrap();
        let mut command = sandbox.sbfa("asic --out . --liberty my.lib");
        assert_fails(command.env("PATH", sandbox.path("")), 2, &[result, "replace the library"]);
        assert_eq!(sandbox.read("my.lib"), "cells");
    }
}

#[test]
fn a_users_own_rams_are_not_replaced() {
    let sandbox = Sandbox::with(&[("my.lib", "cells"), ("sbfa_rams.v", "my macros")]);
    ["yosys", "sta"].iter().for_each(|tool| sandbox.install(tool, ""));
    let mut command = sandbox.sbfa("asic --out . --liberty my.lib");
    assert_fails(command.env("PATH", sandbox.path("")), 2, &["sbfa_rams.v is in the way"]);
    assert_eq!(sandbox.read("sbfa_rams.v"), "my macros");
}
