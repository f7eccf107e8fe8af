//! Claims about the cost of an update.

use std::ops::RangeInclusive;

use super::{Check, Claim, Finding};
use crate::Estimate;
use crate::complexity::{Point, Series};

/// A claim about the exponent `k` in `cost ∝ Nᵏ`, which is judged to the nearest whole number.
struct Growth {
    statement: &'static str,
    criterion: &'static str,
    /// Something in the name of each series that it is about.
    about: &'static str,
    exponents: RangeInclusive<f64>,
}

const GROWTHS: [Growth; 3] = [
    Growth {
        statement: "The automaton's update costs at most O(N).",
        criterion: "The cost grows as N to a power of at most 1.5.",
        about: "-MS",
        exponents: f64::NEG_INFINITY..=1.5,
    },
    Growth {
        statement: "LinUCB's update costs O(N³) by matrix inversion.",
        criterion: "The power is 2.5 to 3.5.",
        about: "inversion",
        exponents: 2.5..=3.5,
    },
    Growth {
        statement: "No LinUCB update avoids that cost.",
        criterion: "The power is 2.5 to 3.5 for the rank-one update too.",
        about: "rank-one",
        exponents: 2.5..=3.5,
    },
];

/// The claims, judged by counts of multiplications.
pub(super) fn counted(costs: &[Series]) -> [Claim; 3] {
    judge(costs, "multiplications", counted_exponent)
}

/// The claims, judged by the clock.
pub(in crate::paper) fn timed(costs: &[Series]) -> [Claim; 3] {
    judge(costs, "time", Series::exponent)
}

/// The slope between the two largest sizes on logarithmic axes. Counts have no noise to average.
pub(in crate::paper) fn counted_exponent(series: &Series) -> f64 {
    let [.., smaller, larger] = &series.points[..] else { return f64::NAN };
    let growth = |of: fn(&Point) -> f64| (of(larger) / of(smaller)).ln();
    growth(|point| point.multiplications as f64) / growth(|point| point.size as f64)
}

fn judge(costs: &[Series], cost: &str, exponent: fn(&Series) -> f64) -> [Claim; 3] {
    GROWTHS.map(|Growth { statement, criterion, about, exponents }| {
        let check = |series: &Series| {
            let power = Estimate::exact((exponent(series) * 100.0).round() / 100.0);
            Check::within(format_args!("{}, by {cost}", series.name), power, exponents.clone())
        };
        let checks: Vec<_> = costs.iter().filter(|it| it.name.contains(about)).map(check).collect();
        Claim { statement, criterion, float: Finding::of(&checks), model: None }
    })
}
