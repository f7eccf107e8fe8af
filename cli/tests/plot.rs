//! `sbfa run --plot`.

use crate::common::Sandbox;

#[test]
fn plotting_changes_no_result_and_the_engines_draw_the_same() {
    let (sandbox, run) = (Sandbox::with(&[]), "run --trials 8 --runs 2");
    assert_eq!(sandbox.json(&format!("{run} --plot model.svg")), sandbox.json(run));
    sandbox.succeed(&format!("{run} --engine rtl --plot rtl.svg"));
    let svg = sandbox.read("model.svg");
    assert_eq!(svg, sandbox.read("rtl.svg"));
    assert!(svg.starts_with("<svg"));
    assert!(["Reward", "Actions", "Delay", "period 24"].iter().all(|text| svg.contains(text)));
}

#[test]
fn a_long_run_of_a_large_bank_makes_a_small_page() {
    let sandbox = Sandbox::with(&[]);
    sandbox
        .succeed("run --engine float --periods 0..999 --criterion 30 --trials 50000 --plot a.html");
    let page = sandbox.read("a.html");
    assert!(page.contains("Periods 0..999") && page.contains("the 7 heaviest"));
    assert!(page.len() < 200_000, "{}", page.len());
}

#[test]
fn one_trial_with_no_hit_can_be_drawn() {
    let sandbox = Sandbox::with(&[]);
    sandbox.succeed("run --periods 7 --criterion 10 --task windowed --trials 1 --plot a.svg");
    let svg = sandbox.read("a.svg");
    assert!(svg.contains("period 7") && !svg.contains("NaN"));
}

#[test]
fn a_wrong_file_is_refused_before_the_work() {
    let (sandbox, endless) = (Sandbox::with(&[]), "run --runs 4000000000");
    sandbox.refuse(&format!("{endless} --plot missing/a.svg"), &["missing/a.svg", "cannot write"]);
    sandbox.refuse(&format!("{endless} --plot a.png"), &["a.png", ".svg or .html"]);
    sandbox.refuse(&format!("{endless} --plot a.svg --vcd a.svg"), &["a.svg", "trace"]);
    sandbox.refuse("run --plot a.svg --save a.svg", &["a.svg", "state"]);
}

#[test]
fn a_failed_run_leaves_the_old_plot() {
    let sandbox = Sandbox::with(&[("a.svg", "old")]);
    sandbox.refuse("run --periods 5 --plot a.svg", &["--criterion"]);
    assert_eq!(sandbox.read("a.svg"), "old");
}
