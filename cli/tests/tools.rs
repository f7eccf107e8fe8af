//! Outside tools that are missing or that fail. Shell scripts stand in for them.

#![cfg(unix)]

use std::process::Command;

use crate::common::{Sandbox, assert_fails};

/// A folder with an earlier bitstream, and with these programs, each a name and its script.
fn sandbox_with(tools: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with(&[("sbfa.bin", "stale")]);
    tools.iter().for_each(|(name, script)| sandbox.install(name, script));
    sandbox
}

/// `sbfa` with only the sandbox's tools.
fn isolated(sandbox: &Sandbox, arguments: &str) -> Command {
    let mut command = sandbox.sbfa(arguments);
    for variable in ["PATH", "TMPDIR", "XDG_CACHE_HOME"] {
        command.env(variable, sandbox.path(""));
    }
    command
}

fn flow_with(nextpnr: &str) -> Sandbox {
    sandbox_with(&[("yosys", ""), ("nextpnr-ice40", nextpnr), ("icepack", ": >sbfa.bin")])
}

#[track_caller]
fn build_fails(nextpnr: &str, code: i32, words: &[&str]) {
    let sandbox = flow_with(nextpnr);
    assert_fails(&mut isolated(&sandbox, "build --out ."), code, words);
    assert!(!sandbox.path("sbfa.bin").exists());
}

#[test]
fn a_missing_tool_is_named_with_its_package() {
    for (installed, arguments, package) in [
        (&[][..], "build --out out", "yosys"),
        (&[("yosys", ""), ("nextpnr-ice40", "")], "build --out out", "fpga-icestorm"),
        (&[], "flash", "fpga-icestorm"),
        (&[], "run --engine verilog", "verilator"),
        (&[("verilator", ""), ("make", "")], "run --engine verilog", "g++"),
    ] {
        let sandbox = sandbox_with(installed);
        let fix = format!("apt-get install {package}");
        assert_fails(&mut isolated(&sandbox, arguments), 2, &["is not installed", &fix]);
        assert!(!sandbox.path("out").exists());
    }
}

#[test]
fn doctor_tells_what_is_there_and_how_to_get_the_rest() {
    let sandbox = sandbox_with(&[("yosys", "echo Yosys 9.9"), ("yosys-abc", "")]);
    let output = isolated(&sandbox, "doctor").output().unwrap();
    assert!(output.status.success());
    let report = String::from_utf8(output.stdout).unwrap();
    let line = |word| report.lines().find(|line| line.contains(word)).unwrap();
    assert!(line("yosys").starts_with("found") && line("yosys").ends_with("Yosys 9.9"));
    assert!(line("verilator").starts_with("missing"));
    assert!(line("apt-get").contains("verilator") && !line("apt-get").contains("yosys"));
}

#[test]
fn a_failing_tool_points_to_its_log() {
    build_fails("exit 1", 1, &["nextpnr-ice40 failed", "nextpnr-ice40.log"]);
    let sandbox = sandbox_with(&[("verilator", "exit 1"), ("make", ""), ("g++", "")]);
    assert_fails(&mut isolated(&sandbox, "run --engine verilog"), 1, &["verilator.log"]);
}

#[test]
fn an_unwritable_folder_stops_a_build() {
    let sandbox = flow_with("");
    assert_fails(&mut isolated(&sandbox, "build --out sbfa.bin/out"), 2, &["cannot write"]);
}

#[test]
fn a_design_that_does_not_fit_says_by_how_much() {
    let nextpnr = r"printf 'Info: \t         ICESTORM_LC:  8000/ 7680   104%%\n' >&2; exit 255";
    build_fails(nextpnr, 2, &["8000 logic cells", "320 more"]);
}

#[test]
fn a_design_that_misses_timing_says_by_how_much() {
    let nextpnr = r#"echo '{
        "fmax": {"clock$SB_IO_IN_$glb_clk": {"achieved": 92.5, "constraint": 100}},
        "utilization": {
            "ICESTORM_LC": {"available": 7680, "used": 7000},
            "ICESTORM_RAM": {"available": 32, "used": 4}
        }
    }' >report.json"#;
    build_fails(nextpnr, 1, &["92.5 MHz", "7.5 MHz short", "nextpnr-ice40.log"]);
}

/// No real board may be plugged in.
#[test]
fn flash_looks_for_the_board_before_it_builds() {
    let iceprog = r#"echo "Can't find iCE FTDI USB device (vendor_id 0x0403)." >&2; exit 2"#;
    let sandbox = sandbox_with(&[("iceprog", iceprog)]);
    assert_fails(&mut isolated(&sandbox, "flash"), 2, &["finds no board", "permission", "udev"]);
    assert_fails(&mut isolated(&sandbox, "flash --port sbfa.bin"), 2, &["not the serial port"]);
}

#[test]
fn the_udev_rule_that_errors_point_to_is_printed() {
    let (rule, _) = Sandbox::with(&[]).succeed("board udev-rule");
    assert!(rule.contains("/etc/udev/rules.d/") && rule.contains(r#"ATTRS{idVendor}=="0403""#));
}

#[test]
fn a_flash_that_does_not_verify_points_to_the_log() {
    let nextpnr = r#"echo '{
        "fmax": {"clock": {"achieved": 110}},
        "utilization": {"ICESTORM_LC": {"used": 3000}, "ICESTORM_RAM": {"used": 4}}
    }' >report.json"#;
    let sandbox = flow_with(nextpnr);
    sandbox.install("iceprog", r#"[ "$1" = -t ] || exit 3"#);
    assert_fails(&mut isolated(&sandbox, "flash"), 1, &["iceprog failed", "iceprog.log"]);
}
