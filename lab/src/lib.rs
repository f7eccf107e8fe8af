//! Experiments on an automaton: the paper's fixed-interval tasks, replays of event logs, and
//! reports on them.
//!
//! Everything here sees a core only as an [`Automaton`](sbfa_model::Automaton), so the same
//! experiment runs on the equations, on a simulator or on a board.
//!
//! ```
//! use sbfa_lab::{Experiment, Task};
//! use sbfa_model::{Config, Reference};
//!
//! let criterion = 24.try_into()?;
//! let toy = Experiment { task: Task::Decaying, criterion, trials: 200, runs: 20, seed: 1 };
//! let summary = toy.run_in_parallel(&Reference::new(&Config::preset("toy")?))?;
//! assert!(summary.settled.reward.mean() > Some(0.95));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod complexity;
pub mod detectors;
mod estimate;
mod events;
mod interval;
pub mod paper;
pub mod plots;
pub mod report;
mod sample;

pub use estimate::Estimate;
pub use events::{
    Answer, CommonGap, Cycle, EventLog, Findings, Lines, LogError, LogOptions, MAX_EVENTS,
    MAX_TICKS, Period, Poll, Recording, ReplayError, ReplayReport, Rhythm, Rival, Score, Scorer,
    Stray, Tick, TickError, TimeFormat, Timeline, choose_tick, replay,
};
pub use interval::{
    Convergence, Experiment, Learning, Metrics, Run, Session, Summary, Survey, Task, Trial,
};
pub use sample::Sample;
