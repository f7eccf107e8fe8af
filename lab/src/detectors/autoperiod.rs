//! Autoperiod: the periodogram gives hints, and the autocorrelation confirms and refines them.

use std::ops::RangeInclusive;

use super::{correlation::highest_lag, spectrum::Spectrum, threshold::Threshold};

/// The top of the highest hill of the autocorrelation that a significant hint points to.
pub(super) fn period(signal: &[f64], spectrum: &Spectrum) -> Option<f64> {
    let correlation = spectrum.autocorrelation();
    let mut hills: Vec<_> = (spectrum.peaks().iter())
        .filter_map(|hint| {
            let top = hill_top(&correlation, lags_near(hint.period, signal.len()))?;
            Some((top, hint.height))
        })
        .collect();

    // The threshold is the costly test, so it comes last and stops at the first hint to pass.
    hills.sort_by(|&(a, power_a), &(b, power_b)| {
        correlation[b].total_cmp(&correlation[a]).then(power_b.total_cmp(&power_a))
    });
    let mut threshold = Threshold::new(signal, spectrum.bins());
    hills.into_iter().find(|&(_, power)| threshold.is_below(power)).map(|(top, _)| top as f64)
}

/// The lags that a periodogram of `samples` cannot tell from `period`: halfway to the periods
/// with one cycle more and one fewer, and a lag further.
fn lags_near(period: f64, samples: usize) -> RangeInclusive<usize> {
    let cycles = samples as f64 / period;
    let [shorter, longer] =
        [1.0, -1.0].map(|more| period.midpoint(samples as f64 / (cycles + more)));
    let first = (shorter - 1.0).floor();
    // For the shortest periods, the extra lag would climb the next hill.
    let last = (longer + 1.0).min(1.5 * period).ceil();
    (first as usize).max(1)..=(last as usize).min(samples - 1)
}

/// The highest of `lags`, if it is positive and the lines fitted on its two sides climb to it.
fn hill_top(correlation: &[f64], lags: RangeInclusive<usize>) -> Option<usize> {
    let top = highest_lag(correlation, lags.clone());
    let is_hill = correlation[top] > 0.0
        && trend(&correlation[*lags.start()..=top]) > 0.0
        && trend(&correlation[top..=*lags.end()]) < 0.0;
    is_hill.then_some(top)
}

/// A positive multiple of the least-squares slope, and 0 for a single value.
fn trend(values: &[f64]) -> f64 {
    let middle = (values.len() - 1) as f64 / 2.0;
    values.iter().enumerate().map(|(index, value)| (index as f64 - middle) * value).sum()
}
