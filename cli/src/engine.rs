//! The choice of what runs the automaton.

use anyhow::Result;
use clap::{Args, ValueEnum};
use sbfa_lab::{Experiment, Summary};
use sbfa_model::{Automaton, Config, Driver, Model, Reference};

/// The flags that choose an engine.
#[derive(Debug, Args)]
pub struct EngineArgs {
    /// What runs the automaton
    #[arg(long, value_enum, default_value_t = Kind::Model)]
    engine: Kind,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Kind {
    /// The paper's equations in f64
    Float,
    /// The hardware's arithmetic in software, bit for bit
    Model,
}

/// An automaton that is ready to begin a run.
pub enum Engine {
    Float(Reference),
    Model(Driver<Model>),
}

impl EngineArgs {
    /// Starts the chosen engine, or says why it cannot run `config`.
    pub fn start(&self, config: &Config) -> Result<Engine> {
        Ok(match self.engine {
            Kind::Float => Engine::Float(Reference::new(config)),
            Kind::Model => Engine::Model(Driver::model(&config.design()?)),
        })
    }
}

impl Engine {
    /// Does every run of `experiment`, on all cores where the engine can be copied.
    pub fn run(&mut self, experiment: &Experiment) -> Result<Summary> {
        Ok(match self {
            Self::Float(automaton) => experiment.run_in_parallel(automaton)?,
            Self::Model(automaton) => experiment.run_in_parallel(automaton)?,
        })
    }

    /// The automaton itself, for a single run.
    pub fn automaton(&mut self) -> &mut dyn Automaton {
        match self {
            Self::Float(automaton) => automaton,
            Self::Model(automaton) => automaton,
        }
    }
}
