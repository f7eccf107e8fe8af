//! The fixed-interval experiment: trials make a run, and runs make a summary.

mod experiment;
mod session;
mod summary;
mod task;

pub use experiment::{Experiment, Run};
pub use session::{Session, Trial};
pub use summary::{Metrics, Summary};
pub use task::Task;
pub(crate) use task::decayed_reward;
