//! The paper's equations in `f64`.

mod weights;

use alloc::{sync::Arc, vec::Vec};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use self::weights::{Exchange, Weights};
use crate::divisors::Divisors;
use crate::{
    Advance, Automaton, Command, Config, Error, Feedback, Fraction, HORIZON, Rate, Rule, Status,
    Stop,
};

/// The automaton as the paper defines it, with any periods and any of its four rules.
///
/// A step costs time in proportion to the oscillators that are active on it. So does an update
/// under PCR, on average, until they hold over 99% of the weight; under UR it visits every weight.
/// Clones share the table of active oscillators, so cloning is cheaper than building anew.
#[derive(Clone, Debug)]
pub struct Reference {
    rule: Rule,
    alpha: Rate,
    beta: Rate,
    divisors: Arc<Divisors>,
    weights: Weights,
    step: u16,
    feedback_owed: bool,
    random: Xoshiro256PlusPlus,
}

impl Reference {
    /// An automaton at the start of a run.
    pub fn new(config: &Config) -> Self {
        Self {
            rule: config.rule,
            alpha: config.alpha,
            beta: config.beta,
            divisors: Arc::new(Divisors::new(&config.periods)),
            weights: Weights::equal(config.periods.len()),
            step: 0,
            feedback_owed: false,
            random: Xoshiro256PlusPlus::seed_from_u64(config.seed.into()),
        }
    }

    /// The update alone: moves the weights as an action on `step` would, and neither draws nor
    /// moves the oscillators. Nothing changes where one group has no way to receive weight.
    pub fn learn(&mut self, step: u16, feedback: Feedback) -> Result<(), Error> {
        let size = feedback.checked_reward()?;
        let is_hit = feedback != Feedback::Miss;
        let reward = if self.rule.is_sensitive() { size } else { f64::from(is_hit) };
        let exchange = Exchange {
            gain: reward * self.alpha.get(),
            loss: (1.0 - reward) * self.beta.get(),
            proportional: self.rule.is_proportional(),
        };
        self.weights.update(self.divisors.active(self.divisors.phase_of(step)), exchange);
        Ok(())
    }

    fn check_order(&self, command: Command, is_feedback: bool) -> Result<(), Error> {
        if is_feedback != self.feedback_owed {
            return Err(Error::Refused { command, status: Status::OutOfOrder });
        }
        Ok(())
    }
}

impl Automaton for Reference {
    fn begin(&mut self, seed: u32) -> Result<(), Error> {
        self.weights = Weights::equal(self.weights.len());
        self.step = 0;
        self.feedback_owed = false;
        self.random = Xoshiro256PlusPlus::seed_from_u64(seed.into());
        Ok(())
    }

    fn advance(&mut self, limit: u16) -> Result<Advance, Error> {
        let command = Command::advance(limit);
        self.check_order(command, false)?;
        if limit == 0 {
            return Err(Error::Refused { command, status: Status::BadValue });
        }
        let mut phase = self.divisors.phase_of(self.step);
        for steps in 1..=limit {
            self.step += 1;
            phase = self.divisors.phase_after(phase);
            if self.weights.hold_more_than(self.divisors.active(phase), self.random.random()) {
                self.feedback_owed = true;
                return Ok(Advance { steps, stop: Stop::Acted });
            }
            if self.step == HORIZON {
                self.step = 0;
                return Ok(Advance { steps, stop: Stop::Horizon });
            }
        }
        Ok(Advance { steps: limit, stop: Stop::Limit })
    }

    fn feedback(&mut self, feedback: Feedback) -> Result<(), Error> {
        let (hit, reward) = (feedback != Feedback::Miss, feedback.checked_reward()?);
        let command = if hit { Command::hit(Fraction::from_num(reward)) } else { Command::miss() };
        self.check_order(command, true)?;
        self.learn(self.step, feedback)?;
        self.feedback_owed = false;
        if hit || self.step == HORIZON {
            self.step = 0;
        }
        Ok(())
    }

    fn restart(&mut self) -> Result<(), Error> {
        self.check_order(Command::restart(), false)?;
        self.step = 0;
        Ok(())
    }

    fn weights(&mut self) -> Result<Vec<f64>, Error> {
        Ok(self.weights.normalised())
    }

    fn clocks(&self) -> Option<u64> {
        None
    }
}
