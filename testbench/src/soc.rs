//! Exported cores on the bus of a PicoRV32, under Verilator.

use std::process::Command;
use std::{fs, io};

use sbfa_synth::{Bus, Error, Export, TOP};

use crate::verilator::{Harness, Verilated};
use crate::{Firmware, Port, pack};

const INPUTS: [Port; 3] = [("reset", 1), ("load_address", 14), ("load_data", 32)];
const OUTPUTS: [Port; 4] = [("word", 32), ("reporting", 1), ("exiting", 1), ("faulty", 1)];

/// The text of a `file` in the Python package `pythondata-cpu-PROCESSOR`.
pub fn packaged_verilog(processor: &str, file: &str) -> io::Result<String> {
    let script = format!("import pythondata_cpu_{processor} as p; print(p.data_location, end='')");
    let found = Command::new("python3").args(["-c", &script]).output()?;
    if !found.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&found.stderr)));
    }
    fs::read_to_string(format!("{}/{file}", String::from_utf8_lossy(&found.stdout)))
}

/// The system that `firmware/soc.h` describes.
pub struct Soc(Verilated);

/// How some firmware failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages are the documentation")]
pub enum Crash {
    #[error("main returned {0}")]
    Exit(u32),
    #[error("a trap or a bus error, with {address:#x} on the bus")]
    Fault { address: u32 },
    #[error("the firmware is still running")]
    Timeout,
}

impl Soc {
    /// Compiles the system, or finds it in the cache. `picorv32` is the text of `picorv32.v`.
    ///
    /// # Panics
    /// Unless each core has a Wishbone bus, and a name other than the usual one.
    pub fn new(picorv32: &str, cores: &[Export]) -> Result<Self, Error> {
        assert!(cores.iter().all(|it| it.bus == Some(Bus::Wishbone) && it.name.as_str() != TOP));
        let instance = |(index, core): (_, &Export)| format!("    `CORE({}, {index})\n", core.name);
        let top = include_str!("soc.v")
            .replace("@COUNT@", &cores.len().to_string())
            .replace("@CORES@", &String::from_iter(cores.iter().enumerate().map(instance)));
        let verilog = [picorv32, &String::from_iter(cores.iter().map(Export::verilog)), &top];
        Self::from_verilog(&verilog.concat())
    }

    /// Any other system whose top module has the ports of `soc.v`.
    pub fn from_verilog(verilog: &str) -> Result<Self, Error> {
        let harness = Harness { inputs: &INPUTS, outputs: &OUTPUTS, watched: &[] };
        Verilated::new(&harness, verilog, || Ok(verilog.to_owned())).map(Self)
    }

    /// Runs `firmware` from a reset, for `clocks` at most. Returns the words that it reports.
    pub fn run(&mut self, firmware: &Firmware, clocks: u64) -> Result<Vec<u32>, Crash> {
        Ok(self.run_timed(firmware, clocks)?.into_iter().map(|(_, word)| word).collect())
    }

    /// Like [`run`](Self::run), with the clock of each report before its word.
    pub fn run_timed(
        &mut self,
        firmware: &Firmware,
        clocks: u64,
    ) -> Result<Vec<(u64, u32)>, Crash> {
        for (address, &word) in (0..).zip(&firmware.0) {
            self.0.clock(pack(INPUTS, [1, address, word.into()]));
        }
        let mut reports = Vec::new();
        for clock in 0..clocks {
            let outputs = self.0.clock(0);
            let word = outputs as u32;
            match [32, 33, 34].map(|bit| outputs >> bit & 1 == 1) {
                [_, _, true] => return Err(Crash::Fault { address: word }),
                [_, true, _] if word == 0 => return Ok(reports),
                [_, true, _] => return Err(Crash::Exit(word)),
                [true, _, _] => reports.push((clock, word)),
                _ => {}
            }
        }
        Err(Crash::Timeout)
    }
}
