//! `--vcd`.

use std::fs::{self, File};

use crate::common::{Sandbox, assert_fails};

const LOG: &str = "0\n60\n120\n180\n";

#[test]
fn tracing_changes_no_result_and_only_rtl_shows_the_inside() {
    let sandbox = Sandbox::with(&[("log", LOG)]);
    for command in ["run --trials 5", "replay log --preset toy"] {
        for (engine, shows_the_inside) in [("", true), ("--engine model", false)] {
            let traced = sandbox.json(&format!("{command} {engine} --vcd trace.vcd"));
            assert_eq!(traced, sandbox.json(command));
            for text in [sandbox.read("trace.vcd"), sandbox.read("trace.gtkw")] {
                assert!(text.contains("reply_valid") && text.contains("weight_24"));
                assert_eq!(text.contains("executive"), shows_the_inside);
            }
        }
    }
}

#[test]
fn a_sieve_is_traced_with_the_weights_that_it_stores() {
    assert_traced("run --preset naive-113 --trials 2", ["total", "probability"]);
}

#[test]
fn a_tracker_is_traced_with_the_weights_that_it_stores() {
    assert_traced("run --preset tracker --criterion 24 --trials 2", ["votes", "waiting"]);
}

fn assert_traced(run: &str, own_signals: [&str; 2]) {
    let sandbox = Sandbox::with(&[]);
    for (engine, shows_the_inside) in [("", true), ("--engine model", false)] {
        assert_eq!(sandbox.json(&format!("{run} {engine} --vcd trace.vcd")), sandbox.json(run));
        for text in [sandbox.read("trace.vcd"), sandbox.read("trace.gtkw")] {
            assert!(text.contains("reply_valid"));
            for signal in own_signals.into_iter().chain(["stored_index", "new_weight"]) {
                assert_eq!(text.contains(signal), shows_the_inside, "{signal}");
            }
        }
    }
}

#[test]
fn float_has_nothing_to_trace() {
    let sandbox = Sandbox::with(&[]);
    sandbox.refuse("run --engine float --vcd trace.vcd", &["float", "rtl"]);
    assert!(!sandbox.path("trace.vcd").exists());
}

#[test]
fn a_trace_needs_a_place_of_its_own() {
    let sandbox = Sandbox::with(&[("log", LOG)]);
    sandbox.refuse("run --vcd absent/trace.vcd", &["absent/trace.vcd", "can write to"]);
    sandbox.refuse("run --vcd trace.gtkw", &["trace.gtkw", ".vcd"]);
    sandbox.refuse("replay log --vcd both --actions ./both", &["--vcd and --actions"]);
}

#[test]
fn the_log_is_never_overwritten() {
    let sandbox = Sandbox::with(&[("log.gtkw", LOG)]);
    fs::hard_link(sandbox.path("log.gtkw"), sandbox.path("link")).unwrap();
    for trace in ["./log.gtkw", "link", "log.vcd"] {
        sandbox.refuse(&format!("replay log.gtkw --vcd {trace}"), &["the log itself"]);
        let log = File::open(sandbox.path("log.gtkw")).unwrap();
        let mut redirected = sandbox.sbfa(&format!("replay - --vcd {trace}"));
        assert_fails(redirected.stdin(log), 2, &["the log itself"]);
    }
    assert_eq!(sandbox.read("log.gtkw"), LOG);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_fails_the_run_and_a_failed_run_keeps_its_trace() {
    // More actions than a buffer holds, so that the replay fails part of the way through.
    let sandbox = Sandbox::with(&[("log", "0\n1\n5000\n")]);
    let replay = "replay log --periods 1 --rule pcr-ms --tick 1s --engine model --actions /dev/full \
                  --vcd t.vcd";
    assert_fails(&mut sandbox.sbfa(replay), 1, &["No space"]);
    assert!(sandbox.read("t.vcd").lines().last().unwrap().starts_with('#'));
    assert!(sandbox.read("t.gtkw").contains("t.vcd"));

    std::os::unix::fs::symlink("/dev/full", sandbox.path("full.vcd")).unwrap();
    assert_fails(&mut sandbox.sbfa("run --trials 5 --vcd full.vcd"), 1, &["full.vcd", "No space"]);
}
