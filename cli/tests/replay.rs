//! `sbfa replay`.

mod common;

use std::fs::{self, File};

use common::{Sandbox, keys};
use serde_json::{Value, json};

/// A hundred events, four minutes apart.
fn regular_log() -> String {
    (0..100).map(|event| format!("{}\n", 1_700_000_000 + event * 240)).collect()
}

#[test]
fn a_lone_oscillator_gets_the_score_worked_out_on_paper() {
    // Events on ticks 1, 6 and 11 wait 3.5, 2.5 and 1.5 ticks; a timer's wait is 12 / 6 ticks.
    let sandbox = Sandbox::with(&[("log", "0\n10\n20\n")]);
    for engine in ["float", "model"] {
        let flags = format!("--tick 2s --periods 4 --engine {engine} --actions ticks");
        let expected = json!({
            "events": 3, "actions": 3, "tick_s": 2.0, "mean_delay_s": 5.0, "gain": 0.8,
            "period_s": null,
        });
        assert_eq!(sandbox.json(&format!("replay log {flags}")), expected);
        assert_eq!(fs::read_to_string(sandbox.path("ticks")).unwrap(), "4\n8\n12\n");
    }
    assert!(sandbox.succeed("replay log --tick 2s --periods 4").0.contains("gain         0.800"));
}

#[test]
fn a_chosen_tick_is_announced_and_can_be_typed_back() {
    let sandbox = Sandbox::with(&[("log", &regular_log())]);
    assert!(sandbox.succeed("replay log").1.contains("--tick 10s"));
    assert_eq!(sandbox.json("replay log"), sandbox.json("replay log --tick 10s"));
    assert!(sandbox.succeed("replay log --tick 1s").1.contains("try --tick 10s"));
}

#[test]
fn an_untidy_log_on_standard_input_gives_the_clean_result() {
    let clean = regular_log();
    let rows: String = clean.lines().rev().map(|row| format!("{row}\r\n\r\n{row}\r\n")).collect();
    let sandbox =
        Sandbox::with(&[("clean", &clean), ("untidy", &format!("\u{feff}when\r\n{rows}"))]);
    let input = File::open(sandbox.path("untidy")).unwrap();
    let output = sandbox.sbfa("replay - --json").stdin(input).output().unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(result, sandbox.json("replay clean"));
    assert_eq!(keys(&result), ["actions", "events", "gain", "mean_delay_s", "period_s", "tick_s"]);
    let notes = String::from_utf8(output.stderr).unwrap();
    assert!(notes.contains("\"when\"") && notes.contains("200 rows make 100 events"), "{notes}");
}

#[test]
fn mistakes_name_the_value_and_the_fix() {
    let log = regular_log();
    let sandbox = Sandbox::with(&[("log", &log), ("bad", "1\n2\nnoon\n"), ("empty", "")]);
    for (arguments, words) in [
        ("absent", &["absent", "standard input"][..]),
        (".", &[".: "]),
        ("bad", &["bad: line 3", "noon", "seconds"]),
        ("empty", &["empty", "at least 2"]),
        ("log --tick 0s", &["0s", "10s"]),
        ("log --tick -5s", &["-5s", "10s"]),
        ("log --tick 1us", &["1us", "2.5us or more"]),
        ("log --tick 1d", &["one tick", "4m or less"]),
        ("log --actions absent/ticks", &["absent/ticks", "folder"]),
        ("log --actions ./log", &["the log itself"]),
        ("log --tick 1s --periods 0,1 --alpha 0 --beta 1 --engine float", &["stopped", "--beta"]),
    ] {
        sandbox.refuse(&format!("replay {arguments}"), words);
    }
    assert_eq!(fs::read_to_string(sandbox.path("log")).unwrap(), log);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_a_failure_and_not_a_mistake() {
    let sandbox = Sandbox::with(&[("log", &regular_log())]);
    let output = sandbox.sbfa("replay log --actions /dev/full").output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
}
