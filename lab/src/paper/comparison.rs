//! Figure 2: standard period detectors on the automaton's own record.

use sbfa_model::{Advance, Automaton, Error, Feedback, Reference};

use super::{PaperError, Progress, condition::Setup, course::Course};
use crate::detectors::Detector;
use crate::{Session, Task};

/// The runs that each thread makes between two reports of progress.
const BATCH_PER_THREAD: usize = 5;

/// The detectors in one task.
#[derive(Debug)]
pub(super) struct Comparison {
    pub task: Task,
    pub rivals: [Rival; Detector::ALL.len()],
}

impl Comparison {
    /// The steps of an automaton that take as long as the detectors do on one run.
    pub const WORK_PER_RUN: u64 = 10_000_000;

    /// The records are those of the `float` engine's runs of `setup`.
    pub fn run(setup: &Setup, progress: Progress) -> Result<Self, PaperError> {
        let mut rivals = Detector::ALL.map(Rival::new);
        let recorder = Recorder { automaton: Reference::new(&setup.config), record: Vec::new() };
        let watch = |recorder: &mut _, seed| estimates(setup, recorder, seed);
        setup.survey.experiment().spread(&recorder, BATCH_PER_THREAD, watch, |run| {
            for (rival, periods) in rivals.iter_mut().zip(run) {
                rival.add(&periods, setup.criterion());
            }
            progress(Self::WORK_PER_RUN);
        })?;
        Ok(Self { task: setup.task(), rivals })
    }
}

/// Each detector's period as each trial of a run begins. One that finds none keeps its last.
fn estimates(
    setup: &Setup,
    recorder: &mut Recorder<Reference>,
    seed: u32,
) -> Result<[Vec<Option<f64>>; Detector::ALL.len()], Error> {
    let mut session = Session::new(setup.task(), setup.survey.experiment().criterion);
    let mut estimates = Detector::ALL.map(|_| Vec::new());
    recorder.begin(seed)?;
    for _ in 0..setup.trials() {
        for (detector, periods) in Detector::ALL.into_iter().zip(&mut estimates) {
            periods.push(detector.period(&recorder.record).or(periods.last().copied().flatten()));
        }
        session.trial(recorder)?;
    }
    Ok(estimates)
}

/// How a detector did. It has no values for the trials before its first estimate.
#[derive(Debug)]
pub(super) struct Rival {
    pub detector: Detector,
    /// The delay of a [`Timer`] set to its estimate.
    pub delay: Course,
    /// That timer's actions.
    pub actions: Course,
    /// The distance from its estimate to the criterion.
    pub error: Course,
}

impl Rival {
    fn new(detector: Detector) -> Self {
        let [delay, actions, error] = Default::default();
        Self { detector, delay, actions, error }
    }

    fn add(&mut self, periods: &[Option<f64>], criterion: u16) {
        let criterion = f64::from(criterion);
        let timers =
            periods.iter().map(|period| period.map(|period| Timer::new(period, criterion)));
        self.delay.add(timers.clone().map(|timer| Some(timer?.delay)));
        self.actions.add(timers.map(|timer| Some(timer?.actions)));
        self.error.add(periods.iter().map(|&period| Some((period?.round() - criterion).abs())));
    }
}

/// A trial of one who starts a criterion before the reward, and acts once in each period, to the
/// nearest whole number of steps, until a hit.
#[derive(Debug, PartialEq)]
struct Timer {
    delay: f64,
    actions: f64,
}

impl Timer {
    fn new(period: f64, criterion: f64) -> Self {
        let period = period.round().max(1.0);
        let actions = (criterion / period).ceil();
        Self { delay: actions * period - criterion, actions }
    }
}

/// An automaton that writes down each step of a run: 0 for no action, −1 for a miss, 1 for a hit.
#[derive(Clone)]
struct Recorder<A> {
    automaton: A,
    record: Vec<f64>,
}

impl<A: Automaton> Automaton for Recorder<A> {
    fn begin(&mut self, seed: u32) -> Result<(), Error> {
        self.record.clear();
        self.automaton.begin(seed)
    }

    fn advance(&mut self, limit: u16) -> Result<Advance, Error> {
        let advance = self.automaton.advance(limit)?;
        self.record.resize(self.record.len() + usize::from(advance.steps), 0.0);
        Ok(advance)
    }

    fn feedback(&mut self, feedback: Feedback) -> Result<(), Error> {
        self.automaton.feedback(feedback)?;
        if let Some(step) = self.record.last_mut() {
            *step = if feedback == Feedback::Miss { -1.0 } else { 1.0 };
        }
        Ok(())
    }

    fn restart(&mut self) -> Result<(), Error> {
        self.automaton.restart()
    }

    fn weights(&mut self) -> Result<Vec<f64>, Error> {
        self.automaton.weights()
    }

    fn clocks(&self) -> Option<u64> {
        self.automaton.clocks()
    }
}

#[cfg(test)]
mod tests {
    use sbfa_model::Config;

    use super::*;

    #[test]
    fn a_timer_is_late_by_its_overshoot() {
        for (period, delay, actions) in
            [(23.6, 0.0, 1.0), (26.0, 2.0, 1.0), (23.0, 22.0, 2.0), (6.0, 0.0, 4.0)]
        {
            assert_eq!(Timer::new(period, 24.0), Timer { delay, actions });
        }
    }

    #[test]
    fn the_record_has_each_step_of_each_trial() {
        // A lone oscillator acts on each of its beats.
        let automaton = Reference::new(&Config::new("2".parse().unwrap()));
        let mut recorder = Recorder { automaton, record: Vec::new() };
        let mut session = Session::new(Task::Decaying, 3.try_into().unwrap());
        for _ in 0..2 {
            session.trial(&mut recorder).unwrap();
        }
        assert_eq!(recorder.record, [0.0, -1.0, 0.0, 1.0].repeat(2));
    }
}
