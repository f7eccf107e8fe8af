//! The tools' scripts, and what they report.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{env, fs};

use tempfile::TempDir;

use super::rams::{RamModule, RamStyle};
use crate::error::{read, write};
use crate::{Error, Tool};

/// The clock that slack is measured against. It does not steer the mapping.
const PERIOD_NS: f64 = 10.0;

/// The tools work in a folder of their own, on a copy of the library. So no path of the user's
/// enters a script, not even the one that yosys writes for ABC.
pub struct Flow<'a> {
    scratch: TempDir,
    log_folder: &'a Path,
}

/// What the tools made of a design.
pub struct Mapped {
    pub netlist: String,
    /// Macros included.
    pub cells: u32,
    pub area: f64,
    pub period_ns: f64,
    /// yosys's count of the top module's parts, before mapping.
    parts: String,
}

impl Mapped {
    pub fn instances(&self, module: &str) -> u32 {
        number_after(&self.parts, &format!("{module} ")).unwrap_or(0)
    }
}

impl<'a> Flow<'a> {
    pub fn new(liberty: &[u8], log_folder: &'a Path) -> Result<Self, Error> {
        // yosys gives ABC the library's whole path, and cannot quote every character.
        let is_plain = |folder: &PathBuf| !folder.to_string_lossy().contains([';', '"', '\'', '#']);
        let parent = Some(env::temp_dir()).filter(is_plain).unwrap_or_else(|| "/tmp".into());
        let scratch = TempDir::new_in(&parent).map_err(Error::writing(&parent))?;
        let copy = scratch.path().join("cells.lib");
        fs::write(&copy, liberty).map_err(Error::writing(&copy))?;
        Ok(Self { scratch, log_folder })
    }

    /// Maps and times the module `top`, with a cell called `driver` before each input.
    pub fn run(
        &self,
        verilog: &str,
        top: &str,
        rams: &[RamModule],
        rams_as: RamStyle,
        driver: Option<&str>,
    ) -> Result<Mapped, Error> {
        let folder = self.scratch.path();
        for (name, text) in [
            ("core.v", verilog.into()),
            ("stand_ins.v", rams.iter().map(RamModule::stand_in).collect()),
            ("synthesis.ys", synthesis(top, rams, rams_as)),
            ("map.abc", include_str!("map.abc").into()),
            ("ports.abc", driver.map(|it| format!("set_driving_cell {it}\n")).unwrap_or_default()),
        ] {
            write(folder, name, &text)?;
        }
        Tool::YOSYS.run(folder, ["synthesis.ys"]).map_err(|_| self.failure(Tool::YOSYS))?;
        let made = |name| read(&folder.join(name)).map_err(|_| self.failure(Tool::YOSYS));
        let (netlist, parts, size) = (made("netlist.v")?, made("parts.txt")?, made("size.txt")?);
        let (cells, area) = number_after(&size, "Number of cells:")
            .zip(number_after(&size, &format!("Chip area for module '\\{top}':")))
            .ok_or_else(|| self.failure(Tool::YOSYS))?;
        let period_ns = number_after(&self.analyse(&timing(top, driver))?, "worst slack")
            .map(|slack: f64| PERIOD_NS - slack)
            .filter(|&period| period > 0.0)
            .ok_or_else(|| self.failure(Tool::STA))?;
        Ok(Mapped { netlist, cells, area, period_ns, parts })
    }

    /// Has OpenSTA read the library and run `script`. Returns its log.
    pub fn analyse(&self, script: &str) -> Result<String, Error> {
        let folder = self.scratch.path();
        write(folder, "timing.tcl", &format!("read_liberty cells.lib\n{script}"))?;
        // OpenSTA exits with 0 after an error, and times around a cell that it does not know.
        let is_fault = |line: &str| line.starts_with("Error") || line.contains("black box");
        Tool::STA
            .run(folder, ["-no_init", "-no_splash", "-exit", "timing.tcl"])
            .and_then(|()| read(&Tool::STA.log(folder)))
            .ok()
            .filter(|log| !log.lines().any(is_fault))
            .ok_or_else(|| self.failure(Tool::STA))
    }

    /// Keeps the log of `tool`, and points to it.
    pub fn failure(&self, tool: Tool) -> Error {
        self.keep_log(tool).err().unwrap_or(Error::Failed { tool, log: tool.log(self.log_folder) })
    }

    pub fn keep_logs(&self) -> Result<(), Error> {
        [Tool::YOSYS, Tool::STA].into_iter().try_for_each(|tool| self.keep_log(tool))
    }

    fn keep_log(&self, tool: Tool) -> Result<(), Error> {
        let kept = tool.log(self.log_folder);
        fs::copy(tool.log(self.scratch.path()), &kept).map(drop).map_err(Error::writing(&kept))
    }
}

/// `-nocleanup` puts ABC's files in the scratch folder, under a path that needs no quotes.
fn synthesis(top: &str, rams: &[RamModule], rams_as: RamStyle) -> String {
    let for_each_ram = |command: &str| -> String {
        rams.iter().map(|ram| format!("{command} {}\n", ram.name)).collect()
    };
    let keep_rams = for_each_ram("setattr -mod -set keep_hierarchy 1");
    let (settle_rams, add_stand_ins) = match rams_as {
        RamStyle::FlipFlops => (for_each_ram("setattr -mod -unset keep_hierarchy"), String::new()),
        RamStyle::Macros => (
            for_each_ram("blackbox"),
            "read_verilog -overwrite stand_ins.v; proc; techmap; dfflibmap -liberty cells.lib\n\
             abc -nocleanup -liberty cells.lib -script map.abc; opt_clean\n"
                .into(),
        ),
    };
    format!(
        "read_liberty -lib -ignore_miss_dir cells.lib
read_verilog core.v
hierarchy -check -top {top}
proc
{keep_rams}flatten
tee -o parts.txt stat {top}
{settle_rams}synth -flatten -nofsm -noabc -top {top}
dfflibmap -liberty cells.lib
abc -nocleanup -liberty cells.lib -constr ports.abc -script map.abc
setundef -zero
splitnets
opt_clean -purge
select -assert-none t:$*
check -assert
tee -o size.txt stat -liberty cells.lib {top}
write_verilog -noattr -noexpr -simple-lhs netlist.v
{add_stand_ins}write_verilog -noattr -noexpr -simple-lhs timed.v
"
    )
}

/// Inputs come at the clock's edge, and outputs are due by the next. Only the stand-ins for macros
/// have cells below the top.
fn timing(top: &str, driver: Option<&str>) -> String {
    let drive = driver.map(|it| format!("set_driving_cell -lib_cell {it} $inputs"));
    format!(
        "set_cmd_units -time ns
read_verilog timed.v
link_design {top}
create_clock -name clock -period {PERIOD_NS} clock
set inputs [lsearch -all -inline -not -exact [all_inputs] [get_ports clock]]
set_input_delay -clock clock 0 $inputs
set_output_delay -clock clock 0 [all_outputs]
{}
check_setup -verbose -no_clock -no_input_delay -no_output_delay -loops
report_checks -fields {{capacitance slew nets fanout}} -digits 3
set rams [get_cells -quiet */*]
if {{[llength $rams]}} {{ report_checks -from $rams -digits 3; report_checks -to $rams -digits 3 }}
report_worst_slack -digits 6
",
        drive.unwrap_or_default()
    )
}

/// The number that ends the line that starts with `label`.
fn number_after<T: FromStr>(report: &str, label: &str) -> Option<T> {
    report.lines().find_map(|line| line.trim_start().strip_prefix(label)?.trim().parse().ok())
}
