//! Experiments on an automaton: the paper's fixed-interval tasks, and replays of event logs.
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
mod events;
mod interval;
mod sample;

pub use events::{
    EventLog, LogError, MAX_EVENTS, MAX_TICKS, ReplayError, Score, Scorer, Tick, TickError,
    Timeline, replay,
};
pub use interval::{Experiment, Metrics, Run, Session, Summary, Task, Trial};
pub use sample::Sample;
