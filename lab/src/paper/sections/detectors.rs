//! Figure 2.

use maud::html;
use sbfa_model::Rule;

use super::{Document, mean_and_deviation};
use crate::paper::{Results, comparison::Comparison, course::Course};
use crate::plots::trial_axis;
use crate::report::{Axis, Cell, Chart, Figure, Line, Table};
use crate::{Sample, Task};

/// The automaton on one engine, or a detector, in one task.
struct Entrant<'a> {
    name: String,
    delay: &'a Course,
    actions: &'a Course,
    /// The automaton names no period, and so has no error.
    error: Option<&'a Course>,
}

type Contest<'a> = (Task, Vec<Entrant<'a>>);

pub(super) fn write(report: &mut Document, results: &Results) {
    report.page.heading("Against standard period detectors");
    report.page.paragraph(
        "After each trial, three detectors are given the float automaton's whole record so far: \
         0 for a step with no action, −1 for a miss and +1 for a hit. Autoperiod is that of \
         Vlachos, Yu and Castelli (2005). The detectors only watch: they rely on the automaton to \
         explore, and on a memory that grows with each step, where it has one weight for each \
         oscillator.",
    );
    report.page.paragraph(html! {
        "A detector gives a period, and the paper does not say how that becomes a delay. Here it "
        "sets a " i { "timer" } " for the next trial, which acts once in each period, rounded to "
        "whole steps, until it hits. The doubts go to the detector: its timer starts exactly T "
        "steps before the reward even in the non-resetting task, it keeps its last estimate when "
        "it finds none, and trials before its first estimate do not count against it. A timer set "
        "to a divisor of T is never late but acts more often, and one set just short of T is "
        "nearly T late, so the actions and the estimate's plain error are shown too."
    });
    let contests: Vec<_> = results.comparisons.iter().map(|it| contest(results, it)).collect();
    report.figure(
        "figure-2",
        "Figure 2.",
        "Above, the mean delay of PCR-MS and of each detector's timer. Below, the mean distance \
         from each detector's rounded estimate to T.",
        &figure(&contests),
        &data(&contests),
    );
    let caption = "Figure 2 in numbers, in steps. Early is the first quarter of the trials, and \
                   late the last. Scatter is the standard deviation within a run.";
    report.page.table("Table B.", caption, &table(&contests));
}

fn contest<'a>(results: &'a Results, comparison: &'a Comparison) -> Contest<'a> {
    let automata =
        results.toy(comparison.task, Rule::PcrMs).outcomes().map(|(engine, it)| Entrant {
            name: format!("PCR-MS, {}", engine.name()),
            delay: &it.per_run.delay,
            actions: &it.per_run.actions,
            error: None,
        });
    let rivals = comparison.rivals.iter().map(|rival| Entrant {
        name: rival.detector.to_string(),
        delay: &rival.delay,
        actions: &rival.actions,
        error: Some(&rival.error),
    });
    (comparison.task, automata.chain(rivals).collect())
}

fn figure(contests: &[Contest]) -> Figure {
    let row = |label: &'static str, course: for<'a> fn(&Entrant<'a>) -> Option<&'a Course>| {
        contests.iter().map(move |(task, entrants)| {
            let lines = entrants.iter().enumerate().filter_map(|(colour, entrant)| {
                Some(Line::new(&entrant.name, colour, means(&course(entrant)?.curve)))
            });
            let y = Axis::linear(format!("{label} (steps)")).including(0.0);
            Chart::new(format!("{label}, {task}"), trial_axis(), y, lines)
        })
    };
    let charts = row("Delay", |it| Some(it.delay)).chain(row("Period error", |it| it.error));
    Figure::new(contests.len(), charts)
}

fn table(contests: &[Contest]) -> Table {
    let mut table = Table::new([
        "Task",
        "Method",
        "Early delay",
        "Late delay",
        "Late scatter",
        "Late actions per trial",
        "Late period error",
    ]);
    for (task, entrants) in contests {
        for Entrant { name, delay, actions, error } in entrants {
            let error = error.map_or_else(Sample::default, |error| error.late);
            let samples = [delay.early, delay.late, delay.scatter, actions.late, error];
            let values = samples.map(|sample| Cell::optional(sample.estimate()));
            table.push([Cell::name(task), Cell::name(name)].into_iter().chain(values));
        }
        table.end_group();
    }
    table
}

fn data(contests: &[Contest]) -> Table {
    let labels = ["task", "method", "trial", "runs"];
    let values = ["delay", "delay_sd", "actions", "actions_sd", "period_error", "period_error_sd"];
    let mut table = Table::new(labels.into_iter().chain(values));
    for (task, entrants) in contests {
        for Entrant { name, delay, actions, error } in entrants {
            for (index, sample) in delay.curve.iter().enumerate() {
                let mut row = vec![Cell::name(task), Cell::name(name)];
                row.extend([Cell::number(index + 1), Cell::number(sample.count())]);
                let courses = [delay, actions].into_iter().chain(error);
                row.extend(courses.flat_map(|course| mean_and_deviation(&course.curve[index])));
                table.push(row);
            }
        }
    }
    table
}

/// The means that there are of a sample for each trial, by the trial's number.
fn means(curve: &[Sample]) -> impl Iterator<Item = (f64, f64)> {
    curve.iter().zip(1..).filter_map(|(sample, trial)| Some((f64::from(trial), sample.mean()?)))
}
