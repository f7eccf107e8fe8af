//! Means and their uncertainty, in constant memory.

use std::iter::Sum;

use crate::Estimate;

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

    /// Adds each of `values` that there is to the sample in its place.
    pub(crate) fn push_each(
        samples: &mut Vec<Self>,
        values: impl ExactSizeIterator<Item = Option<f64>>,
    ) {
        samples.resize_with(values.len(), Self::default);
        samples.iter_mut().zip(values).for_each(|(sample, value)| sample.extend(value));
    }

    /// The number of observations.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Their mean, if there are any.
    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    /// Their standard deviation, given at least two.
    pub fn standard_deviation(&self) -> Option<f64> {
        // Rounding can take the spread of equal observations just below 0.
        let spread = (self.sum_of_squares - self.sum * self.mean()?).max(0.0);
        (self.count > 1).then(|| (spread / (self.count - 1) as f64).sqrt())
    }

    /// The standard error of the mean, given at least two independent observations.
    pub fn standard_error(&self) -> Option<f64> {
        Some(self.standard_deviation()? / (self.count as f64).sqrt())
    }

    /// The mean with its standard error.
    pub fn estimate(&self) -> Option<Estimate> {
        Some(Estimate { value: self.mean()?, error: self.standard_error()? })
    }
}

/// Pools the observations.
impl Sum for Sample {
    fn sum<I: Iterator<Item = Self>>(samples: I) -> Self {
        samples.fold(Self::default(), |a, b| Self {
            count: a.count + b.count,
            sum: a.sum + b.sum,
            sum_of_squares: a.sum_of_squares + b.sum_of_squares,
        })
    }
}

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut sample = Self::default();
        sample.extend(values);
        sample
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

    #[test]
    fn pooled_samples_are_the_sample_of_all_observations() {
        let pooled: Sample = [[1.0, 2.0], [3.0, 6.0]].map(Sample::from_iter).into_iter().sum();
        assert_eq!(pooled, Sample::from_iter([1.0, 2.0, 3.0, 6.0]));
    }
}
