//! The flags that carry a state from one command to the next.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use sbfa_model::{Config, Snapshot};

use crate::output::is_same_file;
use crate::state_file::{self, Destination};
use crate::{core_args::CoreArgs, mistake::Mistake};

#[derive(Debug, Args)]
pub struct StateArgs {
    /// Start from a saved state, which also describes the core
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,

    /// Save the final state
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

/// The core to run, where its state comes from, and where it goes.
pub struct Plan {
    pub config: Config,
    pub origin: Option<Snapshot>,
    pub destination: Option<Destination>,
}

impl StateArgs {
    /// Checks both files, and that none of the command's other `outputs` would overwrite them.
    pub fn plan(
        &self,
        core: &CoreArgs,
        usual_preset: &str,
        outputs: impl Iterator<Item = PathBuf>,
    ) -> Result<Plan> {
        for output in outputs {
            if self.load.iter().chain(&self.save).any(|state| is_same_file(state, &output)) {
                let name = output.display();
                return Err(Mistake(format!("{name} is for the state; name another file")).into());
            }
        }
        let (config, origin) = match &self.load {
            None => (core.config(usual_preset)?, None),
            Some(path) => {
                let origin = state_file::load(path)?;
                let saved = origin.config().with_context(|| path.display().to_string())?;
                (core.config_resuming(saved)?, Some(origin))
            }
        };
        Ok(Plan {
            config,
            origin,
            destination: self.saved_file().map(Destination::new).transpose()?,
        })
    }

    /// The file that will be written.
    pub fn saved_file(&self) -> Option<&Path> {
        self.save.as_deref()
    }
}
