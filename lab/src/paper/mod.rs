//! Every experiment of the paper, on the equations and on the hardware's arithmetic, as a report.

mod claims;
mod comparison;
mod condition;
mod course;
mod sections;

use sbfa_model::{ConfigError, Rule};

pub use claims::{Claim, Finding, Verdict};
use comparison::Comparison;
use condition::{Condition, Setup};
pub use sections::{File, REPORT, TIMINGS};

use crate::Task;
use crate::complexity::{self, Series};

/// The naive regime's criteria: primes, so that no period divides them.
const NAIVE_CRITERIA: [u16; 3] = [113, 1193, 11939];

/// The spacings of the naive regime's periods, from sparse to dense.
const NAIVE_STRIDES: [u16; 3] = [10, 2, 1];

/// The tasks in which the automaton meets the detectors.
const COMPARED_TASKS: [Task; 2] = [Task::Decaying, Task::NonResetting];

/// Is told of each piece of work that is done, in the units of [`Paper::work`].
pub type Progress<'a> = &'a (dyn Fn(u64) + Sync);

/// How thoroughly to repeat the paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paper {
    /// The independent runs behind each figure, at least 2.
    pub runs: usize,
    /// The source of every run's seed.
    pub seed: u32,
    /// Whether to time updates briefly, and LinUCB at fewer sizes.
    pub quick: bool,
}

/// Why the experiments gave no results.
#[derive(Debug, thiserror::Error)]
pub enum PaperError {
    /// An experiment's automaton cannot be made.
    #[error(transparent)]
    Config(#[from] ConfigError),
    /// An automaton failed.
    #[error(transparent)]
    Automaton(#[from] sbfa_model::Error),
    /// There is nothing to take a standard error of.
    #[error("too few runs had a hit to measure them")]
    TooFewHits,
}

impl Paper {
    /// The number of runs that the paper averages.
    pub const PUBLISHED_RUNS: usize = 100;

    /// The work that [`reproduce`](Self::reproduce) reports in all, about in proportion to time.
    pub fn work(&self) -> Result<u64, PaperError> {
        let setups = [self.toy_setups()?, self.naive_setups()?].concat();
        let comparisons = (COMPARED_TASKS.len() * self.runs) as u64 * Comparison::WORK_PER_RUN;
        Ok(setups.iter().map(Setup::work).sum::<u64>() + comparisons)
    }

    /// Does the experiments in rayon's threads. Only the timings depend on how many there are.
    pub fn reproduce(&self, progress: Progress) -> Result<Results, PaperError> {
        let run = |setups: Vec<Setup>| -> Result<Vec<_>, _> {
            setups.into_iter().map(|setup| Condition::run(setup, progress)).collect()
        };
        let compare = |task| Comparison::run(&Setup::toy(self, task, Rule::PcrMs)?, progress);
        Ok(Results {
            paper: *self,
            // First, while the threads are idle and cannot disturb it.
            costs: complexity::measure(self.quick),
            toy: run(self.toy_setups()?)?,
            comparisons: COMPARED_TASKS.into_iter().map(compare).collect::<Result<_, _>>()?,
            naive: run(self.naive_setups()?)?,
        })
    }

    fn toy_setups(&self) -> Result<Vec<Setup>, ConfigError> {
        let rules_on = |task| Rule::PAPER.map(|rule| Setup::toy(self, task, rule));
        Task::ALL.into_iter().flat_map(rules_on).collect()
    }

    fn naive_setups(&self) -> Result<Vec<Setup>, ConfigError> {
        let densities = |criterion| NAIVE_STRIDES.map(|by| Setup::naive(self, criterion, by));
        NAIVE_CRITERIA.into_iter().flat_map(densities).collect()
    }
}

/// All that was measured.
#[derive(Debug)]
pub struct Results {
    paper: Paper,
    /// By task, then by rule.
    toy: Vec<Condition>,
    /// By criterion, then by density.
    naive: Vec<Condition>,
    comparisons: Vec<Comparison>,
    costs: Vec<Series>,
}

impl Results {
    /// The paper's claims, each judged by these results.
    pub fn claims(&self) -> Vec<Claim> {
        claims::all(self)
    }

    /// The report and the files that go beside it.
    pub fn files(&self) -> Vec<File> {
        sections::files(self)
    }

    fn toy(&self, task: Task, rule: Rule) -> &Condition {
        let is_it = |it: &&Condition| (it.setup.task(), it.setup.config.rule) == (task, rule);
        self.toy.iter().find(is_it).expect("every rule is run on every task")
    }

    /// What Figure 1 shows.
    fn showcase(&self) -> &Condition {
        self.toy(Task::Decaying, Rule::PcrMs)
    }

    /// For each criterion, its conditions from sparse to dense.
    fn naive_by_criterion(&self) -> impl Iterator<Item = &[Condition]> {
        self.naive.chunks(NAIVE_STRIDES.len())
    }
}

/// A rule's name as the paper prints it.
fn printed(rule: Rule) -> String {
    rule.name().to_uppercase()
}

/// The arithmetic behind a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Engine {
    Float,
    Model,
}

impl Engine {
    const ALL: [Self; 2] = [Self::Float, Self::Model];

    fn name(self) -> &'static str {
        match self {
            Self::Float => "float",
            Self::Model => "model",
        }
    }
}
