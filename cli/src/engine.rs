//! The choice of what runs the automaton.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use sbfa_lab::{Experiment, Summary};
use sbfa_model::{Automaton, ClockedModel, Config, ConfigError, Design, Driver, Model, Reference};
use sbfa_testbench::{Host, Rtl, Simulator, Traced, Verilog};

use crate::{mistake::Mistake, output};

/// The flags that choose an engine.
#[derive(Debug, Args)]
pub struct EngineArgs {
    /// What runs the automaton [default: model, or rtl with --vcd]
    #[arg(long, value_enum)]
    engine: Option<Kind>,

    /// Write a trace of every clock, and a GTKWave save file beside it
    #[arg(long, value_name = "FILE")]
    vcd: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Kind {
    /// The paper's equations in f64
    Float,
    /// The hardware's arithmetic in software, bit for bit
    Model,
    /// The rust-hdl modules in rust-hdl's simulator
    Rtl,
    /// The exported Verilog under Verilator
    Verilog,
}

/// An automaton that is ready to begin a run.
pub enum Engine {
    Float(Reference),
    Model(Driver<Model>),
    Simulated(Driver<Host<Box<dyn Simulator>>>),
}

impl EngineArgs {
    /// Gives the chosen engine to `work`. The trace is completed even if that fails, which is
    /// when it is wanted most.
    pub fn with_engine<T>(
        &self,
        config: &Config,
        work: impl FnOnce(&mut Engine) -> Result<T>,
    ) -> Result<T> {
        let mut engine = self.start(config)?;
        let outcome = work(&mut engine);
        let finished = engine.finish();
        outcome.and_then(|result| finished.map(|()| result))
    }

    /// The files that the engine will write.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.vcd.iter().flat_map(|path| Traced::files(path))
    }

    fn start(&self, config: &Config) -> Result<Engine> {
        let tracing = self.vcd.is_some();
        let default = if tracing { Kind::Rtl } else { Kind::Model };
        let mut simulator: Box<dyn Simulator> = match self.engine.unwrap_or(default) {
            Kind::Float if tracing => bail!(Mistake(
                "--engine float has no clocks for --vcd to trace; choose model, rtl or verilog"
                    .into()
            )),
            Kind::Float => return Ok(Engine::Float(Reference::new(config))),
            Kind::Model if !tracing => return Ok(Engine::Model(Driver::model(&config.design()?))),
            Kind::Model => Box::new(ClockedModel::new(&shape(config)?)),
            Kind::Rtl => Box::new(Rtl::new(&shape(config)?)),
            Kind::Verilog => {
                let shape = shape(config)?;
                let wait = "Verilator compiles each new core once, which takes a while";
                Box::new(output::note_if_slow(wait, || Verilog::new(&shape))?)
            }
        };
        let design = config.design()?;
        if let Some(path) = &self.vcd {
            simulator = Box::new(Traced::new(simulator, &design, path)?);
        }
        Ok(Engine::Simulated(Driver::new(Host::new(simulator)?, &design)))
    }
}

/// The core of `config` with the default rule, rates and seed. Each run begins by writing its own,
/// so one compiled simulation serves them all.
fn shape(config: &Config) -> Result<Design, ConfigError> {
    let design = config.design()?;
    let (core, period_bits) = (Some(design.kind()), Some(design.period_bits()));
    Config { core, period_bits, ..Config::new(config.periods.clone()) }.design()
}

impl Engine {
    /// Does every run of `experiment`, on all cores where the engine can be copied.
    pub fn run(&mut self, experiment: &Experiment) -> Result<Summary> {
        Ok(match self {
            Self::Float(automaton) => experiment.run_in_parallel(automaton)?,
            Self::Model(automaton) => experiment.run_in_parallel(automaton)?,
            Self::Simulated(automaton) => experiment.run_on(automaton)?,
        })
    }

    /// The automaton itself, for a single run.
    pub fn automaton(&mut self) -> &mut dyn Automaton {
        match self {
            Self::Float(automaton) => automaton,
            Self::Model(automaton) => automaton,
            Self::Simulated(automaton) => automaton,
        }
    }

    fn finish(self) -> Result<()> {
        if let Self::Simulated(driver) = self {
            driver.into_device().into_simulator().finish()?;
        }
        Ok(())
    }
}
