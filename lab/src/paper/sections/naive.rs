//! The naive regime: Table 3 and its learning curves.

use super::{Document, mean_and_deviation, metrics};
use crate::paper::{NAIVE_STRIDES, Results, condition::Condition};
use crate::plots::{pool, trial_axis};
use crate::report::{Axis, Cell, Chart, Figure, Line, Table};

/// Few enough that the noise of single trials does not hide one curve behind another.
const POINTS: usize = 40;

pub(super) fn write(report: &mut Document, results: &Results) {
    let setup = &results.naive[0].setup;
    let [sparse, middle, dense] = NAIVE_STRIDES;
    report.page.heading("The naive regime");
    report.page.paragraph(format!(
        "T is now a prime and the periods stop at 0.99 T, so no oscillator is the answer. They \
         start from 0, which never beats, in strides of {sparse}, {middle} or {dense}. The rule is \
         PCR-MS with α = {} and β = {}, the task is decaying, and a run has {} trials.",
        setup.config.alpha,
        setup.config.beta,
        setup.trials(),
    ));
    report.table(
        "table-3",
        "Table 3.",
        "Three criteria at three densities, with N oscillators.",
        &metrics::table(&results.naive, ["T", "N"], |setup| {
            [setup.criterion().to_string(), setup.config.periods.len().to_string()]
        }),
        &metrics::data(&results.naive),
    );
    report.figure(
        "naive",
        "Figure B.",
        format!(
            "The mean delays behind Table 3 on the float engine, pooled over {} trials at a time. \
             The CSV file has each trial on both engines.",
            setup.trials() / POINTS
        ),
        &Figure::new(results.naive_by_criterion().count(), results.naive_by_criterion().map(chart)),
        &data(&results.naive),
    );
}

fn chart(densities: &[Condition]) -> Chart {
    let criterion = densities[0].setup.criterion();
    let lines =
        densities.iter().zip(NAIVE_STRIDES).zip(2..).map(|((condition, stride), colour)| {
            let pooled = pool(&condition.float.summary.trials, |metrics| metrics.delay, POINTS);
            let points = pooled
                .into_iter()
                .filter_map(|(trial, delay)| Some((trial, delay.mean()? / f64::from(criterion))));
            Line::new(format!("stride {stride}"), colour, points)
        });
    let y = Axis::logarithmic("Delay / T").including(0.001).including(1.0);
    Chart::new(format!("T = {criterion}"), trial_axis(), y, lines)
}

fn data(conditions: &[Condition]) -> Table {
    let labels = ["criterion", "oscillators", "engine", "trial"];
    let mut table = Table::new([labels, ["delay", "delay_sd", "actions", "actions_sd"]].concat());
    for condition @ Condition { setup, .. } in conditions {
        for (engine, outcome) in condition.outcomes() {
            for (metrics, trial) in outcome.summary.trials.iter().zip(1..) {
                let labels = [
                    Cell::number(setup.criterion()),
                    Cell::number(setup.config.periods.len()),
                    engine.name().into(),
                    Cell::number(trial),
                ];
                let values = [&metrics.delay, &metrics.actions].map(mean_and_deviation);
                table.push(labels.into_iter().chain(values.into_iter().flatten()));
            }
        }
    }
    table
}
