//! Checks on the user's Liberty file.

use std::path::{Path, PathBuf};
use std::{fs, io};

use regex::Regex;

use super::{Flow, RamStyle};
use crate::{Error, Tool};

/// A 180 nm library, where Debian's `qflow-tech-osu018` puts it.
pub const DEFAULT_LIBERTY: &str = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib";

/// A flip-flop, some gates, and an inverter that stands alone.
const PROBE: &str = "module probe(input clock, a, b, c, output reg state, output inverted);
    always @(posedge clock) state <= (state & a) ^ b;
    assign inverted = !c;
endmodule
";

/// Why a Liberty file will not do.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages are the documentation")]
pub enum LibraryError {
    #[error(
        "the default library, {DEFAULT_LIBERTY}, is not installed; name another with --liberty, \
         or on Debian or Ubuntu, run: sudo apt-get install qflow-tech-osu018"
    )]
    NoDefault,
    #[error("cannot read {}: {cause}; give --liberty a Liberty file", .path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("the result {} would replace the library; choose another --out", .0.display())]
    InTheWay(PathBuf),
    #[error(
        "{} cannot use {}; give --liberty an uncompressed Liberty file with a D flip-flop, a \
         buffer, an inverter and gates, and their areas and delay tables. The log is {}",
        .tool.program(),
        .path.display(),
        .log.display()
    )]
    Useless { path: PathBuf, tool: Tool, log: PathBuf },
}

/// The content of the library, which must be none of the `outputs`.
pub fn read<'a>(
    path: &Path,
    mut outputs: impl Iterator<Item = &'a PathBuf>,
) -> Result<Vec<u8>, LibraryError> {
    let cells = fs::read(path).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound if path == DEFAULT_LIBERTY => LibraryError::NoDefault,
        _ => LibraryError::Unreadable { path: path.into(), cause },
    })?;
    // Opening a pipe again could wait for ever.
    let is_library = |output: &&PathBuf| {
        path.is_file() && output.is_file() && same_file::is_same_file(path, output).unwrap_or(false)
    };
    outputs.find(is_library).map_or(Ok(cells), |output| Err(LibraryError::InTheWay(output.clone())))
}

/// Takes a trivial design through the flow, so that a failure is the library's and comes at once.
/// Returns the name of the library's plain inverter.
pub fn probe(flow: &Flow, path: &Path) -> Result<String, Error> {
    let inverter = Regex::new(r"(?m)^ *(\w+) \w+ \([^;]*\(inverted\)").expect("it is valid");
    // OpenSTA reads it first: yosys never returns from a file that ends within a string.
    let found = flow.analyse("").and_then(|_| {
        let mapped = flow.run(PROBE, "probe", &[], RamStyle::FlipFlops, None)?;
        let cell = inverter.captures(&mapped.netlist).map(|found| found[1].to_owned());
        cell.ok_or_else(|| flow.failure(Tool::YOSYS))
    });
    found.map_err(|error| match error {
        Error::Failed { tool, log } => {
            LibraryError::Useless { path: path.into(), tool, log }.into()
        }
        other => other,
    })
}
