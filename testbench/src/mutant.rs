use sbfa_hdl::Watched;
use sbfa_model::{Inputs, Outputs};
use sbfa_synth::Error;

use crate::ports::unpack_outputs;
use crate::verilator::{Harness, Verilated};
use crate::{INPUTS, OUTPUTS, Port, Simulator, input_values, pack};

/// A core's netlist under Verilator, with faults built in and an extra input that picks one.
pub struct Mutant {
    simulation: Verilated,
    number: u16,
}

impl Mutant {
    /// The extra input. At 0 there is no fault.
    pub const SELECTOR: Port = ("mutant", 16);

    /// Compiles `netlist`, or finds it in the cache. No fault is picked.
    pub fn new(netlist: &str) -> Result<Self, Error> {
        let inputs = [&[Self::SELECTOR][..], &INPUTS].concat();
        let harness = Harness { inputs: &inputs, outputs: &OUTPUTS, watched: &[] };
        Ok(Self {
            simulation: Verilated::new(&harness, netlist, || Ok(netlist.into()))?,
            number: 0,
        })
    }

    /// A second core at its power-up, with the fault of this `number`.
    pub fn another(&self, number: u16) -> Self {
        Self { simulation: self.simulation.another(), number }
    }
}

impl Simulator for Mutant {
    fn clock(&mut self, inputs: Inputs) -> Outputs {
        let ports = pack(INPUTS, input_values(inputs));
        unpack_outputs(self.simulation.clock(ports << Self::SELECTOR.1 | u64::from(self.number)))
    }

    fn watch(&self) -> Vec<Watched> {
        Vec::new()
    }
}
