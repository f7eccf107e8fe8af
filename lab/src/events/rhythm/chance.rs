//! How often luck does as well.

/// A rhythm is reported if luck would give it no more often than this.
pub(super) const SIGNIFICANT: f64 = 0.02;

/// The natural logarithm of the chance of `successes` or more in `trials`, each with probability
/// `luck`. It is a close upper bound, and 0 unless the successes are more than expected.
pub(super) fn log_tail(successes: usize, trials: usize, luck: f64) -> f64 {
    let (won, lost) = (successes as f64, (trials - successes) as f64);
    if won <= luck * trials as f64 {
        return 0.0;
    }
    let fewer = successes.min(trials - successes);
    let log_ways: f64 = (0..fewer).map(|k| ((trials - k) as f64 / (k + 1) as f64).ln()).sum();
    // The terms after the first fall at least as fast as the second does.
    let ratio = lost / (won + 1.0) * luck / (1.0 - luck);
    (log_ways + won * luck.ln() + lost * (1.0 - luck).ln() - (1.0 - ratio).ln()).min(0.0)
}

#[cfg(test)]
mod tests {
    use super::log_tail;

    #[test]
    fn the_bound_is_just_above_the_binomial_tail() {
        for (heads, ways) in [(10, 1.0), (9, 11.0), (8, 56.0), (7, 176.0)] {
            let bound = log_tail(heads, 10, 0.5).exp() * 1024.0;
            assert!((0.999..1.1).contains(&(bound / ways)), "{heads}: {bound}");
        }
        assert_eq!(log_tail(5, 10, 0.5), 0.0);
    }
}
