//! `sbfa run`, and the flags that describe a core.

use std::io;

use serde_json::json;

use crate::common::{Sandbox, keys};

#[test]
fn the_toy_core_learns_its_criterion_on_both_engines() {
    for (engine, counts_clocks) in [("float", false), ("model", true)] {
        let result = Sandbox::with(&[]).json(&format!("run --runs 20 --engine {engine}"));
        assert_eq!(keys(&result), ["clocks", "periods", "steps", "trials", "weights"]);
        assert_eq!(keys(&result["trials"][199]), ["actions", "delay", "reward"]);
        assert_eq!(result["periods"], json!([3, 6, 12, 24, 36, 48]));
        let weights: Vec<f64> = serde_json::from_value(result["weights"].clone()).unwrap();
        assert!(weights[3] > 0.7 && (weights.iter().sum::<f64>() - 1.0).abs() < 1e-12);
        assert!(result["steps"].as_u64().unwrap() >= 20 * 200 * 24);
        assert_eq!(result["clocks"].as_u64() > result["steps"].as_u64(), counts_clocks);
    }
}

#[test]
fn the_report_lists_the_heaviest_period_first() {
    let (report, notes) = Sandbox::with(&[]).succeed("run");
    let mut weights = report.lines().skip_while(|line| !line.starts_with("Final weights"));
    assert_eq!(weights.nth(1).unwrap().split_whitespace().next(), Some("24"), "{report}");
    assert_eq!(notes, "");
}

#[test]
fn a_trial_with_no_hit_has_no_delay() {
    let result = Sandbox::with(&[]).json("run --periods 7 --criterion 10 --task windowed");
    assert_eq!(result["trials"][0], json!({"delay": null, "actions": 1.0, "reward": 0.0}));
}

#[test]
fn equal_descriptions_give_equal_results() {
    let sandbox = Sandbox::with(&[
        ("list.toml", "periods = [2, 5]\nrule = 'ur-ma'\nalpha = 0.25\nseed = 3\ncriterion = 10"),
        ("text.toml", "preset = 'toy'\nbeta = '1/4'\ncore = 'parallel'\nperiod_bits = 6"),
    ]);
    for (one, other) in [
        ("", "--preset toy"),
        ("", "--periods 3,6,12,24,36,48 --alpha 1/32 --beta 1/64 --criterion 24"),
        ("--config list.toml", "--periods 2,5 --rule ur-ma --alpha 1/4 --seed 3 --criterion 10"),
        ("--config text.toml", "--beta 0.25"),
        (
            "--config text.toml --beta 1/2 --periods 8,600",
            "--preset toy --beta 1/2 --periods 8,600",
        ),
        ("--preset parallel-32 --periods 5,900 --criterion 9", "--periods 5,900 --criterion 9"),
    ] {
        assert_eq!(sandbox.json(&format!("run {one}")), sandbox.json(&format!("run {other}")));
    }
}

#[test]
fn every_setting_matters() {
    let sandbox = Sandbox::with(&[]);
    for flag in ["--seed 2", "--rule ur-ms", "--alpha 1", "--beta 0", "--criterion 12", "--runs 2"]
    {
        assert_ne!(sandbox.json(&format!("run {flag}")), sandbox.json("run"), "{flag}");
    }
}

#[test]
fn float_takes_more_periods_than_hardware() {
    let (sandbox, wide) = (Sandbox::with(&[]), "run --periods 0..14000 --criterion 113");
    sandbox.refuse(wide, &["14001", "13312", "--periods 0..14000:2", "float"]);
    assert_eq!(sandbox.json(&format!("{wide} --engine float"))["periods"][14_000], 14_000);
}

#[test]
fn mistakes_name_the_value_and_the_fix() {
    let sandbox = Sandbox::with(&[
        ("typo.toml", "alhpa = 0.5"),
        ("rate.toml", "seed = 1\nbeta = -0.5"),
        ("zero.toml", "criterion = 0"),
    ]);
    for (flags, words) in [
        ("--periods 3,,6", &["3,,6", "empty"][..]),
        ("--periods=", &["empty", "3,6,12"]),
        ("--periods 3,6,3", &["period 3 is repeated"]),
        ("--periods 70000", &["70000", "65535"]),
        ("--periods 3,6", &["--criterion"]),
        ("--period-bits 4", &["48", "6 bits"]),
        ("--alpha 1.5", &["1.5", "0 to 1"]),
        ("--beta -1/8", &["-1/8", "0 to 1"]),
        ("--criterion 0", &["'0'", "1..=65535"]),
        ("--criterion 65536", &["65536", "1..=65535"]),
        ("--trials 0", &["--trials", "1..="]),
        ("--runs 0", &["--runs", "1..="]),
        ("--task easy", &["easy", "non-resetting"]),
        ("--preset tiny", &["tiny", "parallel-32"]),
        ("--preset toy --config zero.toml", &["--preset", "--config"]),
        ("--config absent.toml", &["absent.toml"]),
        ("--config typo.toml", &["typo.toml", "alhpa", "alpha"]),
        ("--config rate.toml", &["line 2", "-0.5", "0 to 1"]),
        ("--config zero.toml", &["criterion 0", "1 to 65535"]),
    ] {
        sandbox.refuse(&format!("run {flags}"), words);
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    for arguments in ["run", "run --trials 5000 --json"] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let output = Sandbox::with(&[]).sbfa(arguments).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}
