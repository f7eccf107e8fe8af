use super::format::VERSION;
use crate::{Error, Shape};

/// Why a state was not saved, read or restored.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages are the documentation")]
pub enum SnapshotError {
    #[error("this is not a state that sbfa has saved")]
    Foreign,
    #[error("the saved state is damaged or cut short: its checksum is wrong")]
    Damaged,
    #[error("the saved state has format version {0}, and this program reads version {VERSION}")]
    Version(u16),
    #[error("the saved state does not have the registers of any core that this program knows")]
    Malformed,
    #[error("the state is from {saved}, and does not fit {core}")]
    OtherCore { saved: Shape, core: Shape },
    #[error("the state has {register} {value}, which {core} cannot hold")]
    OutOfRange { register: &'static str, value: u16, core: Shape },
    #[error("the state's weights sum to {0:.3}, not 1")]
    TotalWeight(f64),
    #[error("the core's last action still waits for its feedback, so its state cannot be saved")]
    FeedbackOwed,
    #[error(transparent)]
    Core(#[from] Error),
}
