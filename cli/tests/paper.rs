//! `sbfa paper`.

use std::collections::{BTreeMap, HashMap};
use std::fs;

use sbfa_model::{Config, Periods};

use crate::common::Sandbox;

/// Every file in a folder, by name.
fn files(sandbox: &Sandbox, folder: &str) -> BTreeMap<String, String> {
    let entries = fs::read_dir(sandbox.path(folder)).unwrap().map(Result::unwrap);
    let read = |entry: fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())
    };
    entries.map(read).collect()
}

fn rows(text: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn a_preview_is_complete_and_agrees_with_sbfa_run() {
    let sandbox = Sandbox::with(&[("notes.txt", "mine")]);
    let (verdicts, notes) = sandbox.succeed("paper --quick --seed 7 --out .");
    assert_eq!(notes, "");
    let files = files(&sandbox, ".");
    assert_eq!(files["notes.txt"], "mine");

    let report = &files["report.html"];
    assert_eq!(report.matches("role=\"img\"").count(), 5);
    assert!(!report.contains("src=") && !report.contains("NaN"));
    for link in report.split("href=\"").skip(1) {
        assert!(files.contains_key(link.split('"').next().unwrap()), "{link:.40}");
    }

    let claims = rows(&files["claims.csv"]);
    let last_table = report.rsplit("<table>").next().unwrap();
    for claim in &claims {
        assert!(last_table.contains(&claim["claim"]), "{claim:?}");
        assert!(verdicts.contains(&format!("{:14}  {}", claim["float"], claim["claim"])));
        assert_ne!(claim["float"], "not tested");
    }
    let verdict = |words| &claims.iter().find(|it| it["claim"].contains(words)).unwrap()["float"];
    assert_eq!(verdict("Actions get fewer"), "reproduced");
    assert_eq!(verdict("2 to 4% more actions"), "not reproduced");

    assert_eq!(rows(&files["table-2.csv"]).len(), 4 * 4 * 2);
    assert_rows_have_the_model_where_a_core_fits(&rows(&files["table-3.csv"]));

    let figure = rows(&files["figure-1.csv"]);
    for engine in ["float", "model"] {
        let run = sandbox.json(&format!("run --runs 20 --seed 7 --engine {engine}"));
        let row = figure.iter().find(|row| row["engine"] == engine && row["trial"] == "5").unwrap();
        assert_eq!(row["actions"].parse().ok(), run["trials"][4]["actions"].as_f64());
    }
}

fn assert_rows_have_the_model_where_a_core_fits(table: &[HashMap<String, String>]) {
    assert_eq!(table.len(), 3 * 3 * 2);
    for (engines, stride) in table.chunks(2).zip([10, 2, 1].into_iter().cycle()) {
        let [float, model] = engines else { unreachable!() };
        let longest = (0.99 * float["criterion"].parse::<f64>().unwrap()) as u16;
        let config = Config::new(Periods::new((0..=longest).step_by(stride)).unwrap());
        assert_eq!(float["oscillators"], config.periods.len().to_string());
        assert_ne!(float["peak_delay_over_t"], "");
        let reason = config.design().err().map(|reason| reason.to_string());
        assert_eq!(model["peak_delay_over_t"].is_empty(), reason.is_some());
        assert_eq!(model["not_run"], reason.unwrap_or_default());
    }
}

#[test]
fn only_the_timings_depend_on_the_threads() {
    let sandbox = Sandbox::with(&[]);
    let [one, three] = ["1", "3"].map(|threads| {
        let mut command = sandbox.sbfa(&format!("paper --quick --runs 3 --out {threads}"));
        assert!(command.env("RAYON_NUM_THREADS", threads).output().unwrap().status.success());
        files(&sandbox, threads)
    });
    assert!(one.keys().eq(three.keys()));
    let differing: Vec<_> = one.keys().filter(|&name| one[name] != three[name]).collect();
    assert_eq!(differing, ["timings.csv", "timings.html", "timings.svg"]);
    // Three runs are too few to judge by.
    assert_eq!(rows(&one["claims.csv"])[0]["float"], "undecided");
}

#[test]
fn mistakes_are_refused_before_the_work() {
    let sandbox = Sandbox::with(&[("file", "")]);
    sandbox.refuse("paper --runs 10000 --out file", &["file", "name a folder"]);
    sandbox.refuse("paper --runs 10000 --out file/below", &["file/below", "name a folder"]);
    sandbox.refuse("paper --runs 1 --out a", &["--runs", "2..=10000"]);
    sandbox.refuse("paper --seed -1 --out a", &["--seed", "-1"]);
    assert!(!sandbox.path("a").exists());
}
