//! The folder that `sbfa export` writes, in the hands of the tools that it is meant for.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use sbfa_model::PRESETS;

use crate::common::Sandbox;

/// A small core of each kind.
const KINDS: [&str; 3] = ["--preset toy", "--preset naive-113", "--rule track --periods 1..40"];

fn exported(flags: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    sandbox.succeed(&format!("export {flags} --out ."));
    sandbox
}

/// Whether a shell's `line` succeeds, and all that it prints.
fn attempt(sandbox: &Sandbox, line: &str) -> (bool, String) {
    let mut shell = Command::new("sh");
    shell.args(["-c", line]).current_dir(sandbox.path("")).env("XDG_CACHE_HOME", sandbox.path("c"));
    let output = shell.output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
fn shell(sandbox: &Sandbox, line: &str) -> String {
    let (succeeded, printed) = attempt(sandbox, line);
    assert!(succeeded, "{line}\n{printed}");
    printed
}

fn fusesoc(target: &str) -> String {
    format!("fusesoc --cores-root . run --clean --target {target} sbfa:ip:sbfa")
}

#[track_caller]
fn assert_lints_and_simulates(sandbox: &Sandbox) {
    assert_eq!(shell(sandbox, "verilator --lint-only -Wall sbfa.v"), "");
    // Icarus would warn of a port that the testbench lacks, or has with another width.
    let printed = shell(sandbox, "iverilog -g2005 -Wportbind -Wimplicit *.v && vvp a.out");
    assert!(printed.starts_with("PASS sbfa: ") && printed.lines().count() == 1, "{printed}");
}

/// Replaces the first `old` in the Verilog.
#[track_caller]
fn damage(sandbox: &Sandbox, old: &str, new: &str) {
    let verilog = sandbox.read("sbfa.v");
    assert!(verilog.contains(old), "the Verilog has no {old}");
    fs::write(sandbox.path("sbfa.v"), verilog.replacen(old, new, 1)).unwrap();
}

#[test]
fn it_needs_no_tools_and_each_files_header_gives_the_same_bytes_again() {
    let streams = ["sbfa.v", "sbfa_tb.v", "sbfa.core", "sbfa.md"];
    let bus = ["Ab_1.v", "Ab_1_tb.v", "Ab_1.core", "Ab_1.md", "Ab_1.rdl", "Ab_1.h"];
    for (flags, files) in [
        ("--periods 0,5,9 --rule ur-ms --alpha 0.3", &streams[..]),
        ("--preset tracker --min-sleep 9 --bus apb --name Ab_1", &bus),
    ] {
        let sandbox = Sandbox::with(&[]);
        let mut export = sandbox.sbfa(&format!("export {flags} --out a/b"));
        let printed = String::from_utf8(export.env("PATH", "").output().unwrap().stdout).unwrap();
        assert_eq!(printed, String::from_iter(files.iter().map(|file| format!("a/b/{file}\n"))));
        for file in files {
            let text = sandbox.read(&format!("a/b/{file}"));
            let (_, flags) = text.lines().find_map(|line| line.split_once("  sbfa ")).unwrap();
            sandbox.succeed(&format!("{flags} --out again"));
            assert!(sandbox.read(&format!("again/{file}")) == text, "{file}");
            let mut marks = text.split('@').skip(1);
            assert!(!marks.any(|rest| rest.starts_with(char::is_alphabetic)), "{file} has a gap");
        }
    }
}

#[test]
fn it_replaces_its_own_files_and_no_others() {
    let sandbox = Sandbox::with(&[("README.md", "mine"), ("notes", "mine")]);
    sandbox.refuse("export --name README --out .", &["README.md", "in the way", "--name"]);
    assert!(!sandbox.path("README.v").exists());
    sandbox.succeed("export --bus apb --out .");
    sandbox.succeed("export --seed 5 --out .");
    assert!(sandbox.read("sbfa.md").contains("--seed 5") && sandbox.path("sbfa.h").exists());
    assert_eq!([sandbox.read("README.md"), sandbox.read("notes")], ["mine"; 2]);
}

#[test]
fn bad_names_and_buses_are_refused() {
    let sandbox = Sandbox::with(&[]);
    for name in ["", "9lives", "_a", "a-b", "a.b", "../a", "a$", "é", &"a".repeat(49)] {
        sandbox.refuse(&format!("export --name={name} --out out"), &["cannot name a module"]);
    }
    for (flags, reason) in [
        ("--name module", "reserved word"),
        ("--name logic", "reserved word"),
        ("--name TOP", "Verilator"),
        ("--name clock", "own signals"),
        ("--name reply_ready", "own signals"),
        ("--name irq --bus apb", "own signals"),
        ("--name bridge_done --bus wishbone", "own signals"),
        ("--bus axi", "wishbone, apb"),
    ] {
        sandbox.refuse(&format!("export {flags} --out out"), &[reason]);
    }
    assert!(!sandbox.path("out").exists());
}

#[test]
fn the_datasheet_has_this_configurations_figures() {
    for (flags, rows) in [
        ("--preset toy", ["| `hit`, `miss`, at worst | 72 |", "| `0x0009` | `alpha` | 0 to 32768"]),
        ("--preset naive-1193 --bus apb", ["`command_ready` | 1249 |", "| `0x20000` + 4i |"]),
        ("--preset tracker --max-sleep 99 --bus wishbone", ["`min_sleep`. | 99 |", "| `wb_adr` |"]),
    ] {
        let datasheet = exported(flags).read("sbfa.md");
        assert!(rows.iter().all(|row| datasheet.contains(row)), "{datasheet}");
    }
}

#[test]
#[ignore = "needs Verilator, Icarus Verilog and FuseSoC"]
fn every_preset_lints_and_passes_its_testbench_by_hand_and_under_fusesoc() {
    for preset in PRESETS {
        let sandbox = exported(&format!("--preset {preset}"));
        assert_lints_and_simulates(&sandbox);
        shell(&sandbox, &fusesoc("lint"));
        assert!(shell(&sandbox, &fusesoc("sim")).contains("PASS sbfa: "), "{preset}");
    }
}

#[test]
#[ignore = "needs Verilator and Icarus Verilog"]
fn each_kind_of_core_does_so_behind_each_bus() {
    for (core, bus) in KINDS.iter().flat_map(|core| [(core, "wishbone"), (core, "apb")]) {
        assert_lints_and_simulates(&exported(&format!("{core} --bus {bus}")));
    }
}

#[test]
#[ignore = "needs Verilator and Icarus Verilog"]
fn so_do_cores_at_the_limits_of_their_settings() {
    for core in [
        "--periods 1 --alpha 1 --beta 1",
        "--periods 65535,0 --rule ur-ma --alpha 0 --beta 0 --bus apb",
        "--core sieve --periods 0..600:300 --beta 1 --weight-bits 8",
        "--rule track --periods 1 --min-sleep 65535 --bus wishbone",
    ] {
        assert_lints_and_simulates(&exported(core));
    }
}

#[test]
#[ignore = "needs Verilator, Icarus Verilog and FuseSoC"]
fn a_broken_core_fails() {
    let fails = |sandbox: &Sandbox, line: &str, words: &str| {
        let (succeeded, printed) = attempt(sandbox, line);
        assert!(!succeeded && printed.contains(words) && !printed.contains("PASS"), "{printed}");
    };
    // Every core then takes each hit for a miss as it learns.
    let deaf = ("assign body_hit = is_hit;", "assign body_hit = 1'b0;");
    let silent = ("assign irq = bridge_irq;", "assign irq = 1'b0;");
    let lenient = ("assign pslverr = bridge_failed;", "assign pslverr = 1'b0;");
    let buses = [("--bus wishbone", silent, "irq is"), ("--bus apb", lenient, "pslverr is")];
    for (flags, (old, new), words) in KINDS.map(|core| (core, deaf, "FAIL")).iter().chain(&buses) {
        let sandbox = exported(flags);
        damage(&sandbox, old, new);
        fails(&sandbox, "iverilog *.v && vvp a.out", words);
    }
    let sandbox = exported("--bus wishbone");
    damage(&sandbox, silent.0, silent.1);
    fails(&sandbox, &fusesoc("sim"), "irq is");
    fails(&sandbox, &fusesoc("lint"), "UNUSED");
}

#[test]
#[ignore = "needs Verilator, Icarus Verilog and FuseSoC"]
fn two_exports_share_a_design() {
    let core = "CAPI=2:\nname: ::both:1\n\
        filesets: {all: {files: [both.v], file_type: verilogSource, \
            depend: ['sbfa:ip:one', 'sbfa:ip:no']}}\n\
        targets: {default: {filesets: [all], toplevel: both, flow: sim, \
            flow_options: {tool: icarus}}}\n";
    let top = "module both; one_tb one(); no_tb no(); endmodule\n";
    let sandbox = Sandbox::with(&[("both.core", core)]);
    sandbox.succeed("export --preset toy --name one --out .");
    // YAML would read a bare `no` as false.
    sandbox.succeed("export --periods 2,5 --name no --bus apb --out .");
    let both = [top, &sandbox.read("one_tb.v"), &sandbox.read("no_tb.v")].concat();
    fs::write(sandbox.path("both.v"), both).unwrap();
    let printed = shell(&sandbox, "fusesoc --cores-root . run both");
    assert!(printed.contains("PASS one: ") && printed.contains("PASS no: "), "{printed}");
    assert_eq!(shell(&sandbox, "verilator --lint-only -Wall -Wno-MULTITOP one.v no.v"), "");
}

/// The numbers that a C header defines.
fn defines(header: &str) -> BTreeMap<&str, u32> {
    let numbers = header.lines().filter_map(|line| {
        let (name, value) = line.strip_prefix("#define ")?.split_once(' ')?;
        let value = value.trim_end_matches('u');
        let hexadecimal = value.strip_prefix("0x").map(|digits| u32::from_str_radix(digits, 16));
        Some((name, hexadecimal.unwrap_or_else(|| value.parse()).ok()?))
    });
    numbers.collect()
}

#[test]
#[ignore = "needs PeakRDL, cc and g++"]
fn the_header_compiles_and_agrees_with_the_one_that_peakrdl_makes() {
    for core in KINDS {
        let sandbox = exported(&format!("{core} --bus wishbone"));
        assert_eq!(shell(&sandbox, "peakrdl c-header sbfa.rdl -o theirs.h"), "");
        let (ours, theirs) = (sandbox.read("sbfa.h"), sandbox.read("theirs.h"));
        let (ours, theirs) = (defines(&ours), defines(&theirs));

        let mut checks = Vec::new();
        for register in
            ours.keys().filter_map(|it| it.strip_prefix("SBFA_")?.strip_suffix("_OFFSET"))
        {
            let member = register.to_lowercase();
            let count = ours.get(&*format!("SBFA_{register}_COUNT")).unwrap_or(&1);
            checks.push(format!(
                "static_assert(offsetof(sbfa_regs_t, {member}) == SBFA_{register}_OFFSET \
                 && sizeof(((sbfa_regs_t *)0)->{member}) == 4 * {count}, \"{member}\");\n"
            ));
            let reset =
                ["", "_RESET"].iter().find_map(|it| ours.get(&*format!("SBFA_{register}{it}")));
            if register != "STATUS" {
                assert_eq!(reset, theirs.get(&*format!("SBFA_REGS__{register}__VALUE_reset")));
            }
        }
        assert_eq!(checks.len(), sandbox.read("sbfa.rdl").matches(" reg {").count());
        for field in ["STATUS__CODE", "STATUS__BUSY", "STATUS__FEEDBACK_OWED", "HIT__AGE"] {
            for (our, their) in [("MASK", "bm"), ("SHIFT", "bp")] {
                let our = ours[&*format!("SBFA_{}_{our}", field.replace("__", "_"))];
                assert_eq!(our, theirs[&*format!("SBFA_REGS__{field}_{their}")], "{field}");
            }
        }
        let includes = "#include <stddef.h>\n#include \"sbfa.h\"\n#include \"theirs.h\"\n";
        fs::write(sandbox.path("agree.c"), includes.to_owned() + &checks.concat()).unwrap();
        shell(&sandbox, "cc -std=gnu11 -fsyntax-only agree.c");

        for compiler in ["cc -std=c99 -x c", "g++ -std=c++11 -x c++"] {
            let strictly = "-Wall -Wextra -pedantic -Wconversion -Werror -fsyntax-only";
            shell(&sandbox, &format!("echo '#include \"sbfa.h\"' | {compiler} {strictly} -"));
        }
    }
}
