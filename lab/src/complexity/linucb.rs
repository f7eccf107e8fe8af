//! LinUCB, the contextual bandit that the paper sets its cost against.

use nalgebra::{DMatrix, DVector};

/// How [`LinUcb`] keeps the inverse of its matrix up to date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inversion {
    /// Inverts it afresh through its Cholesky factor, in `O(N³)`.
    Full,
    /// Corrects the last inverse by the Sherman-Morrison formula, in `O(N²)`.
    RankOne,
}

/// One arm of LinUCB: a ridge regression of the reward on features, with a confidence bound.
///
/// After features `x` and rewards `r`, it holds `A = I + Σ x·xᵀ` and `b = Σ r·x`.
#[derive(Clone, Debug)]
pub struct LinUcb {
    /// `A`, which the rank-one update has no use for.
    gram: Option<DMatrix<f64>>,
    inverse: DMatrix<f64>,
    /// `b`.
    rewarded: DVector<f64>,
}

impl LinUcb {
    /// An arm with so many `features`, which has seen nothing.
    pub fn new(features: usize, inversion: Inversion) -> Self {
        let identity = || DMatrix::identity(features, features);
        Self {
            gram: (inversion == Inversion::Full).then(identity),
            inverse: identity(),
            rewarded: DVector::zeros(features),
        }
    }

    /// Learns that acting with these features earned `reward`.
    ///
    /// # Panics
    ///
    /// If `features` is not as long as the arm was made for.
    pub fn update(&mut self, features: &[bool], reward: f64) {
        let x = vector(features);
        self.rewarded.axpy(reward, &x, 1.0);
        match &mut self.gram {
            Some(gram) => {
                gram.ger(1.0, &x, &x, 1.0);
                let factor = gram.clone().cholesky().expect("I + Σ x·xᵀ is positive definite");
                self.inverse = factor.inverse();
            }
            None => {
                let solved = &self.inverse * &x;
                self.inverse.ger(-1.0 / (1.0 + x.dot(&solved)), &solved, &solved, 1.0);
            }
        }
    }

    /// The expected reward, `bᵀA⁻¹x`, plus `exploration` times its uncertainty, `√(xᵀA⁻¹x)`.
    ///
    /// # Panics
    ///
    /// If `features` is not as long as the arm was made for.
    pub fn upper_bound(&self, features: &[bool], exploration: f64) -> f64 {
        let x = vector(features);
        let solved = &self.inverse * &x;
        self.rewarded.dot(&solved) + exploration * x.dot(&solved).sqrt()
    }
}

fn vector(features: &[bool]) -> DVector<f64> {
    DVector::from_iterator(features.len(), features.iter().map(|&is_set| f64::from(is_set)))
}
