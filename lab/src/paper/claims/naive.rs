//! Claims about the naive regime.

use super::{Check, Test};
use crate::paper::condition::Condition;
use crate::paper::{Engine, NAIVE_STRIDES, Results};

pub(super) const TESTS: &[Test] = &[
    Test {
        statement: "With no oscillator at T, a denser bank is always more accurate.",
        criterion: "At each T, each step up in density lowers the peak delay / T.",
        checks: |results, engine| denser(results).map(|pair| more_accurate(pair, engine)).collect(),
    },
    Test {
        statement: "Accuracy also rises with the resolution, T.",
        criterion: "At each density, each step up in T lowers the peak delay / T.",
        checks: |results, engine| longer(results).map(|pair| more_accurate(pair, engine)).collect(),
    },
    Test {
        statement: "A denser bank spreads its weight more widely.",
        criterion: "At each T, each step up in density raises the final 1 / Σw².",
        checks: |results, engine| denser(results).map(|pair| more_diffuse(pair, engine)).collect(),
    },
    Test {
        statement: "The naive regime converges early.",
        criterion: "Each latency is in the first half of the trials. Few runs widen the latency's \
                    tolerance, which favours this claim.",
        checks: |results, engine| results.naive.iter().map(|it| early(it, engine)).collect(),
    },
];

/// A condition, and the one that it is a step up from.
type Pair<'a> = [&'a Condition; 2];

fn denser(results: &Results) -> impl Iterator<Item = Pair<'_>> {
    results.naive_by_criterion().flat_map(|row| row.windows(2).map(|pair| [&pair[1], &pair[0]]))
}

fn longer(results: &Results) -> impl Iterator<Item = Pair<'_>> {
    results.naive[NAIVE_STRIDES.len()..].iter().zip(&results.naive).map(Pair::from)
}

fn name(condition: &Condition) -> String {
    let setup = &condition.setup;
    format!("T\u{a0}=\u{a0}{}, N\u{a0}=\u{a0}{}", setup.criterion(), setup.config.periods.len())
}

fn subject(pair: Pair) -> String {
    pair.map(name).join(" with ")
}

fn more_accurate(pair: Pair, engine: Engine) -> Option<Check> {
    let [after, before] = pair.map(|condition| {
        let peak = condition.outcome(engine).ok()?.learning.peak_delay;
        Some(peak / f64::from(condition.setup.criterion()))
    });
    Some(Check::below(subject(pair), after?, before?))
}

fn more_diffuse(pair: Pair, engine: Engine) -> Option<Check> {
    let [after, before] =
        pair.map(|it| it.outcome(engine).ok()?.per_run.effective_oscillators.estimate());
    Some(Check::above(subject(pair), after?, before?))
}

fn early(condition: &Condition, engine: Engine) -> Option<Check> {
    let latency = condition.outcome(engine).ok()?.learning.latency_trials;
    let first_half = f64::NEG_INFINITY..=condition.setup.trials() as f64 / 2.0;
    Some(Check::within(name(condition), latency, first_half))
}
