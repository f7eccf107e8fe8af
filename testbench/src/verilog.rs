use sbfa_hdl::{Core, Watched};
use sbfa_model::{Design, Inputs, Outputs};
use sbfa_synth::{Error, Export};

use crate::ports::unpack_outputs;
use crate::verilator::{Harness, Verilated};
use crate::{INPUTS, OUTPUTS, Simulator, input_values, pack};

/// The exported Verilog under Verilator. Every flip-flop starts with a random value.
pub struct Verilog {
    simulation: Verilated,
    watched: Vec<Watched>,
}

impl Verilog {
    /// Compiles the core of `design`, or finds it in the cache.
    pub fn new(design: &Design) -> Result<Self, Error> {
        let watched = Core::new(design).watch();
        let paths: Vec<_> = watched.iter().map(Watched::path).collect();
        let harness = Harness { inputs: &INPUTS, outputs: &OUTPUTS, watched: &paths };
        let verilog = Export::new(design).verilog();
        let simulation = Verilated::new(&harness, &verilog, || Ok(verilog.clone()))?;
        Ok(Self { simulation, watched })
    }

    /// A second core at its power-up, without generating the Verilog again.
    pub fn another(&self) -> Self {
        Self { simulation: self.simulation.another(), watched: self.watched.clone() }
    }
}

impl Simulator for Verilog {
    fn clock(&mut self, inputs: Inputs) -> Outputs {
        unpack_outputs(self.simulation.clock(pack(INPUTS, input_values(inputs))))
    }

    fn watch(&self) -> Vec<Watched> {
        let value = |index| self.simulation.watch(index).into();
        let signals = self.watched.iter().enumerate();
        signals.map(|(index, signal)| Watched { value: value(index), ..*signal }).collect()
    }
}
