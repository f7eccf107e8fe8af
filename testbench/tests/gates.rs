//! The netlists of `sbfa asic` under Icarus, from an unknown state and one clock of reset.

use std::convert::Infallible;
use std::fs;
use std::path::{Path, PathBuf};

use sbfa_model::{Config, Status};
use sbfa_synth::{DEFAULT_LIBERTY, Export, RamStyle, Tool, Vectors, asic};
use sbfa_testbench::stimulus::{Intent, Move, play};

/// A folder with a netlist, its RAMs, and models of the cells as the Liberty file describes them.
fn synthesise(export: &Export, name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("gates-{name}"));
    asic(export, DEFAULT_LIBERTY.as_ref(), RamStyle::Macros, &folder).unwrap();
    let script = format!("read_liberty -ignore_miss_func {DEFAULT_LIBERTY}; write_verilog cells.v");
    Tool::YOSYS.run(&folder, ["-p", &script]).unwrap();
    folder
}

/// What `testbench` prints.
fn simulate(folder: &Path, testbench: &str) -> String {
    fs::write(folder.join("tb.v"), testbench).unwrap();
    let sources = "-s sbfa_tb -o tb tb.v sbfa_netlist.v sbfa_rams.v cells.v";
    Tool::IVERILOG.run(folder, sources.split(' ')).unwrap();
    let passed = Tool::VVP.run(folder, ["tb"]).is_ok();
    let log = fs::read_to_string(Tool::VVP.log(folder)).unwrap();
    assert_eq!(passed, log.contains("PASS sbfa"), "{log}");
    log
}

/// Hits and misses from the first weights on, and then a read of every register and weight.
fn learning(export: &Export, moves: u16) -> Vectors {
    let script = (0..moves).map(|turn| {
        let reward = (turn % 5 < 3).then_some(0x8000 - 97 * turn);
        let intent = Intent::Play { limit: 200, reward, age: (turn % 3 == 0).then_some(turn % 7) };
        Move { intent, pause: 0, stall: 0, eager: false, reset_after: None }
    });
    let (mut vectors, mut actions) = (Vectors::default(), 0);
    let Ok(()) = play::<Infallible>(&export.design, &Vec::from_iter(script), |inputs, outputs| {
        actions += u16::from(outputs.reply_valid && outputs.reply.status == Status::Acted);
        vectors.push(inputs, outputs);
        Ok(())
    });
    assert!(actions >= moves / 3, "only {actions} actions to learn from");
    vectors
}

fn check(preset: &str, moves: u16) {
    let export = Export::new(&Config::preset(preset).unwrap().design().unwrap());
    let folder = synthesise(&export, preset);
    let exported = export.testbench(&export.vectors());
    for testbench in [&exported, &export.testbench(&learning(&export, moves))] {
        let log = simulate(&folder, testbench);
        assert!(log.contains("PASS sbfa"), "{log}");
        print!("{preset}: {log}");
    }
    let log = simulate(&folder, &exported.replace("reset = 1;", "reset = 0;"));
    assert!(log.contains("is 'hX"), "the run does not start from X: {log}");
}

#[test]
#[ignore = "needs yosys, OpenSTA, osu018 and Icarus Verilog"]
fn the_toy_cores_gates_give_the_models_outputs() {
    check("toy", 120);
}

#[test]
#[ignore = "needs yosys, OpenSTA, osu018 and Icarus Verilog"]
fn the_trackers_gates_give_the_models_outputs() {
    check("tracker", 20);
}
