//! What yosys does: picks the mutations, builds them in, and shows some to change nothing.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use sbfa_model::Design;
use sbfa_synth::{Export, Tool};
use sbfa_testbench::Mutant;

use crate::Result;

const SECONDS_FOR_A_PROOF: u32 = 20;

/// The arguments of one `mutate` command.
pub struct Mutation(String);

impl Mutation {
    fn option(&self, name: &str) -> Option<&str> {
        self.0.split(' ').skip_while(|&word| word != name).nth(1)
    }
}

impl fmt::Display for Mutation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [mode, cell, port, bit, wire] = ["-mode", "-cell", "-port", "-portbit", "-wire"]
            .map(|name| self.option(name).unwrap_or_default());
        let cell = cell.trim_start_matches("$flatten").replace('\\', "");
        write!(f, "{mode} of {port}[{bit}] of {cell} {wire}")
    }
}

/// A core as flat word-level cells, with its constants folded away.
pub struct Netlist {
    folder: PathBuf,
}

impl Netlist {
    pub fn new(design: &Design, folder: &Path) -> Result<Self> {
        Export::new(design).write_verilog(folder)?;
        fs::write(folder.join("after_reset.v"), include_str!("after_reset.v"))?;
        let netlist = Self { folder: folder.into() };
        netlist.yosys(
            "read_verilog sbfa.v; prep -flatten -top sbfa; memory; opt -full; wreduce; \
             opt -full -purge; write_rtlil netlist.il",
        )?;
        netlist.write_graph("", "original.aig")?;
        Ok(netlist)
    }

    pub fn mutations(&self, count: u16, seed: u32) -> Result<Vec<Mutation>> {
        self.yosys(&format!(
            "read_rtlil netlist.il; mutate -list {count} -seed {seed} -o list.ys"
        ))?;
        let list = fs::read_to_string(self.folder.join("list.ys"))?;
        Ok(list.lines().map(|line| Mutation(line.trim_start_matches("mutate ").into())).collect())
    }

    /// Verilog with all of the `mutations`, numbered from 1, so that one compilation serves all.
    pub fn with_all(&self, mutations: &[Mutation]) -> Result<String> {
        let (port, width) = Mutant::SELECTOR;
        let lines = mutations.iter().zip(1..).map(|(Mutation(arguments), number)| {
            format!("mutate -ctrl {port} {width} {number} {arguments}\n")
        });
        let lines: String = lines.collect();
        self.yosys(&format!(
            "read_rtlil netlist.il\n{lines}opt_clean -purge; write_verilog -noattr mutants.v"
        ))?;
        Ok(fs::read_to_string(self.folder.join("mutants.v"))?)
    }

    /// Whether no host could tell the mutant from the core after a reset, if that is proved in time.
    pub fn is_shown_equivalent(&self, mutation: &Mutation) -> Result<bool> {
        // The graph has no clocks, so it would hide a fault in one.
        if mutation.option("-port") == Some("CLK") {
            return Ok(false);
        }
        self.write_graph(&format!("mutate {}", mutation.0), "mutant.aig")?;
        let script = format!(
            "miter -n original.aig mutant.aig; scleanup; scorr; dc2; scorr -F 2; \
             pdr -T {SECONDS_FOR_A_PROOF}"
        );
        Tool::ABC.run(&self.folder, ["-c", &script])?;
        Ok(fs::read_to_string(Tool::ABC.log(&self.folder))?.contains("Property proved"))
    }

    /// Each flip-flop's first value becomes an input. None is cleaned away, so that two graphs have
    /// the same inputs.
    fn write_graph(&self, mutate: &str, file: &str) -> Result<()> {
        self.yosys(&format!(
            "read_rtlil netlist.il\n{mutate}\nread_verilog -sv after_reset.v; \
             hierarchy -top after_reset; proc; flatten; dffunmap; techmap; setundef -zero; aigmap; \
             write_aiger -zinit {file}"
        ))
    }

    fn yosys(&self, script: &str) -> Result<()> {
        fs::write(self.folder.join("script.ys"), script)?;
        Ok(Tool::YOSYS.run(&self.folder, ["script.ys"])?)
    }
}
