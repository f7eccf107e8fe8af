//! The peaks of an autocorrelation.

use std::ops::RangeInclusive;

use super::Peak;

/// The top of each stretch of positive correlation, from the shortest lag to half the signal.
///
/// One peak for each stretch keeps the ripples that noise puts on a wide hill from counting.
pub(super) fn peaks(correlation: &[f64]) -> Vec<Peak> {
    let mut next_lag = 0;
    let stretches = correlation.chunk_by(|a, b| (*a > 0.0) == (*b > 0.0)).map(|stretch| {
        next_lag += stretch.len();
        next_lag - stretch.len()..=next_lag - 1
    });
    // The first stretch is the signal's likeness to itself.
    let tops = stretches.skip(1).map(|lags| highest_lag(correlation, lags));
    tops.take_while(|&lag| lag <= correlation.len() / 2)
        .map(|lag| Peak { period: lag as f64, height: correlation[lag] })
        .filter(|peak| peak.height > 0.0)
        .collect()
}

pub(super) fn highest_lag(correlation: &[f64], lags: RangeInclusive<usize>) -> usize {
    let first = *lags.start();
    lags.fold(first, |best, lag| if correlation[lag] > correlation[best] { lag } else { best })
}
