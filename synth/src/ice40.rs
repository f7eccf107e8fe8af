//! yosys, nextpnr and icepack for the iCE40 HX8K.

use std::collections::HashMap;
use std::path::Path;

use regex::Regex;
use rust_hdl::fpga::toolchains::icestorm::generate_pcf;
use sbfa_boards::{BoardTop, BuildOptions, CLOCK_HZ};
use sbfa_model::Design;
use serde::{Deserialize, Serialize};

use crate::error::{read, write};
use crate::{Error, PowerUp, TOP, Tool, to_verilog};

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

/// The tools of a build, and the files that it leaves besides their logs. The bitstream is last.
pub(crate) const TOOLS: [Tool; 3] = [Tool::YOSYS, Tool::NEXTPNR, Tool::ICEPACK];
pub(crate) const FILES: [&str; 6] =
    ["sbfa.v", "sbfa.pcf", "sbfa.json", "report.json", "sbfa.asc", "sbfa.bin"];

/// Makes `sbfa.bin` in `folder` from [`board_sources`], unless the design does not fit or misses the
/// board's clock.
pub(crate) fn make_bitstream([verilog, pins]: &[String; 2], folder: &Path) -> Result<Fit, Error> {
    write(folder, "sbfa.pcf", pins)?;
    write(folder, "sbfa.v", verilog)?;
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

/// Places `verilog`, whose top module is `sbfa`, on an HX8K with three seeds and any pins. Returns
/// the one in the middle.
pub(crate) fn place_freely(verilog: &str, folder: &Path) -> Result<Fit, Error> {
    write(folder, "sbfa.v", verilog)?;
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
