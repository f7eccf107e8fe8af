//! Telling a user's mistake from a tool's failure.

use std::process::ExitCode;

use sbfa_boards::OptionError;
use sbfa_boards::host::{LinkError, PortError};
use sbfa_lab::{LogError, TickError};
use sbfa_model::{ConfigError, SnapshotError};

/// An error that the user can put right. It names the value and the fix.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Mistake(pub String);

/// 2 for a mistake, as for the ones that clap finds, and 1 for any other failure.
pub fn exit_code(error: &anyhow::Error) -> ExitCode {
    let is_mistake = error.is::<Mistake>()
        || error.is::<ConfigError>()
        || error.is::<LogError>()
        || error.is::<TickError>()
        || error.is::<OptionError>()
        || error.is::<PortError>()
        || error.downcast_ref().is_some_and(|error| !matches!(error, &SnapshotError::Core(_)))
        || error.downcast_ref().is_some_and(LinkError::is_mistake)
        || error.downcast_ref().is_some_and(sbfa_synth::Error::is_mistake);
    if is_mistake { ExitCode::from(2) } else { ExitCode::FAILURE }
}
