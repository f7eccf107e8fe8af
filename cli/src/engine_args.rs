//! The choice of what runs the automaton.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use sbfa_boards::BuildOptions;
use sbfa_boards::host::{Link, LinkError};
use sbfa_model::{ClockedModel, Config, ConfigError, Design, Device, Driver, Model, Reference};
use sbfa_testbench::{Host, Rtl, SimulatedBoard, Simulator, Traced, Verilog};

use crate::{engine::Engine, mistake::Mistake, output, port_args::PortArgs, state_args::Plan};

/// Why a simulated bitstream may be slow to start.
pub const BITSTREAM_WAIT: &str =
    "each new bitstream is built and compiled once, which takes a minute or two";

/// The flags that choose an engine.
#[derive(Debug, Args)]
pub struct EngineArgs {
    /// What runs the automaton [default: model; rtl with --vcd; board with --port]
    #[arg(long, value_enum)]
    engine: Option<Kind>,

    /// Write a trace of every clock, and a GTKWave save file beside it
    #[arg(long, value_name = "FILE")]
    vcd: Option<PathBuf>,

    #[command(flatten)]
    line: PortArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Kind {
    /// The paper's equations in f64
    Float,
    /// The hardware's arithmetic in software, bit for bit
    Model,
    /// The rust-hdl modules in rust-hdl's simulator
    Rtl,
    /// The exported Verilog under Verilator
    Verilog,
    /// The packed bitstream, simulated at its pins behind the serial driver
    Bitstream,
    /// A board on a serial port
    Board,
}

impl EngineArgs {
    /// Gives the chosen engine to `work`, and saves its state if that succeeds. The trace is
    /// completed even if it fails, which is when a trace is wanted most.
    pub fn with_engine<T>(
        &self,
        plan: &Plan,
        work: impl FnOnce(&mut Engine) -> Result<T>,
    ) -> Result<T> {
        let mut engine = self.start(plan)?;
        let outcome = work(&mut engine).and_then(|result| {
            if let Some(destination) = &plan.destination {
                destination.save(&engine.save()?)?;
            }
            Ok(result)
        });
        let finished = engine.finish();
        outcome.and_then(|result| finished.map(|()| result))
    }

    /// The files that the engine will write.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.vcd.iter().flat_map(|path| Traced::files(path))
    }

    /// The engine asked for, if the other flags suit it.
    fn kind(&self, plan: &Plan) -> Result<Kind, Mistake> {
        use Kind::*;
        let (tracing, port) = (self.vcd.is_some(), self.line.port.is_some());
        let default = match (port, tracing) {
            (true, _) => Board,
            (false, true) => Rtl,
            (false, false) => Model,
        };
        let kind = self.engine.unwrap_or(default);
        let complaint = if tracing && !matches!(kind, Model | Rtl | Verilog) {
            "has no clocks for --vcd to trace; choose model, rtl or verilog"
        } else if kind == Float && (plan.origin.is_some() || plan.destination.is_some()) {
            "has no registers to --load or --save; choose model"
        } else if port && kind != Board {
            "has no --port; choose board"
        } else if self.line.baud.is_some() && !matches!(kind, Bitstream | Board) {
            "has no --baud; choose bitstream or board"
        } else {
            return Ok(kind);
        };
        Err(Mistake(format!("--engine {} {complaint}", format!("{kind:?}").to_lowercase())))
    }

    fn start(&self, plan: &Plan) -> Result<Engine> {
        let config = &plan.config;
        match self.kind(plan)? {
            Kind::Float => Ok(Engine::Float(Reference::new(config))),
            Kind::Model if self.vcd.is_none() => {
                Ok(Engine::Model(drive(Model::new(&config.design()?), plan)?))
            }
            Kind::Model => self.simulate(Box::new(ClockedModel::new(&shape(config)?)), plan),
            Kind::Rtl => self.simulate(Box::new(Rtl::new(&shape(config)?)), plan),
            Kind::Verilog => {
                let shape = shape(config)?;
                let wait = "Verilator compiles each new core once, which takes a while";
                self.simulate(Box::new(output::note_if_slow(wait, || Verilog::new(&shape))?), plan)
            }
            Kind::Bitstream => {
                let (shape, baud) = (shape(config)?, self.line.baud.unwrap_or_default());
                let options = BuildOptions { baud, ..BuildOptions::default() };
                let board = output::note_if_slow(BITSTREAM_WAIT, || {
                    SimulatedBoard::from_bitstream(&shape, &options)
                })?;
                Ok(Engine::Linked(drive(Box::new(Link::open_for(board, &shape)?) as _, plan)?))
            }
            Kind::Board => {
                let design = config.design()?;
                let mut link = self.line.connect(|serial| Link::open_for(serial, &design))?;
                ensure!(!link.autopilot()?, LinkError::Autopilot);
                Ok(Engine::Linked(drive(Box::new(link) as _, plan)?))
            }
        }
    }

    fn simulate(&self, mut simulator: Box<dyn Simulator>, plan: &Plan) -> Result<Engine> {
        if let Some(path) = &self.vcd {
            simulator = Box::new(Traced::new(simulator, &plan.config.design()?, path)?);
        }
        Ok(Engine::Simulated(drive(Host::new(simulator)?, plan)?))
    }
}

fn drive<D: Device>(device: D, plan: &Plan) -> Result<Driver<D>> {
    let mut driver = Driver::new(device, &plan.config.design()?);
    if let Some(snapshot) = &plan.origin {
        driver.resume_from(snapshot.clone())?;
    }
    Ok(driver)
}

/// The core of `config` with the default rule, rates and seed. Each run begins by writing its own,
/// so one compiled simulation serves them all.
fn shape(config: &Config) -> Result<Design, ConfigError> {
    config.design()?.shape().config(config.periods.clone()).design()
}
