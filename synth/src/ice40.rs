//! yosys, nextpnr and icepack for the iCE40 HX8K.

use std::collections::HashMap;
use std::path::Path;
use std::{fs, io};

use regex::Regex;
use rust_hdl::fpga::toolchains::icestorm::generate_pcf;
use sbfa_boards::{BoardTop, BuildOptions, CLOCK_HZ};
use sbfa_model::Design;
use serde::{Deserialize, Serialize};

use crate::error::{read, write};
use crate::{Error, Export, PowerUp, TOP, Tool, to_verilog};

const CLOCK_MHZ: f64 = CLOCK_HZ as f64 / 1e6;

/// The placements that a build tries before it gives up on timing.
const SEEDS: u32 = 6;

const SYNTHESIS: &str = "read_verilog sbfa.v; synth_ice40 -top sbfa -json sbfa.json";

/// What a design takes of the FPGA, and how fast it runs there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fit {
    /// Of 7,680.
    pub logic_cells: u32,
    /// Block RAMs, of 32.
    pub rams: u32,
    /// The highest clock rate, by nextpnr's timing analysis.
    pub fmax_mhz: f64,
    /// The placement seed that gave it.
    pub seed: u32,
}

/// The Verilog of a board's top, and its pin constraints.
pub fn board_sources(design: &Design, options: &BuildOptions) -> [String; 2] {
    let top = BoardTop::new(design, options);
    let pins = generate_pcf(&top);
    [to_verilog(top, TOP, PowerUp::Zero), pins]
}

/// Builds `sbfa.bin` in `folder`, beside its sources and the tools' logs. If the design does not
/// fit or misses the board's clock, there is no `sbfa.bin`, not even an earlier one.
pub fn build(design: &Design, options: &BuildOptions, folder: &Path) -> Result<Fit, Error> {
    [Tool::YOSYS, Tool::NEXTPNR, Tool::ICEPACK].iter().try_for_each(|t| t.locate().map(drop))?;
    let [verilog, pins] = board_sources(design, options);
    write(folder, "sbfa.pcf", &pins)?;
    let bitstream = folder.join("sbfa.bin");
    match fs::remove_file(&bitstream) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
        removed => removed.map_err(Error::writing(&bitstream))?,
    }
    write(folder, "sbfa.v", &verilog)?;
    Tool::YOSYS.run(folder, ["-p", SYNTHESIS])?;

    let mut best = 0.0_f64;
    for seed in 1..=SEEDS {
        let fit = place(folder, seed, &["--package", "cb132", "--pcf", "sbfa.pcf"])?;
        if fit.fmax_mhz >= CLOCK_MHZ {
            Tool::ICEPACK.run(folder, ["sbfa.asc", "sbfa.bin"])?;
            return Ok(fit);
        }
        best = best.max(fit.fmax_mhz);
    }
    Err(Error::TooSlow { fmax_mhz: best, clock_mhz: CLOCK_MHZ, log: Tool::NEXTPNR.log(folder) })
}

/// Places the exported core alone on an HX8K with three seeds, and returns the one in the middle.
pub fn measure_core(design: &Design, folder: &Path) -> Result<Fit, Error> {
    Export::new(design).write_verilog(folder)?;
    Tool::YOSYS.run(folder, ["-p", SYNTHESIS])?;
    let fits = (1..=3).map(|seed| place(folder, seed, &["--package", "ct256"]));
    let mut fits = fits.collect::<Result<Vec<_>, _>>()?;
    fits.sort_by(|a, b| a.fmax_mhz.total_cmp(&b.fmax_mhz));
    Ok(fits[1])
}

#[derive(Deserialize)]
struct Report {
    fmax: HashMap<String, ClockRate>,
    utilization: HashMap<String, Usage>,
}

#[derive(Deserialize)]
struct ClockRate {
    achieved: f64,
}

#[derive(Deserialize)]
struct Usage {
    used: u32,
}

fn place(folder: &Path, seed: u32, pins: &[&str]) -> Result<Fit, Error> {
    let options = format!(
        "--hx8k --json sbfa.json --asc sbfa.asc --report report.json --freq {CLOCK_MHZ} \
         --timing-allow-fail --seed {seed}"
    );
    let log = Tool::NEXTPNR.log(folder);
    if let Err(error) = Tool::NEXTPNR.run(folder, options.split(' ').chain(pins.iter().copied())) {
        return Err(read(&log).ok().and_then(|log| overflow(&log)).unwrap_or(error));
    }
    let fit = serde_json::from_str(&read(&folder.join("report.json"))?).ok().and_then(|report| {
        let Report { fmax, utilization } = report;
        Some(Fit {
            logic_cells: utilization.get("ICESTORM_LC")?.used,
            rams: utilization.get("ICESTORM_RAM")?.used,
            fmax_mhz: fmax.values().map(|clock| clock.achieved).reduce(f64::min)?,
            seed,
        })
    });
    fit.ok_or(Error::Failed { tool: Tool::NEXTPNR, log })
}

/// The resource that a design overflows. nextpnr writes no report then, only its log.
fn overflow(log: &str) -> Option<Error> {
    let usage = Regex::new(r"ICESTORM_(LC|RAM): *(\d+)/ *(\d+)").ok()?;
    usage.captures_iter(log).find_map(|found| {
        let resource = if &found[1] == "LC" { "logic cells" } else { "block RAMs" };
        let (used, available) = (found[2].parse().ok()?, found[3].parse().ok()?);
        (used > available).then_some(Error::TooLarge { resource, used, available })
    })
}
