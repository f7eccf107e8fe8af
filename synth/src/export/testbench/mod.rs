//! The self-checking testbench.

mod bus_host;
mod script;
mod stream_host;

use sbfa_model::{Inputs, Outputs};

use super::ports::{Port, Values, ports, stream_values};
use super::{Export, lines};

/// What each port of an export holds, clock by clock from the one after a reset.
#[derive(Clone, Debug, Default)]
pub struct Vectors(Vec<Line>);

#[derive(Clone, Debug)]
enum Line {
    Heading(&'static str),
    Hold { clocks: u32, values: Values },
}

impl Vectors {
    /// Adds a clock of a core with no bus.
    pub fn push(&mut self, inputs: Inputs, outputs: Outputs) {
        self.push_values(stream_values(inputs, outputs));
    }

    /// The number of clocks.
    pub fn clocks(&self) -> u64 {
        let clocks = |line: &Line| match line {
            Line::Heading(_) => 0,
            Line::Hold { clocks, .. } => u64::from(*clocks),
        };
        self.0.iter().map(clocks).sum()
    }

    fn push_values(&mut self, next: Values) {
        match self.0.last_mut() {
            Some(Line::Hold { clocks, values }) if *values == next => *clocks += 1,
            _ => self.0.push(Line::Hold { clocks: 1, values: next }),
        }
    }

    fn push_heading(&mut self, heading: &'static str) {
        self.0.push(Line::Heading(heading));
    }
}

impl Export {
    /// A short run that has the core learn, and tries its registers, refusals and reset.
    pub fn vectors(&self) -> Vectors {
        let script = script::script(&self.design);
        match self.bus {
            None => stream_host::play(&self.design, &script),
            Some(bus) => bus_host::play(&self.design, bus, &script),
        }
    }

    /// The Verilog of a module `NAME_tb`, which holds the core to `vectors`.
    pub fn testbench(&self, vectors: &Vectors) -> String {
        let all = ports(self.bus);
        let (inputs, outputs): (Vec<_>, Vec<_>) = all.into_iter().partition(|port| port.is_input);
        let each = |ports: &[Port], between: &str, text: fn(&Port) -> String| {
            Vec::from_iter(ports.iter().map(text)).join(between)
        };
        let signals = each(&all, "\n", |port| {
            let (name, range) = (port.name, range(port));
            match port.is_input {
                true => format!("    reg {range}{name} = 0;"),
                false => format!("    wire {range}{name};"),
            }
        });
        let connections = each(&all, ",\n", |it| format!("        .{0}({0})", it.name));
        let arguments =
            each(&all, ",\n", |it| format!("        input {}{}_is", range(it), it.name));
        let drives = each(&inputs, "\n", |it| format!("            {0} = {0}_is;", it.name));
        let checks = each(&outputs, "\n", |it| {
            format!("                check(\"{0}\", {0}, {0}_is);", it.name)
        });
        let legend = format!("        // count, {}", each(&all, ", ", |port| port.name.into()));
        let vectors = vectors.0.iter().map(|line| match line {
            Line::Heading(heading) => format!("\n        // {heading}\n{legend}"),
            Line::Hold { clocks, values } => {
                format!("        hold({clocks}, {});", values.map(literal).join(", "))
            }
        });
        self.fill(
            include_str!("../templates/testbench.v"),
            &[
                ("BANNER", &self.banner("//")),
                ("SIGNALS", &signals),
                ("CONNECTIONS", &connections),
                ("ARGUMENTS", &arguments),
                ("DRIVES", &drives),
                ("OUTPUTS", &each(&outputs, ", ", |port| port.name.into())),
                ("EXPECTED", &each(&outputs, ", ", |port| format!("{}_is", port.name))),
                ("CHECKS", &checks),
                ("VECTORS", &lines(vectors)),
            ],
        )
    }
}

fn range(port: &Port) -> String {
    if port.bits == 1 { String::new() } else { format!("[{}:0] ", port.bits - 1) }
}

fn literal(value: u32) -> String {
    if value < 10 { value.to_string() } else { format!("'h{value:x}") }
}
