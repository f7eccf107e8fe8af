//! Means and their uncertainty, in constant memory.

/// The running statistics of some observations.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    count: u64,
    sum: f64,
    sum_of_squares: f64,
}

impl Sample {
    /// Adds an observation.
    #[inline]
    pub fn push(&mut self, value: f64) {
        self.count += 1;
        self.sum += value;
        self.sum_of_squares += value * value;
    }

    /// The number of observations.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Their mean, if there are any.
    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    /// The standard error of the mean, given at least two independent observations.
    pub fn standard_error(&self) -> Option<f64> {
        let count = self.count as f64;
        // Rounding can take the spread of equal observations just below 0.
        let spread = (self.sum_of_squares - self.sum * self.mean()?).max(0.0);
        (self.count > 1).then(|| (spread / (count - 1.0) / count).sqrt())
    }
}

impl Extend<f64> for Sample {
    #[inline]
    fn extend<I: IntoIterator<Item = f64>>(&mut self, values: I) {
        values.into_iter().for_each(|value| self.push(value));
    }
}

#[cfg(test)]
mod tests {
    use super::Sample;

    #[test]
    fn statistics_appear_once_they_are_defined() {
        let mut sample = Sample::default();
        assert_eq!((sample.mean(), sample.standard_error()), (None, None));
        sample.push(1.0);
        assert_eq!((sample.mean(), sample.standard_error()), (Some(1.0), None));
        sample.push(5.0);
        assert_eq!((sample.mean(), sample.standard_error()), (Some(3.0), Some(2.0)));
    }
}
