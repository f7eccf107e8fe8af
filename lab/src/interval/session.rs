use std::num::NonZeroU16;

use sbfa_model::{Automaton, Error, Feedback, HORIZON, Stop};

use super::Task;

/// The steps from one restart of the oscillators to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    /// The steps from the reward's appearance to the hit, or `None` if there was no hit.
    pub delay: Option<u64>,
    /// What the hit was worth, or 0.
    pub reward: f64,
    /// The misses and the hit.
    pub actions: u16,
    /// How long the trial lasted.
    pub steps: u16,
}

/// One task's side of a series of trials.
#[derive(Clone, Debug)]
pub struct Session {
    task: Task,
    criterion: u64,
    /// The last step that a trial can reach.
    deadline: u16,
    /// The steps of all finished trials.
    clock: u64,
    /// When, on `clock`, the oldest reward not collected appears.
    due: u64,
}

impl Session {
    /// A session whose first reward appears on step `criterion`.
    pub fn new(task: Task, criterion: NonZeroU16) -> Self {
        let criterion = criterion.get();
        let deadline = match task {
            Task::Windowed => criterion.saturating_add(criterion / 10),
            _ => HORIZON,
        };
        Self { task, criterion: criterion.into(), deadline, clock: 0, due: criterion.into() }
    }

    /// Plays the next trial. The oscillators must have just restarted, which is also how it
    /// leaves them.
    #[inline]
    pub fn trial<A: Automaton + ?Sized>(&mut self, automaton: &mut A) -> Result<Trial, Error> {
        let trial = self.play(automaton)?;
        self.clock += u64::from(trial.steps);
        self.due = match (self.task, trial.delay) {
            (Task::NonResetting, Some(_)) => (self.clock + 1).next_multiple_of(self.criterion),
            (Task::NonResetting, None) => self.due,
            _ => self.clock + self.criterion,
        };
        Ok(trial)
    }

    #[inline]
    fn play<A: Automaton + ?Sized>(&self, automaton: &mut A) -> Result<Trial, Error> {
        let (mut steps, mut actions) = (0, 0);
        while steps < self.deadline {
            let advance = automaton.advance(self.deadline - steps)?;
            steps += advance.steps;
            if advance.stop != Stop::Acted {
                break;
            }
            actions += 1;
            if let Some(delay) = (self.clock + u64::from(steps)).checked_sub(self.due) {
                let reward = self.task.reward(delay, self.criterion);
                automaton.feedback(Feedback::hit(reward))?;
                return Ok(Trial { delay: Some(delay), reward, actions, steps });
            }
            automaton.feedback(Feedback::Miss)?;
        }
        // At the horizon the oscillators have restarted by themselves.
        if steps < HORIZON {
            automaton.restart()?;
        }
        Ok(Trial { delay: None, reward: 0.0, actions, steps })
    }
}
