//! The paper's equations in `f64`.

use alloc::vec::Vec;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    Advance, Automaton, Command, Config, Error, Feedback, Fraction, HORIZON, Status, Stop,
};

/// The automaton as the paper defines it, with any periods and any of its four rules.
#[derive(Clone, Debug)]
pub struct Reference {
    config: Config,
    weights: Vec<f64>,
    step: u16,
    feedback_owed: bool,
    random: Xoshiro256PlusPlus,
}

impl Reference {
    /// An automaton at the start of a run.
    pub fn new(config: &Config) -> Self {
        let count = config.periods.len();
        Self {
            config: config.clone(),
            weights: alloc::vec![1.0 / count as f64; count],
            step: 0,
            feedback_owed: false,
            random: Xoshiro256PlusPlus::seed_from_u64(config.seed.into()),
        }
    }

    fn is_active(&self, index: usize) -> bool {
        self.step.is_multiple_of(self.config.periods[index])
    }

    /// The number of active, or inactive, oscillators and the sum of their weights.
    fn group(&self, active: bool) -> (f64, f64) {
        let members = (0..self.weights.len()).filter(|&index| self.is_active(index) == active);
        members.fold((0.0, 0.0), |(count, sum), index| (count + 1.0, sum + self.weights[index]))
    }

    fn update(&mut self, reward: f64) {
        let gain = reward * self.config.alpha.get();
        let loss = (1.0 - reward) * self.config.beta.get();
        let ((active, p), (inactive, q)) = (self.group(true), self.group(false));
        let proportional = self.config.rule.is_proportional();
        if inactive == 0.0 || (proportional && q == 0.0) {
            return;
        }
        for index in 0..self.weights.len() {
            let (given, received, count, sum) = match self.is_active(index) {
                true => (loss, gain * q, active, p),
                false => (gain, loss * p, inactive, q),
            };
            let weight = &mut self.weights[index];
            let portion = if proportional { *weight / sum } else { 1.0 / count };
            *weight = *weight * (1.0 - given) + portion * received;
        }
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
        self.config.seed = seed;
        *self = Self::new(&self.config);
        Ok(())
    }

    fn advance(&mut self, limit: u16) -> Result<Advance, Error> {
        let command = Command::advance(limit);
        self.check_order(command, false)?;
        if limit == 0 {
            return Err(Error::Refused { command, status: Status::BadValue });
        }
        for steps in 1..=limit {
            self.step += 1;
            if self.random.random::<f64>() < self.group(true).1 {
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
        self.update(if self.config.rule.is_sensitive() {
            reward
        } else {
            f64::from(u8::from(hit))
        });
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
        let total: f64 = self.weights.iter().sum();
        Ok(self.weights.iter().map(|weight| weight / total).collect())
    }

    fn clocks(&self) -> Option<u64> {
        None
    }
}
