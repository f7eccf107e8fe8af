//! `sbfa asic`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use sbfa_synth::{Bus, DEFAULT_LIBERTY, Export, Name, Ram, RamStyle, Tool};

use crate::{core_args::CoreArgs, output};

#[derive(Debug, Args)]
pub struct Asic {
    /// The folder for the netlist and the tools' logs
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// The standard cells to map onto
    #[arg(long, value_name = "FILE", default_value = DEFAULT_LIBERTY)]
    liberty: PathBuf,

    /// Leave the RAMs as macros, or build them from flip-flops
    #[arg(long, value_name = "KIND", default_value = "macros")]
    rams: RamStyle,

    /// The top module, which also starts the names of the RAMs and of the files
    #[arg(long, default_value_t)]
    name: Name,

    /// Put the registers behind wishbone or apb [default: the raw streams]
    #[arg(long)]
    bus: Option<Bus>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    core: CoreArgs,
}

impl Asic {
    pub fn execute(&self) -> Result<()> {
        let design = self.core.config("toy")?.design()?;
        let export = Export { design, name: self.name.clone(), bus: self.bus };
        let asic = output::note_if_slow("running yosys and OpenSTA", || {
            sbfa_synth::asic(&export, &self.liberty, self.rams, &self.out)
        })?;
        if self.json {
            output::print_json(&asic)
        } else {
            output::print(|out| self.write_report(out, &asic))
        }
    }

    fn write_report(&self, out: &mut dyn Write, asic: &sbfa_synth::Asic) -> io::Result<()> {
        writeln!(out, "library  {}", self.liberty.display())?;
        writeln!(out, "cells    {}", asic.cells)?;
        writeln!(out, "area     {:.0} (in the library's unit, usually µm²)", asic.area)?;
        writeln!(out, "Fmax     {:.1} MHz (before placement, with an ideal clock)", asic.fmax_mhz)?;
        let counted = match asic.rams_as {
            RamStyle::Macros => "as macros: not in cells or area; each pin is timed as a flip-flop",
            RamStyle::FlipFlops => "as flip-flops: in cells, area and Fmax",
        };
        writeln!(out, "RAMs     {} bits, {counted}", asic.ram_bits)?;
        for Ram { module, instances, .. } in &asic.rams {
            writeln!(out, "         {instances} × {module}")?;
        }
        writeln!(out, "netlist  {}", asic.netlist.display())?;
        writeln!(out, "timing   {}", Tool::STA.log(&self.out).display())
    }
}
