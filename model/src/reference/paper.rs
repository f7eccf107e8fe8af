//! The paper's equations.

use alloc::{sync::Arc, vec::Vec};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::weights::{Exchange, Weights};
use crate::divisors::Divisors;
use crate::{Config, Rate, Rule};

#[derive(Clone, Debug)]
pub(super) struct Paper {
    rule: Rule,
    alpha: Rate,
    beta: Rate,
    divisors: Arc<Divisors>,
    weights: Weights,
    random: Xoshiro256PlusPlus,
}

impl Paper {
    pub fn new(config: &Config) -> Self {
        Self {
            rule: config.rule,
            alpha: config.alpha,
            beta: config.beta,
            divisors: Arc::new(Divisors::new(&config.periods)),
            weights: Weights::equal(config.periods.len()),
            random: Xoshiro256PlusPlus::seed_from_u64(config.seed.into()),
        }
    }

    pub fn begin(&mut self, seed: u32) {
        self.weights = Weights::equal(self.weights.len());
        self.random = Xoshiro256PlusPlus::seed_from_u64(seed.into());
    }

    /// Steps from `step` until one acts or is `last`. Returns that one, and whether it acts.
    pub fn walk(&mut self, step: u16, last: u16) -> (u16, bool) {
        let mut phase = self.divisors.phase_of(step);
        let acting = (step..last).find(|_| {
            phase = self.divisors.phase_after(phase);
            self.weights.hold_more_than(self.divisors.active(phase), self.random.random())
        });
        acting.map_or((last, false), |before| (before + 1, true))
    }

    /// Nothing changes where one group has no way to receive weight.
    pub fn learn(&mut self, step: u16, is_hit: bool, size: f64) {
        let reward = if self.rule.is_sensitive() { size } else { f64::from(is_hit) };
        let exchange = Exchange {
            gain: reward * self.alpha.get(),
            loss: (1.0 - reward) * self.beta.get(),
            proportional: self.rule.is_proportional(),
        };
        self.weights.update(self.divisors.active(self.divisors.phase_of(step)), exchange);
    }

    pub fn weights(&self) -> Vec<f64> {
        self.weights.normalised()
    }
}
