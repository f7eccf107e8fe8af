//! A quantity through the trials of many runs.

use crate::Sample;
use crate::interval::last_quarter;

/// Each run gives each [`Sample`] one observation at most, so the standard errors are honest.
#[derive(Clone, Debug, Default)]
pub(super) struct Course {
    /// An entry for each trial.
    pub curve: Vec<Sample>,
    /// Each run's mean over the first quarter of its trials.
    pub early: Sample,
    /// Each run's mean over the last quarter.
    pub late: Sample,
    /// Each run's standard deviation over the last quarter.
    pub scatter: Sample,
}

impl Course {
    /// Adds a run, which may lack a value in any of its trials.
    pub fn add(&mut self, run: impl IntoIterator<Item = Option<f64>>) {
        let run: Vec<_> = run.into_iter().collect();
        let over = |trials: &[Option<f64>]| trials.iter().flatten().copied().collect::<Sample>();
        let late = over(&run[last_quarter(run.len())]);
        self.early.extend(over(&run[..run.len() / 4]).mean());
        self.late.extend(late.mean());
        self.scatter.extend(late.standard_deviation());
        Sample::push_each(&mut self.curve, run.into_iter());
    }
}

#[cfg(test)]
mod tests {
    use super::Course;

    #[test]
    fn the_quarters_skip_trials_with_no_value() {
        let mut course = Course::default();
        course.add((0..12).map(|trial| (trial > 0).then_some(f64::from(trial))));
        let means = [course.early, course.late, course.scatter].map(|sample| sample.mean());
        assert_eq!(means, [Some(1.5), Some(10.0), Some(1.0)]);
        assert_eq!((course.curve[0].mean(), course.curve[5].mean()), (None, Some(5.0)));
    }
}
