//! Measures the manual's figures of speed and size, and prints them as its tables.

mod cells;
mod commands;
mod fpga;
mod learning;
mod logs;
mod presets;
mod soft_cpu;
mod software;
mod table;
mod weak_spots;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use sbfa_synth::Tool;

#[derive(Parser)]
struct Arguments {
    /// What to measure [default: everything]
    sections: Vec<Section>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Section {
    /// Area, clock rate and clocks per step of each core alone
    Cores,
    /// Area and clock rate of whole bitstreams
    Boards,
    /// The parallel core beside the same rule in C on soft processors
    SoftCpu,
    /// The model beside NumPy
    Software,
    /// The sbfa command, which must be built beside this program
    Commands,
    /// Area and clock rate in standard cells
    Cells,
    /// How well the paper's rules learn
    Learning,
    /// The tracker on the sources that suit it least
    WeakSpots,
}

fn main() -> Result<()> {
    let Arguments { sections } = Arguments::parse();
    println!("## Tools\n");
    for tool in [Tool::YOSYS, Tool::NEXTPNR, Tool::VERILATOR, Tool::STA, Tool::RISCV_GCC] {
        println!("- {}: {}", tool.program(), tool.version()?);
    }
    for section in Section::value_variants() {
        if sections.is_empty() || sections.contains(section) {
            match section {
                Section::Cores => fpga::cores()?,
                Section::Boards => fpga::boards()?,
                Section::SoftCpu => soft_cpu::compare()?,
                Section::Software => software::compare()?,
                Section::Commands => commands::time()?,
                Section::Cells => cells::measure()?,
                Section::Learning => learning::measure()?,
                Section::WeakSpots => weak_spots::measure()?,
            }
        }
    }
    Ok(())
}
