//! The tracker on the sources that suit it least, for `docs/tracking.md`.

use anyhow::Result;
use sbfa_lab::{Answer, Score, replay};
use sbfa_model::Driver;

use crate::logs::poisson;
use crate::presets::preset;
use crate::table;

const EVENTS: usize = 1000;

pub fn measure() -> Result<()> {
    let columns = ["Source, in ticks", "Gain", "With ages", "Polls per event", "Mean delay"];
    table::begin("Weak spots", &columns);
    for gap in [15.0, 30.0, 60.0] {
        let logs = (0..20).map(|seed| ticks(poisson(gap, seed)));
        row(&format!("Poisson, mean gap {gap}"), &Vec::from_iter(logs))?;
    }
    let two = (0..).filter(|tick| tick % 60 == 0 || tick % 97 == 0);
    row("Periods 60 and 97", &[ticks(two.map(f64::from))])?;
    for period in [100.3, 400.3, 800.3] {
        row(&format!("Period {period}"), &[ticks((0..).map(|event| period * f64::from(event)))])?;
    }
    let week = (0..).filter(|tick| [0, 8, 16].contains(&(tick % 28)));
    row("Gaps 8, 8 and 12", &[ticks(week.map(f64::from))])
}

fn ticks(times: impl Iterator<Item = f64>) -> Vec<u64> {
    let mut ticks = Vec::from_iter(times.take(EVENTS).map(|time| time.round() as u64 + 1));
    ticks.dedup();
    ticks
}

/// Prints the means over `logs`.
fn row(name: &str, logs: &[Vec<u64>]) -> Result<()> {
    let mut tracker = Driver::model(&preset("tracker")?);
    let mut scores = |answer| -> Result<Vec<Score>> {
        logs.iter().map(|log| Ok(replay(&mut tracker, 1, log, answer, |_, _| Ok(()))?)).collect()
    };
    let (plain, aged) = (scores(Answer::HitOrMiss)?, scores(Answer::Age)?);
    let mean = |scores: &[Score], of: fn(&Score) -> f64| {
        format!("{:.2}", scores.iter().map(of).sum::<f64>() / scores.len() as f64)
    };
    table::row([
        name.into(),
        mean(&plain, |it| it.gain()),
        mean(&aged, |it| it.gain()),
        mean(&plain, |it| it.polls_per_event()),
        mean(&plain, |it| it.mean_delay),
    ]);
    Ok(())
}
