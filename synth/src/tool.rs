//! The outside programs, and how to run them.

use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::Error;

/// A program that some command or test needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tool {
    program: &'static str,
    packages: &'static [&'static str],
    purpose: &'static str,
    version_flag: Option<&'static str>,
}

macro_rules! tools {
    ($($name:ident = $program:literal, $packages:expr, $flag:expr, $purpose:literal;)+) => {
        impl Tool {
            $(
                #[doc = concat!("`", $program, "`, for ", $purpose, ".")]
                pub const $name: Self = Self {
                    program: $program,
                    packages: &$packages,
                    purpose: $purpose,
                    version_flag: $flag,
                };
            )+
            /// Every tool.
            pub const ALL: &[Self] = &[$(Self::$name),+];
        }
    };
}

// A test holds these packages to scripts/packages.txt, which `make` installs from.
tools! {
    YOSYS = "yosys", ["yosys"], Some("-V"), "synthesis";
    ABC = "yosys-abc", ["yosys"], None, "proofs";
    NEXTPNR = "nextpnr-ice40", ["nextpnr-ice40", "fpga-icestorm-chipdb"], Some("--version"),
        "place and route";
    ICEPACK = "icepack", ["fpga-icestorm", "fpga-icestorm-chipdb"], None, "packing a bitstream";
    ICEUNPACK = "iceunpack", ["fpga-icestorm", "fpga-icestorm-chipdb"], None,
        "unpacking a bitstream";
    ICEBOX_VLOG = "icebox_vlog", ["fpga-icestorm", "fpga-icestorm-chipdb"], None,
        "turning a bitstream into Verilog";
    ICEPROG = "iceprog", ["fpga-icestorm"], None, "flashing a board";
    VERILATOR = "verilator", ["verilator"], Some("--version"), "simulating Verilog";
    MAKE = "make", ["make"], Some("--version"), "building Verilator's output";
    CXX = "g++", ["g++"], Some("--version"), "compiling Verilator's output";
    IVERILOG = "iverilog", ["iverilog"], Some("-V"), "simulating with unknown values";
    VVP = "vvp", ["iverilog"], Some("-V"), "running such a simulation";
    STA = "sta", ["opensta"], Some("-version"), "timing standard cells";
    RISCV_GCC = "riscv64-unknown-elf-gcc", ["gcc-riscv64-unknown-elf"], Some("--version"),
        "compiling the tests' firmware";
    RISCV_OBJCOPY = "riscv64-unknown-elf-objcopy", ["gcc-riscv64-unknown-elf"], Some("--version"),
        "making an image of it";
    GTKWAVE = "gtkwave", ["gtkwave"], None, "reading traces";
}

impl Tool {
    /// The name of the executable.
    pub fn program(self) -> &'static str {
        self.program
    }

    /// The Debian or Ubuntu packages that make it work.
    pub fn packages(self) -> &'static [&'static str] {
        self.packages
    }

    /// What it is needed for.
    pub fn purpose(self) -> &'static str {
        self.purpose
    }

    /// Finds it on the `PATH`.
    pub fn locate(self) -> Result<PathBuf, Error> {
        which::which(self.program).map_err(|_| Error::Missing(self))
    }

    /// The first line that it prints about its version, or its path if it prints none.
    pub fn version(self) -> Result<String, Error> {
        let path = self.locate()?;
        let output = self.version_flag.and_then(|flag| Command::new(&path).arg(flag).output().ok());
        let text = output.map(|output| [output.stdout, output.stderr].concat()).unwrap_or_default();
        let line = String::from_utf8_lossy(&text).lines().next().map(str::to_owned);
        Ok(line.unwrap_or_else(|| path.display().to_string()))
    }

    /// Where [`run`](Self::run) keeps its output.
    pub fn log(self, folder: &Path) -> PathBuf {
        folder.join(format!("{}.log", self.program))
    }

    /// Runs it in `folder`, with all that it prints going to its [`log`](Self::log).
    pub fn run<A: AsRef<OsStr>>(
        self,
        folder: &Path,
        arguments: impl IntoIterator<Item = A>,
    ) -> Result<(), Error> {
        let (program, log) = (self.locate()?, self.log(folder));
        let output = File::create(&log).map_err(Error::writing(&log))?;
        let errors = output.try_clone().map_err(Error::writing(&log))?;
        let mut command = Command::new(program);
        command.args(arguments).current_dir(folder).stdin(Stdio::null());
        match command.stdout(output).stderr(errors).status() {
            Ok(status) if status.success() => Ok(()),
            _ => Err(Error::Failed { tool: self, log }),
        }
    }
}
