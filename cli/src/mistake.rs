//! Telling a user's mistake from a tool's failure.

use std::process::ExitCode;

use sbfa_lab::{LogError, TickError};
use sbfa_model::ConfigError;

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
        || error.downcast_ref().is_some_and(sbfa_synth::Error::is_mistake);
    if is_mistake { ExitCode::from(2) } else { ExitCode::FAILURE }
}
