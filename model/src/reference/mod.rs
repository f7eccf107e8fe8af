//! The rules in `f64`.

mod paper;
mod track;
mod weights;

use alloc::vec::Vec;

use self::{paper::Paper, track::Track};
use crate::{Advance, Automaton, Command, Config, Error, Feedback, HORIZON, Rule, Status, Stop};

/// The automaton as its equations define it, with any periods and any rule.
///
/// Under the paper's rules, a step costs time in proportion to the oscillators that are active on
/// it. So does an update under PCR, on average, until they hold over 99% of the weight; under UR it
/// visits every weight. Clones share the table of active oscillators, so cloning is cheaper than
/// building anew.
#[derive(Clone, Debug)]
pub struct Reference {
    learner: Learner,
    step: u16,
    feedback_owed: bool,
}

#[derive(Clone, Debug)]
enum Learner {
    Paper(Paper),
    Track(Track),
}

impl Reference {
    /// An automaton at the start of a run.
    pub fn new(config: &Config) -> Self {
        let learner = match config.rule {
            Rule::Track => Learner::Track(Track::new(config)),
            _ => Learner::Paper(Paper::new(config)),
        };
        Self { learner, step: 0, feedback_owed: false }
    }

    /// The update alone: learns as from an action on `step`, and neither draws nor moves the
    /// oscillators. Returns the steps that a hit would leave them at.
    pub fn learn(&mut self, step: u16, feedback: Feedback) -> Result<u16, Error> {
        let (is_hit, reward) = (feedback != Feedback::Miss, feedback.checked_reward()?);
        match &mut self.learner {
            Learner::Paper(paper) => paper.learn(step, is_hit, reward),
            Learner::Track(track) if is_hit => return Ok(track.hit(step, feedback.age())),
            Learner::Track(track) => track.miss(),
        }
        Ok(0)
    }

    fn seek(&mut self, step: u16) {
        self.step = step;
        if let Learner::Track(track) = &mut self.learner {
            track.restart(step);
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
        match &mut self.learner {
            Learner::Paper(paper) => paper.begin(seed),
            Learner::Track(track) => track.begin(),
        }
        (self.step, self.feedback_owed) = (0, false);
        Ok(())
    }

    fn advance(&mut self, limit: u16) -> Result<Advance, Error> {
        let command = Command::advance(limit);
        self.check_order(command, false)?;
        if limit == 0 {
            return Err(Error::Refused { command, status: Status::BadValue });
        }
        let (first, last) = (self.step, self.step.saturating_add(limit));
        (self.step, self.feedback_owed) = match &mut self.learner {
            Learner::Paper(paper) => paper.walk(first, last),
            Learner::Track(track) => track.walk(first, last),
        };
        let steps = self.step - first;
        let stop = if self.feedback_owed {
            Stop::Acted
        } else if self.step == HORIZON {
            self.seek(0);
            Stop::Horizon
        } else {
            Stop::Limit
        };
        Ok(Advance { steps, stop })
    }

    fn feedback(&mut self, feedback: Feedback) -> Result<(), Error> {
        self.check_order(feedback.command()?, true)?;
        let age = self.learn(self.step, feedback)?;
        self.feedback_owed = false;
        if feedback != Feedback::Miss || self.step == HORIZON {
            self.seek(age);
        }
        Ok(())
    }

    fn restart(&mut self) -> Result<(), Error> {
        self.check_order(Command::restart(), false)?;
        self.seek(0);
        Ok(())
    }

    fn weights(&mut self) -> Result<Vec<f64>, Error> {
        Ok(match &self.learner {
            Learner::Paper(paper) => paper.weights(),
            Learner::Track(track) => track.weights(),
        })
    }

    fn clocks(&self) -> Option<u64> {
        None
    }
}
