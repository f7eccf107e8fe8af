//! The simulated engines against the model, through `sbfa run` and `sbfa replay`.

use std::fs;

use sbfa_lab::Task;
use sbfa_model::Rule;

use crate::common::Sandbox;

/// Events about a minute apart, with some jitter.
fn jittery_log() -> String {
    (0..25).map(|event| format!("{}\n", event * 60 + event * event % 11)).collect()
}

fn runs_like_the_model(engine: &str) {
    let sandbox = Sandbox::with(&[]);
    for (seed, rule) in Rule::PAPER.iter().enumerate() {
        for task in Task::ALL {
            let run = format!("run --rule {rule} --task {task} --seed {seed} --trials 6 --runs 2");
            let model = sandbox.json(&run);
            assert!(model["clocks"].as_u64() > model["steps"].as_u64());
            assert_eq!(sandbox.json(&format!("{run} --engine {engine}")), model, "{run}");
        }
    }
}

fn replays_like_the_model(engine: &str) {
    let sandbox = Sandbox::with(&[("log", &jittery_log())]);
    let [model, simulated] = ["model", engine].map(|engine| {
        let flags = format!("--preset parallel-32 --tick 5s --engine {engine} --actions {engine}");
        (sandbox.json(&format!("replay log {flags}")), sandbox.read(engine))
    });
    assert!(model.1.lines().count() > 25);
    assert_eq!(simulated, model);
}

#[test]
fn rtl_runs_every_rule_and_task_like_the_model() {
    runs_like_the_model("rtl");
}

#[test]
#[ignore = "needs Verilator"]
fn verilog_runs_every_rule_and_task_like_the_model() {
    runs_like_the_model("verilog");
}

#[test]
#[ignore = "needs Verilator"]
fn verilog_runs_the_largest_naive_task_like_the_model() {
    let (sandbox, run) = (Sandbox::with(&[]), "run --preset naive-11939 --trials 400");
    let [model, verilog] = ["model", "verilog"]
        .map(|engine| sandbox.json(&format!("{run} --engine {engine} --save {engine}")));
    assert!(model["steps"].as_u64().unwrap() >= 400 * 11_939);
    assert!(verilog == model, "{} clocks, not {}", verilog["clocks"], model["clocks"]);
    assert!(sandbox.bytes("verilog") == sandbox.bytes("model"));
}

#[test]
fn rtl_tracks_like_the_model() {
    let sandbox = Sandbox::with(&[("log", &jittery_log())]);
    let core = "--rule track --periods 1..40 --price 1/64 --min-sleep 2";
    for command in ["run --criterion 9 --trials 6", "replay log --tick 5s --age"] {
        let [model, simulated] = ["model", "rtl"].map(|engine| {
            let result = sandbox.json(&format!("{command} {core} --engine {engine} --save state"));
            (result, sandbox.bytes("state"))
        });
        assert_eq!(simulated, model, "{command}");
    }
}

#[test]
fn rtl_replays_like_the_model() {
    replays_like_the_model("rtl");
}

#[test]
#[ignore = "needs Verilator"]
fn verilog_replays_like_the_model() {
    replays_like_the_model("verilog");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Verilator"]
fn new_settings_cost_no_new_compile() {
    let sandbox = Sandbox::with(&[]);
    let notes_of = |settings: &str| {
        let mut command = sandbox.sbfa(&format!("run --engine verilog {settings}"));
        let output = command.env("XDG_CACHE_HOME", sandbox.path("cache")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(notes_of("").contains("compiles each new core once"));
    notes_of("--seed 9 --rule ur-ma --alpha 1/2 --beta 1/4");
    let kept = fs::read_dir(sandbox.path("cache/sbfa")).unwrap().map(|it| it.unwrap().file_name());
    assert_eq!(kept.filter(|name| name.to_string_lossy().starts_with("simulation")).count(), 1);
}
