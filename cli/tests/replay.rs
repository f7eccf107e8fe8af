//! `sbfa replay`.

use std::fs::{self, File};

use serde_json::{Value, json};

use crate::common::{Sandbox, keys};

/// A hundred events, four minutes apart.
fn regular_log() -> String {
    (0..100).map(|event| format!("{}\n", 1_700_000_000 + event * 240)).collect()
}

/// What follows `label` on its line, with single spaces.
fn row(screen: &str, label: &str) -> String {
    let rest = screen.lines().find_map(|line| line.strip_prefix(label)).expect(screen);
    rest.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_lone_oscillator_gets_the_score_worked_out_on_paper() {
    // Events on ticks 1, 6 and 11 wait 3.5, 2.5 and 1.5 ticks; a timer's wait is 12 / 6 ticks.
    let sandbox = Sandbox::with(&[("log", "0\n10\n20\n")]);
    for engine in ["float", "model"] {
        let flags = format!("--tick 2s --periods 4 --engine {engine} --actions ticks");
        let expected = json!({
            "events": 3, "actions": 3, "tick_s": 2.0, "mean_delay_s": 5.0, "p95_delay_s": 7.0,
            "gain": 0.8, "period_s": null,
        });
        let result = sandbox.json(&format!("replay log {flags}"));
        keys(&expected)
            .iter()
            .for_each(|&key| assert_eq!(result.get(key), expected.get(key), "{key}"));
        assert_eq!(fs::read_to_string(sandbox.path("ticks")).unwrap(), "4\n8\n12\n");
    }
    let (screen, _) = sandbox.succeed("replay log --tick 2s --periods 4");
    assert_eq!(row(&screen, "this core"), "1.00 5s 7s 0.80");
    assert_eq!(row(&screen, "blind timer"), "1.00 4s 7.6s 1.00");
    assert_eq!(row(&screen, "period"), "no rhythm");
}

#[test]
fn a_chosen_tick_is_announced_and_can_be_typed_back() {
    let sandbox = Sandbox::with(&[("log", &regular_log())]);
    assert!(sandbox.succeed("replay log").1.contains("--tick 10s"));
    assert_eq!(sandbox.json("replay log"), sandbox.json("replay log --tick 10s"));
    assert!(sandbox.succeed("replay log --preset toy --tick 1s").1.contains("try --tick 10s"));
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
        ("log --tick 200ms", &["1200 ticks", "1024", "--tick 10s"]),
        ("log --actions ./log", &["the log itself"]),
        ("log --report ./log", &["the log itself"]),
        ("log --report absent/page.html", &["absent/page.html", "folder"]),
        ("log --report both --actions ./both", &["--actions and --report"]),
        ("log --report both --save ./both", &["both", "for the state"]),
        ("log --report t.gtkw --vcd t.vcd", &["--vcd and --report"]),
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

#[test]
fn one_screen_has_the_period_the_rivals_and_the_build() {
    let sandbox = Sandbox::with(&[("log", &regular_log())]);
    let (screen, _) = sandbox.succeed("replay log");
    assert!(
        screen.lines().count() <= 24 && screen.lines().all(|line| line.len() <= 80),
        "{screen}"
    );
    assert_eq!(row(&screen, "period"), "4m (24 ticks), confidence above 99.9%");
    assert_eq!(row(&screen, "  sbfa build"), "--standalone --tick 10s --out build");
    for rival in ["blind timer", "Nutch's schedule", "phase lock (ages)", "paper's PCR-MS"] {
        assert_eq!(row(&screen, rival).split(' ').count(), 4, "{screen}");
    }
    let (plain, aged) = (sandbox.json("replay log"), sandbox.json("replay log --age"));
    assert_eq!(plain["period_s"], 240.0);
    assert!(aged["gain"].as_f64() > plain["gain"].as_f64() && plain["gain"].as_f64() > Some(2.0));
}

#[test]
fn the_build_command_has_only_the_flags_needed() {
    let sandbox = Sandbox::with(&[("log", "0\n0.01\n0.02\n")]);
    for (flags, expected) in [
        ("--tick 2.5ms --price 1/256 --seed 9", Some("2.5ms")),
        ("--tick 1ms", Some("1ms --sample-after 500us")),
        ("--tick 2ms --price 0.015625 --max-sleep 9", Some("2ms --price 1/64 --max-sleep 9")),
        ("--tick 2ms --rule track --periods 1..99", Some("2ms --periods 1..99 --rule track")),
        ("--tick 2ms --preset toy --beta 0.3", Some("2ms --preset toy --beta 0.3")),
        ("--tick 1500500ns", None),
        ("--tick 2ms --periods 1..99 --rule ur-ms --engine float", None),
    ] {
        let expected =
            expected.map(|it| format!("sbfa build --standalone --tick {it} --out build"));
        assert_eq!(sandbox.json(&format!("replay log {flags}"))["build_command"], json!(expected));
    }
}

#[test]
fn a_stray_row_moves_neither_the_tick_nor_the_period() {
    let hourly: String = (0..20).map(|hour| format!("{}\n", 1_700_000_000 + hour * 3600)).collect();
    let (late, early) = (format!("{hourly}2015360000\n"), format!("1384640000\n{hourly}"));
    let sandbox = Sandbox::with(&[("clean", &hourly), ("late", &late), ("early", &early)]);
    for log in ["clean", "late", "early"] {
        let result = sandbox.json(&format!("replay {log}"));
        assert_eq!([&result["tick_s"], &result["period_s"]], [120.0, 3600.0], "{log}");
    }
}

#[test]
fn the_smallest_and_the_densest_logs_get_a_clear_answer() {
    let repeated = "0\n17\n95\n101\n160\n290\n301\n345\n500\n523\n610\n800\n".repeat(50);
    let dense: String = (0..500).map(|second| format!("{second}\n")).collect();
    let sandbox = Sandbox::with(&[("one", "5\n"), ("repeated", &repeated), ("dense", &dense)]);
    sandbox.refuse("replay one", &["at least 2"]);
    let result = sandbox.json("replay repeated");
    assert_eq!([&result["events"], &result["period_s"]], [&json!(12), &Value::Null]);
    let result = sandbox.json("replay dense --tick 1s");
    assert_eq!([&result["events"], &result["period_s"]], [500.0, 1.0]);
}

#[test]
#[cfg(unix)]
fn a_report_stands_alone_and_changes_no_result() {
    let sandbox = Sandbox::with(&[("<b>log", &regular_log()), ("two", "0\n1\n")]);
    for arguments in ["two", "<b>log --preset toy", "<b>log --engine float", "<b>log --age"] {
        let replay = format!("replay {arguments}");
        assert_eq!(sandbox.json(&format!("{replay} --report page.html")), sandbox.json(&replay));
    }
    let page = sandbox.read("page.html");
    assert!(page.contains("Replay of &lt;b&gt;log") && !page.contains("<b>log"));
    for title in ["Delay against polls", "Weights over time", "Events 1 to 12"] {
        assert!(page.contains(title), "{title}");
    }
    assert!(["<script", "src=", "href="].iter().all(|outside| !page.contains(outside)));
}

#[test]
fn a_long_log_has_a_small_report() {
    let log: String =
        (0..30_000).map(|event| format!("{}\n", event * 30 + event * event % 11)).collect();
    let sandbox = Sandbox::with(&[("log", &log)]);
    sandbox.succeed("replay log --report page.html");
    let page = sandbox.read("page.html");
    assert!(page.len() < 300_000 && page.contains("the first 10000 events"), "{}", page.len());
}
