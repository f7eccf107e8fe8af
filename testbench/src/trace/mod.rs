//! Traces for GTKWave.

mod layout;
mod rest;

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use sbfa_hdl::Watched;
use sbfa_model::{Design, Fraction, Inputs, Outputs};
use sbfa_synth::{Error, TOP};
use vcd::{IdCode, TimescaleUnit, Value, VarType, Writer};

use self::rest::Rest;
use crate::{INPUTS, OUTPUTS, Simulator, input_values, output_values};

/// Half a clock at 100 MHz, in nanoseconds.
const HALF_CLOCK: u64 = 5;

/// A signal in the trace.
struct Variable {
    group: &'static str,
    name: String,
    width: u32,
    /// Written as a real number, and only at [`Rest`].
    is_weight: bool,
}

/// Records a simulator in a VCD file. [`finish`](Simulator::finish) completes that, and writes a
/// GTKWave save file beside it, with the extension `gtkw`.
pub struct Traced<S> {
    simulator: S,
    path: PathBuf,
    writer: Writer<BufWriter<File>>,
    /// The clock, the inputs, the outputs, and then what the simulator watches.
    variables: Vec<Variable>,
    written: Vec<(IdCode, Option<u64>)>,
    nanoseconds: u64,
    rest: Rest,
    /// The first write that failed.
    health: io::Result<()>,
}

impl Traced<()> {
    /// The files that a trace at `path` writes: the VCD and its save file.
    pub fn files(path: &Path) -> [PathBuf; 2] {
        [path.into(), layout::path(path)]
    }
}

impl<S: Simulator> Traced<S> {
    /// Starts a trace of `simulator`, which runs the core of `design`.
    pub fn new(simulator: S, design: &Design, path: &Path) -> Result<Self, Error> {
        if path == layout::path(path) {
            let reason = "the save file takes that name; end the trace's in .vcd";
            return Err(Error::writing(path)(io::Error::new(io::ErrorKind::InvalidInput, reason)));
        }
        let ports = [("clock", 1)].into_iter().chain(INPUTS).chain(OUTPUTS).map(|(name, width)| {
            Variable { group: "ports", name: name.into(), width, is_weight: false }
        });
        let inside = simulator.watch().into_iter().map(|signal| Variable {
            group: signal.group,
            name: match signal.oscillator {
                Some(index) => format!("{}_{}", signal.name, design.periods()[index]),
                None => signal.name.into(),
            },
            width: signal.width as u32,
            is_weight: signal.is_weight(),
        });
        let variables: Vec<_> = ports.chain(inside).collect();
        let file = File::create(path).map_err(Error::writing(path))?;
        let mut writer = Writer::new(BufWriter::new(file));
        let codes = declare(&mut writer, &variables).map_err(Error::writing(path))?;
        let written = codes.into_iter().map(|code| (code, None)).collect();
        let (path, rest, health) = (path.into(), Rest::default(), Ok(()));
        Ok(Self { simulator, path, writer, variables, written, nanoseconds: 0, rest, health })
    }

    /// Writes one clock, from its rising edge.
    fn record(&mut self, inputs: Inputs, outputs: Outputs, inside: &[Watched]) -> io::Result<()> {
        let at_rest = self.rest.clock(inputs, outputs);
        let ports = [1].into_iter().chain(input_values(inputs)).chain(output_values(outputs));
        self.writer.timestamp(self.nanoseconds)?;
        for (index, value) in ports.chain(inside.iter().map(|signal| signal.value)).enumerate() {
            if !self.variables[index].is_weight || (at_rest && self.nanoseconds > 0) {
                self.change(index, value)?;
            }
        }
        self.writer.timestamp(self.nanoseconds + HALF_CLOCK)?;
        self.nanoseconds += 2 * HALF_CLOCK;
        self.change(0, 0)
    }

    fn change(&mut self, index: usize, value: u64) -> io::Result<()> {
        let (code, written) = &mut self.written[index];
        if written.replace(value) == Some(value) {
            return Ok(());
        }
        match self.variables[index] {
            Variable { is_weight: true, .. } => {
                self.writer.change_real(*code, Fraction::from_bits(value as u16).to_num())
            }
            Variable { width: 1, .. } => self.writer.change_scalar(*code, value == 1),
            Variable { width, .. } => {
                let bits = (0..width).rev().map(|bit| Value::from(value >> bit & 1 == 1));
                self.writer.change_vector(*code, bits)
            }
        }
    }
}

fn declare(
    writer: &mut Writer<BufWriter<File>>,
    variables: &[Variable],
) -> io::Result<Vec<IdCode>> {
    writer.timescale(1, TimescaleUnit::NS)?;
    writer.add_module(TOP)?;
    let mut codes = Vec::new();
    for group in variables.chunk_by(|a, b| a.group == b.group) {
        writer.add_module(group[0].group)?;
        for variable in group {
            codes.push(match variable.is_weight {
                true => writer.add_var(VarType::Real, 64, &variable.name, None)?,
                false => writer.add_wire(variable.width, &variable.name)?,
            });
        }
        writer.upscope()?;
    }
    writer.upscope()?;
    writer.enddefinitions()?;
    Ok(codes)
}

impl<S: Simulator> Simulator for Traced<S> {
    fn clock(&mut self, inputs: Inputs) -> Outputs {
        let inside = self.simulator.watch();
        let outputs = self.simulator.clock(inputs);
        if self.health.is_ok() {
            self.health = self.record(inputs, outputs, &inside);
        }
        outputs
    }

    fn watch(&self) -> Vec<Watched> {
        self.simulator.watch()
    }

    fn finish(&mut self) -> Result<(), Error> {
        for _ in 0..self.rest.clocks_away() {
            self.clock(Inputs::default());
        }
        std::mem::replace(&mut self.health, Ok(()))
            .and_then(|()| self.writer.timestamp(self.nanoseconds))
            .and_then(|()| self.writer.flush())
            .map_err(Error::writing(&self.path))?;
        let (path, text) = (layout::path(&self.path), layout::text(self));
        fs::write(&path, text).map_err(Error::writing(&path))
    }
}
