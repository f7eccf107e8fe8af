//! `--load` and `--save`.

use std::fs;

use sbfa_model::Rule;

use crate::common::Sandbox;

fn trained() -> Sandbox {
    let sandbox = Sandbox::with(&[("log", "0\n60\n125\n180\n")]);
    sandbox.succeed("run --rule ur-ms --alpha 1/4 --trials 20 --save state");
    sandbox
}

#[test]
fn two_halves_equal_the_whole() {
    let sandbox = Sandbox::with(&[]);
    for rule in Rule::PAPER {
        for task in ["decaying", "windowed", "no-window"] {
            let run = |flags: &str| sandbox.json(&format!("run --task {task} {flags}"));
            let whole = run(&format!("--rule {rule} --seed 9 --trials 200 --save whole"));
            let first = run(&format!("--rule {rule} --seed 9 --trials 100 --save halves"));
            let second = run("--trials 100 --load halves --save halves");
            let [all, early, late] =
                [&whole, &first, &second].map(|r| r["trials"].as_array().unwrap());
            assert_eq!(*all, [&early[..], late].concat(), "{rule}, {task}");
            assert_eq!(sandbox.bytes("halves"), sandbox.bytes("whole"));
            let [all, early, late] = [whole, first, second].map(|r| r["clocks"].as_u64().unwrap());
            assert_eq!(all, early + late);
        }
    }
}

#[test]
fn the_file_describes_the_core_unless_a_setting_is_given() {
    let sandbox = trained();
    let resume = |flags: &str| sandbox.json(&format!("run --load state --trials 30 {flags}"));
    let plain = resume("");
    for same in ["--preset toy", "--rule ur-ms --alpha 1/4", "--period-bits 9", "--engine rtl"] {
        assert_eq!(resume(same)["weights"], plain["weights"], "{same}");
    }
    for other in ["--rule pcr-ms", "--alpha 1/8", "--beta 1/8", "--seed 1"] {
        assert_ne!(resume(other)["weights"], plain["weights"], "{other}");
    }
    sandbox.succeed("run --periods 5,7,11 --criterion 7 --save odd");
    assert_eq!(sandbox.json("replay log --load odd")["events"], 4);
    assert_eq!(
        sandbox.json("run --load odd --criterion 7")["periods"],
        serde_json::json!([5, 7, 11])
    );
}

#[test]
fn several_runs_all_start_from_the_file_with_their_own_draws() {
    let sandbox = Sandbox::with(&[]);
    let learned = sandbox.json("run --save state")["weights"][3].as_f64().unwrap();
    let frozen = sandbox.json("run --load state --runs 5 --trials 1 --alpha 0 --beta 0");
    assert!((frozen["weights"][3].as_f64().unwrap() - learned).abs() < 1e-9);

    let sandbox = trained();
    let [one, five] = [1, 5].map(|runs| sandbox.json(&format!("run --load state --runs {runs}")));
    assert_ne!(five["trials"], one["trials"]);
}

#[test]
fn mistakes_are_named_and_cost_no_file() {
    let sandbox = trained();
    let state = sandbox.bytes("state");
    fs::write(sandbox.path("cut"), &state[..state.len() - 1]).unwrap();
    fs::create_dir(sandbox.path("folder")).unwrap();
    for (arguments, words) in [
        ("run --load none", &["cannot read none"][..]),
        ("run --load log --save state", &["log", "not a state"]),
        ("run --load cut --save state", &["cut", "damaged"]),
        ("run --load state --preset parallel-32", &["3,6,12,24,36,48", "0..31"]),
        ("run --load state --periods 3,6,12,24,36,47", &["36,48", "36,47"]),
        ("run --load state --engine float", &["float", "--load"]),
        ("run --save state --engine float", &["float", "--save"]),
        ("run --save state --runs 2", &["--runs 1"]),
        ("run --save none/state --vcd trace", &["cannot write none/state"]),
        ("run --save folder", &["cannot write folder"]),
        ("run --save new/", &["cannot write new/"]),
        ("run --load state --vcd state", &["state", "another file"]),
        ("run --save new --vcd new", &["new", "another file"]),
        ("replay log --load state --actions state", &["state", "another file"]),
        ("replay log --save log", &["the log itself"]),
    ] {
        sandbox.refuse(arguments, words);
    }
    assert_eq!(sandbox.bytes("state"), state);
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 4);
}

#[test]
#[cfg(unix)]
fn a_save_replaces_the_file_behind_a_link_in_one_step() {
    let sandbox = trained();
    let before = sandbox.bytes("state");
    fs::hard_link(sandbox.path("state"), sandbox.path("old")).unwrap();
    std::os::unix::fs::symlink("state", sandbox.path("link")).unwrap();
    sandbox.succeed("run --load link --save link");
    assert!(sandbox.path("link").is_symlink());
    assert_ne!(sandbox.bytes("state"), before);
    assert_eq!(sandbox.bytes("old"), before, "it was written in place");
}
