//! The flags that choose and describe a tracker, and its saved state.

use sbfa_model::{Rule, Snapshot};

use crate::common::Sandbox;

const LOG: &str = "0\n60\n120\n180\n";

#[test]
fn replay_tracks_unless_the_flags_call_for_another_rule() {
    let sandbox = Sandbox::with(&[("log", LOG), ("short.toml", "periods = '1..200'")]);
    for (flags, rule, oscillators) in [
        ("", Rule::Track, 1024),
        ("--price 1/64", Rule::Track, 1024),
        ("--periods 1..200", Rule::Track, 200),
        ("--config short.toml", Rule::Track, 200),
        ("--preset toy --core tracker --periods 1..48", Rule::Track, 48),
        ("--periods 0..200", Rule::PcrMs, 201),
        ("--periods 1..200 --rule pcr-ma", Rule::PcrMa, 200),
        ("--config short.toml --core sieve", Rule::PcrMs, 200),
        ("--preset toy --periods 1..48", Rule::PcrMs, 48),
        ("--rule ur-ma", Rule::UrMa, 6),
        ("--core parallel", Rule::PcrMs, 6),
    ] {
        sandbox.succeed(&format!("replay log --tick 5s {flags} --save state"));
        let saved = Snapshot::from_bytes(&sandbox.bytes("state")).unwrap().config().unwrap();
        assert_eq!((saved.rule, saved.periods.len()), (rule, oscillators), "{flags}");
    }
}

#[test]
fn only_a_stand_alone_build_tracks_unasked() {
    // A setting of the other rule is refused before any tool runs, with the rule's name.
    let sandbox = Sandbox::with(&[]);
    let standalone = "build --standalone --tick 1s --out out --periods 1..200";
    sandbox.refuse(&format!("{standalone} --alpha 1/4"), &["the rule track has no --alpha"]);
    sandbox.refuse("build --out out --periods 1..200 --price 1/4", &["the rule pcr-ms has no"]);
}

#[test]
fn what_a_tracker_cannot_hold_is_refused_with_a_fix_that_works() {
    let sandbox = Sandbox::with(&[]);
    for (flags, cause, fix) in [
        ("--rule track --periods 0..99", "periods 1..N", "--periods 1..99"),
        ("--core tracker --periods 1..2000", "1024", "--periods 1..1024"),
        ("--preset toy --rule track", "periods 1..N", "--periods 1..48"),
    ] {
        sandbox.refuse(&format!("build {flags} --out out"), &[cause, fix]);
        sandbox.succeed(&format!("run --rule track {fix} --criterion 24 --trials 2"));
    }
    for (flags, words) in [
        ("--preset tracker --core sieve", &["sieve", "track", "leave out --core"][..]),
        ("--core tracker --rule pcr-ms", &["tracker", "pcr-ms", "leave out --core"]),
        ("--price 1/64", &["pcr-ms", "--price", "--preset tracker"]),
        ("--preset naive-113 --min-sleep 2", &["--min-sleep", "--preset tracker"]),
        ("--rule ur-ma --max-sleep 9", &["ur-ma", "--max-sleep", "--preset tracker"]),
        ("--rule track --alpha 1/4", &["--alpha", "--price"]),
        ("--rule track --beta 1/4", &["--beta", "--price"]),
        ("--rule track --weight-bits 8", &["8-bit", "16"]),
        ("--rule track --price 0", &["cannot be 0", "1/60000 to 1"]),
        ("--rule track --price 2", &["'2'", "0 to 1"]),
        ("--rule track --min-sleep 0", &["from 0", "1 or more"]),
        ("--rule track --min-sleep 9 --max-sleep 8", &["from 9 to 8", "no lower"]),
        ("--rule track --max-sleep 65536", &["65536", "65535"]),
    ] {
        sandbox.refuse(&format!("build {flags} --out out"), words);
    }
    assert!(!sandbox.path("out").exists());
    for flags in ["--price 1/60000", "--price 1", "--min-sleep 9 --max-sleep 9"] {
        sandbox.succeed(&format!("run --preset tracker {flags} --criterion 24 --trials 2"));
    }
}

#[test]
fn a_tracker_learns_a_criterion_on_both_engines() {
    for engine in ["float", "model"] {
        let run = format!("run --preset tracker --criterion 113 --engine {engine}");
        let result = Sandbox::with(&[]).json(&run);
        assert!(result["weights"][112].as_f64().unwrap() > 0.5, "{engine}");
        assert_eq!(result["trials"][199]["delay"], 0.0, "{engine}");
    }
}

#[test]
fn two_halves_equal_the_whole() {
    let sandbox = Sandbox::with(&[]);
    let run = |flags: &str| {
        let result = sandbox.json(&format!("run --criterion 113 {flags}"));
        result["trials"].as_array().unwrap().clone()
    };
    let core = "--preset tracker --price 1/64 --min-sleep 2 --max-sleep 300";
    let whole = run(&format!("{core} --trials 40 --save whole"));
    // The first hits are late, which leaves the oscillators past step 0.
    for first in [1, 2, 5, 20] {
        let early = run(&format!("{core} --trials {first} --save halves"));
        let late = run(&format!("--trials {} --load halves --save halves", 40 - first));
        assert_eq!([early, late].concat(), whole, "after {first}");
        assert!(sandbox.bytes("halves") == sandbox.bytes("whole"), "after {first}");
    }
}

#[test]
fn a_setting_overrides_the_saved_one_but_a_rule_of_another_core_is_refused() {
    let sandbox = Sandbox::with(&[]);
    sandbox.succeed("run --preset tracker --price 1/64 --min-sleep 2 --criterion 24 --save state");
    sandbox.succeed("run --load state --max-sleep 9 --criterion 24 --save state");
    let saved = Snapshot::from_bytes(&sandbox.bytes("state")).unwrap().config().unwrap();
    assert_eq!(saved.thrift.words(), [96, 2, 9]);

    sandbox.refuse("run --load state --min-sleep 10", &["from 10 to 9"]);
    sandbox.refuse("run --load state --rule pcr-ms", &["track", "pcr-ms", "the file"]);
    sandbox.succeed("run --save toy");
    sandbox.refuse("run --load toy --rule track", &["track", "pcr-ms", "the file"]);
}
