//! Claims about the automaton against the standard detectors.

use sbfa_model::Rule;

use super::{Check, Test};
use crate::Sample;
use crate::paper::{Engine, Results, course::Course};

pub(super) const TESTS: &[Test] = &[
    Test {
        statement: "PCR-MS is more accurate than the standard detectors.",
        criterion: "In both tasks, its mean delay in the last quarter is below each timer's.",
        checks: |results, engine| ahead(results, engine, |delay| delay.late),
    },
    Test {
        statement: "PCR-MS learns sooner than the standard detectors.",
        criterion: "The same, in the first quarter.",
        checks: |results, engine| ahead(results, engine, |delay| delay.early),
    },
    Test {
        statement: "PCR-MS is steadier than the standard detectors.",
        criterion: "The same, for the standard deviation of a run's delays in the last quarter.",
        checks: |results, engine| ahead(results, engine, |delay| delay.scatter),
    },
];

/// Whether the automaton's delay has a lower `measure` than each detector's, in each task.
fn ahead(results: &Results, engine: Engine, measure: fn(&Course) -> Sample) -> Option<Vec<Check>> {
    let mut checks = Vec::new();
    for comparison in &results.comparisons {
        let outcome = results.toy(comparison.task, Rule::PcrMs).outcome(engine).ok()?;
        let ours = measure(&outcome.per_run.delay).estimate()?;
        for rival in &comparison.rivals {
            let subject = format!("{}, with {}", comparison.task, rival.detector);
            checks.push(Check::below(subject, ours, measure(&rival.delay).estimate()?));
        }
    }
    Some(checks)
}
