//! The RAMs of an export, and what becomes of them.

use std::str::FromStr;

use regex::Regex;
use sbfa_model::ConfigError;
use serde::Serialize;

/// What the RAMs are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum RamStyle {
    /// Modules for the user to supply. They are left out of the cells and the area, and timed as
    /// one of the library's flip-flops on each pin.
    Macros,
    /// Standard cells, counted and timed like the rest.
    FlipFlops,
}

impl RamStyle {
    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Macros => "macros",
            Self::FlipFlops => "flip-flops",
        }
    }
}

impl FromStr for RamStyle {
    type Err = ConfigError;

    fn from_str(name: &str) -> Result<Self, ConfigError> {
        ConfigError::choose("kind of RAM", name, &[Self::Macros, Self::FlipFlops], Self::name)
    }
}

/// The RAMs of one size.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Ram {
    /// The Verilog module that they are instances of.
    pub module: String,
    /// The words in each.
    pub words: u32,
    /// The bits in a word.
    pub width: u32,
    /// How many the core has.
    pub instances: u32,
}

/// A RAM's module in the Verilog of an export.
pub struct RamModule<'a> {
    pub name: &'a str,
    pub verilog: &'a str,
    header: &'a str,
    words: u32,
    width: u32,
}

pub fn find<'a>(verilog: &'a str, top: &str) -> Vec<RamModule<'a>> {
    let module = format!(r"(?ms)^(module ({top}_ram_(\d+)x(\d+)) \(.*?\);\n).*?^endmodule\n");
    let module = Regex::new(&module).expect("a name is an identifier");
    let number = |digits: &str| digits.parse().expect("a RAM's size is small");
    let found = module.captures_iter(verilog).map(|found| found.extract());
    found
        .map(|(verilog, [header, name, words, width])| RamModule {
            name,
            verilog,
            header,
            words: number(words),
            width: number(width),
        })
        .collect()
}

impl RamModule<'_> {
    pub fn counted(&self, instances: u32) -> Ram {
        Ram { module: self.name.into(), words: self.words, width: self.width, instances }
    }

    /// A flip-flop on each pin. Paths to and from a black box would not be timed at all.
    pub fn stand_in(&self) -> String {
        let (header, address_bits) = (self.header, self.words.ilog2());
        format!(
            "{header}\
             (* keep *) reg [{address_bits}:1] reading;\n\
             (* keep *) reg [{}:0] writing;\n\
             always @(posedge read_clock) {{reading, read_data}} <= {{read_address, read_data}};\n\
             always @(posedge write_clock) writing <= {{write_enable, write_address, write_data}};\n\
             endmodule\n",
            address_bits + self.width,
        )
    }
}
