//! What runs the automaton, once it is chosen.

use anyhow::{Result, bail};
use sbfa_lab::{Summary, Survey};
use sbfa_model::{Automaton, Device, Driver, Model, Reference, Snapshot};
use sbfa_testbench::{Host, Simulator};

/// An automaton that is ready to begin a run.
pub enum Engine {
    Float(Reference),
    Model(Driver<Model>),
    Simulated(Driver<Host<Box<dyn Simulator>>>),
    /// A board, real or simulated, behind the serial driver.
    Linked(Driver<Box<dyn Device>>),
}

impl Engine {
    /// Does every run of `survey`. Several go to all cores where the engine can be copied; a
    /// single one leaves its state in the engine.
    pub fn run(&mut self, survey: &Survey) -> Result<Summary> {
        Ok(match self {
            Self::Float(automaton) => survey.run_in_parallel(automaton)?,
            Self::Model(automaton) if survey.experiment().runs == 1 => survey.run_on(automaton)?,
            Self::Model(automaton) => survey.run_in_parallel(automaton)?,
            Self::Simulated(automaton) => survey.run_on(automaton)?,
            Self::Linked(automaton) => survey.run_on(automaton)?,
        })
    }

    /// The automaton itself, for a single run.
    pub fn automaton(&mut self) -> &mut dyn Automaton {
        match self {
            Self::Float(automaton) => automaton,
            Self::Model(automaton) => automaton,
            Self::Simulated(automaton) => automaton,
            Self::Linked(automaton) => automaton,
        }
    }

    /// The state as it is now.
    pub fn save(&mut self) -> Result<Snapshot> {
        Ok(match self {
            Self::Float(_) => bail!("the float engine has no registers to save"),
            Self::Model(driver) => driver.save()?,
            Self::Simulated(driver) => driver.save()?,
            Self::Linked(driver) => driver.save()?,
        })
    }

    /// Completes any trace.
    pub fn finish(self) -> Result<()> {
        if let Self::Simulated(driver) = self {
            driver.into_device().into_simulator().finish()?;
        }
        Ok(())
    }
}
