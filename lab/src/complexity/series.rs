//! Costs against size, and the power law through them.

/// The cost of an update at one size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// The number of oscillators, or of features.
    pub size: usize,
    /// Measured, and so different on each run.
    pub seconds_per_update: f64,
    /// By formula, to the leading terms, and so the same on each run.
    pub multiplications: u64,
}

/// One learner's cost at rising sizes.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    /// The name in tables and legends.
    pub name: &'static str,
    /// From the smallest size up.
    pub points: Vec<Point>,
}

impl Series {
    /// The `k` in `time ∝ sizeᵏ`: the least-squares slope on logarithmic axes. It is fitted to
    /// the larger half of the sizes, where overheads matter least. NaN without two sizes.
    pub fn exponent(&self) -> f64 {
        let larger = &self.points[self.points.len().saturating_sub(1) / 2..];
        let log_size = |point: &Point| (point.size as f64).ln();
        let middle = larger.iter().map(log_size).sum::<f64>() / larger.len() as f64;
        let (mut covariance, mut variance) = (0.0, 0.0);
        for point in larger {
            let offset = log_size(point) - middle;
            covariance += offset * point.seconds_per_update.ln();
            variance += offset * offset;
        }
        covariance / variance
    }
}
