//! The toy regime: Figure 1, the weights and Table 2.

use super::{Document, mean_and_deviation, metrics};
use crate::paper::{Results, condition::Condition, printed};
use crate::plots;
use crate::report::{Cell, Figure, Table};

pub(super) fn write(report: &mut Document, results: &Results) {
    let showcase @ Condition { setup, .. } = results.showcase();
    let config = &setup.config;
    report.page.heading("The toy regime");
    report.page.paragraph(format!(
        "The periods are {}, so one oscillator beats just when the reward appears, at T = {}. The \
         rates are α = {} and β = {}, and a run has {} trials.",
        config.periods.iter().map(u16::to_string).collect::<Vec<_>>().join(", "),
        setup.criterion(),
        config.alpha,
        config.beta,
        setup.trials(),
    ));
    write_curves(report, showcase);
    write_weights(report, showcase);
    report.table(
        "table-2",
        "Table 2.",
        "Four rules on four tasks. Where every hit is worth 1, a rule's MA and MS forms are the \
         same. No oscillator beats in the window except on its first step, so a windowed hit is \
         never late; the latency is then the earliest possible, and the rules differ in reward.",
        &metrics::table(&results.toy, ["Task", "Rule"], |setup| {
            [setup.task().to_string(), printed(setup.config.rule)]
        }),
        &metrics::data(&results.toy),
    );
}

fn write_curves(report: &mut Document, condition: &Condition) {
    let criterion = condition.setup.criterion();
    let curves: Vec<_> =
        condition.outcomes().map(|(engine, outcome)| (engine.name(), &outcome.summary)).collect();
    let header =
        ["engine", "trial", "reward", "reward_sd", "actions", "actions_sd", "delay", "delay_sd"];
    let mut data = Table::new(header);
    for &(engine, summary) in &curves {
        for (metrics, trial) in summary.trials.iter().zip(1..) {
            let samples = [&metrics.reward, &metrics.actions, &metrics.delay];
            let values = samples.into_iter().flat_map(mean_and_deviation);
            data.push([engine.into(), Cell::number(trial)].into_iter().chain(values));
        }
    }
    report.figure(
        "figure-1",
        "Figure 1.",
        "PCR-MS on the decaying task. Lines are means, and bands reach one standard deviation to \
         each side, as far as values are possible.",
        &Figure::new(2, [plots::reward(&curves), plots::actions(&curves, criterion)]),
        &data,
    );
}

fn write_weights(report: &mut Document, condition: &Condition) {
    let (periods, survey) = (&condition.setup.config.periods, &condition.setup.survey);
    let mut data = Table::new(["engine", "trial", "period", "weight", "weight_sd"]);
    for (engine, outcome) in condition.outcomes() {
        for (trial, weights) in survey.checkpoints().iter().zip(&outcome.summary.history) {
            for (period, weight) in periods.iter().zip(weights) {
                let labels = [engine.name().into(), Cell::number(trial), Cell::number(period)];
                data.push(labels.into_iter().chain(mean_and_deviation(weight)));
            }
        }
    }
    let charts = condition
        .outcomes()
        .map(|(engine, outcome)| plots::weights(engine.name(), periods, survey, &outcome.summary));
    let caption = "The weights of Figure 1's runs after each trial.";
    report.figure("weights", "Figure A.", caption, &Figure::new(2, charts), &data);
}
