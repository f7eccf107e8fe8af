//! Replays a folder of real logs, and prints the tracker's gains beside its rivals' and the periods
//! that it reports: `cargo run --release -p sbfa-lab --example traces -- FOLDER`.
//!
//! `FOLDER/INDEX.tsv` has a row for each `NAME.csv`, with the columns `name`, `tick_s` and
//! `true_period_s`.

use std::collections::HashMap;
use std::{env, error::Error, fs::File, path::Path};

use sbfa_lab::{Answer, EventLog, Findings, Rhythm, Rival, Score, Timeline, replay};
use sbfa_model::{Automaton, Config, Driver, Reference};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const POLICIES: [&str; 7] =
    ["Model", "Model, ages", "Float", "Float, ages", "Nutch", "Phase lock", "PCR-MS"];

struct Trace {
    name: String,
    true_period: String,
    /// One for each of the [`POLICIES`].
    scores: Vec<Score>,
    findings: Findings,
}

fn main() -> Result<()> {
    let folder = env::args_os().nth(1).ok_or("name the folder that holds INDEX.tsv")?;
    let folder = Path::new(&folder);
    let mut index =
        csv::ReaderBuilder::new().delimiter(b'\t').from_path(folder.join("INDEX.tsv"))?;
    let traces: Vec<_> =
        index.deserialize().map(|row| measure(folder, &row?)).collect::<Result<_>>()?;
    print_gains(&traces);
    println!();
    print_periods(&traces);
    Ok(())
}

fn measure(folder: &Path, row: &HashMap<String, String>) -> Result<Trace> {
    let cell = |column: &str| row.get(column).ok_or(format!("INDEX.tsv has no column {column}"));
    let (name, tick) = (cell("name")?.clone(), cell("tick_s")?.parse()?);
    let log = EventLog::read(File::open(folder.join(format!("{name}.csv")))?)?;
    let timeline = Timeline::new(&log, tick)?;

    let config = Config::preset("tracker")?;
    let engines: [&mut dyn Automaton; 2] =
        [&mut Driver::model(&config.design()?), &mut Reference::new(&config)];
    let mut scores = Vec::new();
    for engine in engines {
        for answer in [Answer::HitOrMiss, Answer::Age] {
            scores.push(replay(engine, config.seed, timeline.events(), answer, |_, _| Ok(()))?);
        }
    }
    let rivals = Rival::score_all(timeline.events());
    for (rival, score) in &rivals {
        scores.push(score.ok_or(format!("{} stopped acting on {name}", rival.name()))?);
    }
    let rhythm = Rhythm::find(log.times_without_strays(), tick);
    let findings = Findings { tick, score: scores[0], rivals, rhythm };
    Ok(Trace { name, true_period: cell("true_period_s")?.clone(), scores, findings })
}

fn print_gains(traces: &[Trace]) {
    println!("| Gain (polls per event) | Tick | {} |", POLICIES.join(" | "));
    println!("|---|{}", "--:|".repeat(1 + POLICIES.len()));
    let row = |name: &str, tick: &str, cell: &dyn Fn(usize) -> String| {
        let cells: Vec<_> = (0..POLICIES.len()).map(cell).collect();
        println!("| {name} | {tick} | {} |", cells.join(" | "));
    };
    for Trace { name, scores, findings, .. } in traces {
        row(name, &findings.tick.to_string(), &|policy| {
            format!("{:.2} ({:.1})", scores[policy].gain(), scores[policy].polls_per_event())
        });
    }
    let scores = |policy: usize| traces.iter().map(move |trace| trace.scores[policy]);
    let mean =
        |policy, of: fn(Score) -> f64| scores(policy).map(of).sum::<f64>() / traces.len() as f64;
    row("Geometric mean gain", "", &|policy| {
        format!("{:.2}", mean(policy, |it| it.gain().ln()).exp())
    });
    row("Lowest gain", "", &|policy| {
        format!("{:.2}", scores(policy).map(|it| it.gain()).fold(f64::INFINITY, f64::min))
    });
    row("Mean polls per event", "", &|policy| {
        format!("{:.2}", mean(policy, |it| it.polls_per_event()))
    });
}

fn print_periods(traces: &[Trace]) {
    println!("| Log | True period (s) | Reported (s) | Error | Also reported |");
    println!("|---|--:|--:|--:|---|");
    for Trace { name, true_period, findings, .. } in traces {
        let period = findings.rhythm.period.map(|period| period.seconds);
        let reported = period.map_or("no rhythm".into(), |seconds| (seconds as f32).to_string());
        let error = period.zip(true_period.parse::<f64>().ok());
        let error = error.map_or(String::new(), |(ours, truth)| {
            format!("{:.2}%", 100.0 * (ours / truth - 1.0).abs())
        });
        let facts =
            findings.facts().into_iter().skip_while(|&(label, _)| label != "period").skip(1);
        let more: Vec<_> = facts.map(|(label, text)| format!("{label}: {text}")).collect();
        let truth = true_period.replace('|', " or ");
        println!("| {name} | {truth} | {reported} | {error} | {} |", more.join("; "));
    }
}
