//! An automaton whose actions are known in advance.

use sbfa_model::{Advance, Automaton, Error, Feedback, HORIZON, Stop};

/// Acts on the listed steps after each restart, and keeps what it is told.
#[derive(Default)]
pub struct Scripted {
    acts_on: Vec<u16>,
    step: u16,
    pub feedback: Vec<Feedback>,
    pub restarts: usize,
}

impl Scripted {
    pub fn acting_on(steps: &[u16]) -> Self {
        Self { acts_on: steps.to_vec(), ..Self::default() }
    }
}

impl Automaton for Scripted {
    fn begin(&mut self, _seed: u32) -> Result<(), Error> {
        *self = Self::acting_on(&self.acts_on);
        Ok(())
    }

    fn advance(&mut self, limit: u16) -> Result<Advance, Error> {
        assert_ne!(limit, 0);
        let (first, last) = (self.step, self.step.saturating_add(limit));
        let (reached, stop) = match self.acts_on.iter().find(|&&at| first < at && at <= last) {
            Some(&at) => (at, Stop::Acted),
            None if last == HORIZON => (last, Stop::Horizon),
            None => (last, Stop::Limit),
        };
        self.step = if stop == Stop::Horizon { 0 } else { reached };
        Ok(Advance { steps: reached - first, stop })
    }

    fn feedback(&mut self, feedback: Feedback) -> Result<(), Error> {
        if feedback != Feedback::Miss || self.step == HORIZON {
            self.step = 0;
        }
        self.feedback.push(feedback);
        Ok(())
    }

    fn restart(&mut self) -> Result<(), Error> {
        self.step = 0;
        self.restarts += 1;
        Ok(())
    }

    fn weights(&mut self) -> Result<Vec<f64>, Error> {
        Ok(vec![1.0])
    }

    fn clocks(&self) -> Option<u64> {
        None
    }
}
