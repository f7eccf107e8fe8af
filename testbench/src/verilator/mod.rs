//! Any Verilog with a top module `sbfa`, compiled by Verilator and loaded into this process.

mod compile;
mod library;

use std::fmt::Write;

pub(crate) use library::Verilated;
use sbfa_synth::TOP;

use crate::Port;

/// The signals by which a design is driven.
pub(crate) struct Harness<'a> {
    /// Packed into one word, the first lowest. `clock` is not among them.
    pub inputs: &'a [Port],
    /// Likewise.
    pub outputs: &'a [Port],
    /// Hierarchical names of signals of up to 32 bits.
    pub watched: &'a [String],
}

impl Harness<'_> {
    /// A wrapper that gives every design the same ports, so that one C++ shim serves them all.
    fn wrapper(&self) -> String {
        let mut text = format!(
            "module harness(input clock, input [63:0] inputs, output [63:0] outputs, \
             output [31:0] watched [0:{}]);\n    {TOP} dut(.clock(clock)",
            self.watched.len()
        );
        for (word, ports) in [("inputs", self.inputs), ("outputs", self.outputs)] {
            let mut lowest = 0;
            for (name, width) in ports {
                let _ = write!(text, ",\n        .{name}({word}[{lowest} +: {width}])");
                lowest += width;
            }
        }
        text.push_str(");\n");
        for (index, path) in self.watched.iter().enumerate() {
            let _ = writeln!(text, "    assign watched[{index}] = dut.{path};");
        }
        text + "endmodule\n"
    }
}
