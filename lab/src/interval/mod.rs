//! The fixed-interval experiment: trials make a run, and runs make a summary.

mod experiment;
mod learning;
mod session;
mod summary;
mod survey;
mod task;

pub use experiment::{Experiment, Run};
pub use learning::{Convergence, Learning};
pub use session::{Session, Trial};
pub(crate) use summary::last_quarter;
pub use summary::{Metrics, Summary};
pub use survey::Survey;
pub use task::Task;
pub(crate) use task::decayed_reward;
