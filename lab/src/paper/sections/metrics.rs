//! The metrics of each condition, as Tables 2 and 3 give them.

use std::{iter, mem};

use super::Document;
use crate::Estimate;
use crate::paper::condition::{Condition, Outcome, Setup};
use crate::paper::{Engine, Results};
use crate::report::{Cell, Table, Tone};

/// Something measured of an outcome, given T.
type Metric = fn(&Outcome, f64) -> Option<Estimate>;

/// A metric's heading on the page, if it is shown there, and its name in CSV.
type Column = (Option<&'static str>, &'static str, Metric);

const COLUMNS: [Column; 12] = [
    (Some("Peak delay/T"), "peak_delay_over_t", |it, t| Some(it.learning.peak_delay / t)),
    (Some("Stability/T"), "stability_over_t", |it, t| Some(it.learning.stability / t)),
    (Some("Latency (trials)"), "latency_trials", |it, _| Some(it.learning.latency_trials)),
    (None, "latency_steps", |it, _| Some(it.learning.latency_steps)),
    (Some("Actions per run"), "actions_per_run", |it, _| Some(it.learning.actions)),
    (Some("Delay energy"), "delay_energy", |it, _| Some(it.learning.delay_energy)),
    (Some("Latency energy (10⁶)"), "latency_energy_millions", |it, _| {
        Some(it.learning.latency_energy / 1e6)
    }),
    (Some("Late reward"), "late_reward", |it, _| it.summary.settled.reward.estimate()),
    (Some("Drift"), "drift", |it, _| it.per_run.drift.estimate()),
    (None, "late_delay_over_t", |it, t| Some(it.summary.settled.delay.estimate()? / t)),
    (None, "late_actions", |it, _| it.summary.settled.actions.estimate()),
    (None, "effective_oscillators", |it, _| it.per_run.effective_oscillators.estimate()),
];

/// A row for each condition and engine, rounded, led by the condition's `label`.
pub(super) fn table(
    conditions: &[Condition],
    headings: [&str; 2],
    label: fn(&Setup) -> [String; 2],
) -> Table {
    let shown = COLUMNS.iter().filter_map(|&(heading, _, metric)| Some((heading?, metric)));
    let rounded: Vec<_> = shown.clone().map(|(_, it)| (it, decimals(conditions, it))).collect();
    let metrics = shown.map(|(heading, _)| heading).chain(["Convergence"]);
    let mut table = Table::new(headings.into_iter().chain(["Engine"]).chain(metrics));
    for condition in conditions {
        let mut labels = label(&condition.setup);
        let criterion = condition.setup.criterion().into();
        for engine in Engine::ALL {
            // Only the first row of a group is labelled.
            let mut row = Vec::from(mem::take(&mut labels).map(Cell::name));
            row.push(engine.name().into());
            match condition.outcome(engine) {
                Ok(outcome) => {
                    row.extend(rounded.iter().map(|&(metric, decimals)| {
                        let estimate = metric(outcome, criterion);
                        Cell::optional(estimate.map(|estimate| format!("{estimate:.decimals$}")))
                    }));
                    row.push(Cell::name(outcome.learning.convergence));
                }
                Err(reason) => row.push(Cell::toned(format!("Not run: {reason}."), Tone::Muted)),
            }
            table.push(row);
        }
        table.end_group();
    }
    table
}

/// One precision for a whole column, so that it lines up: the one that its median error calls for.
fn decimals(conditions: &[Condition], metric: Metric) -> usize {
    let estimates =
        conditions.iter().filter_map(|it| metric(&it.float, it.setup.criterion().into()));
    let mut each: Vec<_> = estimates.filter(|it| it.error > 0.0).map(Estimate::decimals).collect();
    each.sort_unstable();
    each.get(each.len() / 2).copied().unwrap_or_default()
}

/// Every metric unrounded, each followed by its standard error.
pub(super) fn data(conditions: &[Condition]) -> Table {
    let labels = ["task", "rule", "criterion", "oscillators", "engine", "convergence", "not_run"];
    let metrics = COLUMNS.iter().flat_map(|(_, name, _)| [name.to_string(), format!("{name}_se")]);
    let mut table = Table::new(labels.map(String::from).into_iter().chain(metrics));
    for condition @ Condition { setup, .. } in conditions {
        for engine in Engine::ALL {
            let mut row = vec![
                Cell::name(setup.task()),
                Cell::name(setup.config.rule),
                Cell::number(setup.criterion()),
                Cell::number(setup.config.periods.len()),
                engine.name().into(),
            ];
            match condition.outcome(engine) {
                Ok(outcome) => {
                    row.extend([Cell::name(outcome.learning.convergence), Cell::default()]);
                    row.extend(COLUMNS.iter().flat_map(|(_, _, value)| {
                        let estimate = value(outcome, setup.criterion().into());
                        [estimate.map(|it| it.value), estimate.map(|it| it.error)]
                            .map(Cell::optional)
                    }));
                }
                Err(reason) => row.extend([Cell::default(), reason.to_string().into()]),
            }
            table.push(row);
        }
    }
    table
}

/// Says where the engines differ by more than chance.
pub(super) fn write_agreement(report: &mut Document, results: &Results) {
    let (mut compared, mut differences) = (0, Vec::new());
    for Condition { setup, float, model } in iter::chain(&results.toy, &results.naive) {
        let Ok(model) = model else { continue };
        let (criterion, oscillators) = (setup.criterion(), setup.config.periods.len());
        for (heading, _, value) in COLUMNS {
            let [float, model] = [float, model].map(|outcome| value(outcome, criterion.into()));
            let (Some(heading), Some(float), Some(model)) = (heading, float, model) else {
                continue;
            };
            compared += 1;
            if float.clearly_exceeds(model) || model.clearly_exceeds(float) {
                let (rule, task) = (setup.config.rule, setup.task());
                let name = format!("{rule}, {task}, T = {criterion}, N = {oscillators}");
                differences.push([
                    name.into(),
                    heading.into(),
                    Cell::number(float),
                    Cell::number(model),
                ]);
            }
        }
    }
    report.page.heading("The equations and the hardware");
    report.page.paragraph(format!(
        "Of the {compared} values that Tables 2 and 3 have from both engines, {} agree to within \
         sampling error.",
        compared - differences.len()
    ));
    if !differences.is_empty() {
        let mut table = Table::new(["Condition", "Metric", "float", "model"]);
        differences.into_iter().for_each(|row| table.push(row));
        report.page.table("Differences.", "The values that do not.", &table);
    }
}
