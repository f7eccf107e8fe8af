//! One row of the paper's tables: an automaton on a task, in both arithmetics.

use std::num::NonZeroU16;
use std::ops::Range;

use sbfa_model::{Automaton, Config, ConfigError, Driver, Periods, Reference, Rule};

use super::{Engine, Paper, PaperError, Progress, course::Course};
use crate::{Experiment, Learning, Run, Sample, Summary, Survey, Task};

const TOY_TRIALS: usize = 200;
const NAIVE_TRIALS: usize = 400;

/// The indices of trials 60 to 73, where the paper puts the toy regime's convergence.
pub(super) const QUOTED_TRIALS: Range<usize> = 59..73;

/// What to run.
#[derive(Clone, Debug)]
pub(super) struct Setup {
    pub config: Config,
    pub survey: Survey,
}

impl Setup {
    pub fn toy(paper: &Paper, task: Task, rule: Rule) -> Result<Self, ConfigError> {
        let config = Config { rule, ..Config::preset("toy")? };
        Ok(Self::new(paper, config, task, TOY_TRIALS, TOY_TRIALS))
    }

    /// PCR-MS on periods that stop just short of the criterion.
    pub fn naive(paper: &Paper, criterion: u16, stride: u16) -> Result<Self, ConfigError> {
        let longest = criterion - criterion.div_ceil(100);
        let periods = Periods::new((0..=longest).step_by(stride.into()))?;
        let config = Config { criterion: Some(criterion), ..Config::new(periods) };
        Ok(Self::new(paper, config, Task::Decaying, NAIVE_TRIALS, 4))
    }

    /// `parts` is a multiple of 4, so that the weights are read as the last quarter begins.
    fn new(paper: &Paper, config: Config, task: Task, trials: usize, parts: usize) -> Self {
        let criterion = config.criterion.and_then(NonZeroU16::new).expect("a regime has one");
        let experiment = Experiment { task, criterion, trials, runs: paper.runs, seed: paper.seed };
        Self { config, survey: Survey::new(experiment, parts) }
    }

    pub fn task(&self) -> Task {
        self.survey.experiment().task
    }

    pub fn criterion(&self) -> u16 {
        self.survey.experiment().criterion.get()
    }

    pub fn trials(&self) -> usize {
        self.survey.experiment().trials
    }

    /// The work of all runs on all engines.
    pub fn work(&self) -> u64 {
        let engines = 1 + usize::from(self.config.design().is_ok());
        self.work_per_run() * (engines * self.survey.experiment().runs) as u64
    }

    /// About its steps.
    fn work_per_run(&self) -> u64 {
        self.trials() as u64 * u64::from(self.criterion())
    }
}

/// What was run, and what came of it.
#[derive(Debug)]
pub(super) struct Condition {
    pub setup: Setup,
    pub float: Outcome,
    /// Or why no core can hold the automaton.
    pub model: Result<Outcome, ConfigError>,
}

impl Condition {
    pub fn run(setup: Setup, progress: Progress) -> Result<Self, PaperError> {
        let float = Outcome::measure(&setup, &Reference::new(&setup.config), progress)?;
        let model = match setup.config.design() {
            Ok(design) => Ok(Outcome::measure(&setup, &Driver::model(&design), progress)?),
            Err(reason) => Err(reason),
        };
        Ok(Self { setup, float, model })
    }

    pub fn outcome(&self, engine: Engine) -> Result<&Outcome, &ConfigError> {
        match engine {
            Engine::Float => Ok(&self.float),
            Engine::Model => self.model.as_ref(),
        }
    }

    /// The engines that ran.
    pub fn outcomes(&self) -> impl Iterator<Item = (Engine, &Outcome)> {
        Engine::ALL.into_iter().filter_map(|engine| Some((engine, self.outcome(engine).ok()?)))
    }
}

/// One engine's results.
#[derive(Debug)]
pub(super) struct Outcome {
    pub summary: Summary,
    pub learning: Learning,
    pub per_run: PerRun,
}

impl Outcome {
    fn measure(
        setup: &Setup,
        automaton: &(impl Automaton + Clone + Sync),
        progress: Progress,
    ) -> Result<Self, PaperError> {
        let (mut per_run, mut runs) = (PerRun::default(), Vec::new());
        let summary = setup.survey.inspect_in_parallel(automaton, |run| {
            per_run.add(&run);
            runs.push(run.trials);
            progress(setup.work_per_run());
        })?;
        let learning = Learning::of(&runs, setup.criterion().into());
        Ok(Self { summary, learning: learning.ok_or(PaperError::TooFewHits)?, per_run })
    }
}

/// What must be measured within each run, before the runs are averaged.
#[derive(Debug, Default)]
pub(super) struct PerRun {
    pub delay: Course,
    pub actions: Course,
    /// The mean reward over the [`QUOTED_TRIALS`].
    pub quoted_reward: Sample,
    /// The share of all weight that changes hands over the last quarter.
    pub drift: Sample,
    /// `1 / Σw²` at the end: how many equal weights would be as spread out.
    pub effective_oscillators: Sample,
}

impl PerRun {
    fn add(&mut self, run: &Run) {
        self.delay.add(run.trials.iter().map(|trial| trial.delay.map(|delay| delay as f64)));
        self.actions.add(run.trials.iter().map(|trial| Some(trial.actions.into())));
        let quoted: Sample = run.trials[QUOTED_TRIALS].iter().map(|trial| trial.reward).collect();
        self.quoted_reward.extend(quoted.mean());
        let earlier = at_last_quarter(&run.history);
        let changes = earlier.iter().zip(&run.weights).map(|(then, now)| (now - then).abs());
        self.drift.push(changes.sum::<f64>() / 2.0);
        self.effective_oscillators.push(run.weights.iter().map(|w| w * w).sum::<f64>().recip());
    }
}

/// The reading of the weights from the start of the last quarter.
pub(super) fn at_last_quarter<T>(history: &[Vec<T>]) -> &[T] {
    &history[(history.len() - 1) / 4 * 3]
}
