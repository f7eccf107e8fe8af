//! The interface that every engine shares.

use alloc::{boxed::Box, vec::Vec};

use crate::{Command, Fraction, HORIZON, Status};

/// An automaton in software, in a simulator or on a board.
///
/// After an [`advance`](Self::advance) that stops with [`Stop::Acted`], feedback is owed: the
/// automaton refuses to advance or restart until it has had it.
pub trait Automaton {
    /// Starts an independent run: the first weights, step 0, and random draws from `seed`.
    fn begin(&mut self, seed: u32) -> Result<(), Error>;

    /// Steps until the automaton acts, `limit` steps at most. A limit of 0 is refused.
    fn advance(&mut self, limit: u16) -> Result<Advance, Error>;

    /// Learns from the action just taken. A hit restarts the oscillators, and so does a miss on
    /// the [`HORIZON`]. The tracking rule restarts them as of the event that was hit.
    fn feedback(&mut self, feedback: Feedback) -> Result<(), Error>;

    /// Restarts the oscillators and keeps the weights.
    fn restart(&mut self) -> Result<(), Error>;

    /// The weights in the order of the periods, scaled to sum to 1.
    fn weights(&mut self) -> Result<Vec<f64>, Error>;

    /// The clocks spent on `advance`, `feedback` and `restart` since the run began, handshakes
    /// included. `None` for an engine that cannot count them.
    fn clocks(&self) -> Option<u64>;
}

/// What an advance did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advance {
    /// The steps taken, at least 1, the last included.
    pub steps: u16,
    /// Why it took no more.
    pub stop: Stop,
}

/// Why an advance stopped. Where several hold, the first in this order is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The automaton acted on the last step.
    Acted,
    /// The last step was the [`HORIZON`], and the oscillators have restarted.
    Horizon,
    /// It has taken as many steps as were asked for.
    Limit,
}

/// The result of an action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feedback {
    /// There was nothing to collect.
    Miss,
    /// The action collected something.
    Hit {
        /// What it was worth, from 0 to 1.
        reward: f64,
        /// The steps since the newest event collected, if known. Only the tracking rule uses it.
        age: Option<u16>,
    },
}

impl Feedback {
    /// A hit worth `reward`.
    pub fn hit(reward: f64) -> Self {
        Self::Hit { reward, age: None }
    }

    /// A hit on an event `age` steps old: 0 if it came on the step that acted.
    pub fn aged_hit(reward: f64, age: u64) -> Self {
        Self::Hit { reward, age: Some(age.try_into().unwrap_or(HORIZON)) }
    }

    /// The age, clamped to a step that the oscillators can be on.
    pub(crate) fn age(self) -> Option<u16> {
        match self {
            Self::Miss => None,
            Self::Hit { age, .. } => age.map(|age| age.min(HORIZON - 1)),
        }
    }

    /// What tells a core of it.
    #[inline]
    pub(crate) fn command(self) -> Result<Command, Error> {
        if self == Self::Miss {
            return Ok(Command::miss());
        }
        Ok(Command::aged_hit(Fraction::from_num(self.checked_reward()?), self.age()))
    }

    /// The reward, which is 0 for a miss.
    pub(crate) fn checked_reward(self) -> Result<f64, Error> {
        match self {
            Self::Miss => Ok(0.0),
            Self::Hit { reward, .. } if (0.0..=1.0).contains(&reward) => Ok(reward),
            Self::Hit { reward, .. } => Err(Error::Reward(reward)),
        }
    }
}

/// Why an automaton did not do as asked.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The core refused a command and changed nothing.
    #[error("the core refused {command:?}: {status}")]
    Refused {
        /// What was asked.
        command: Command,
        /// The core's reason.
        status: Status,
    },
    /// A reward was not a number from 0 to 1.
    #[error("a reward must be from 0 to 1, not {0}")]
    Reward(f64),
    /// The simulator or the link to the board failed.
    #[error(transparent)]
    Device(Box<dyn core::error::Error + Send + Sync>),
}

impl Error {
    /// Wraps the failure of a simulator or a link.
    pub fn device(cause: impl Into<Box<dyn core::error::Error + Send + Sync>>) -> Self {
        Self::Device(cause.into())
    }
}
