use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::Tool;

/// Why an export or a build did not come about.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages are the documentation")]
pub enum Error {
    #[error("{} is not installed; on Debian or Ubuntu, run: sudo apt-get install {}", .0.program(), .0.package())]
    Missing(Tool),
    #[error("{} failed; its log is {}", .tool.program(), .log.display())]
    Failed { tool: Tool, log: PathBuf },
    #[error("cannot write {}: {cause}", .path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("cannot read {}: {cause}", .path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error(
        "the design needs {used} {resource}, {} more than the {available} that the FPGA has; use \
         fewer oscillators or a smaller --period-bits",
        .used - .available
    )]
    TooLarge { resource: &'static str, used: u32, available: u32 },
    #[error(
        "the design reaches {fmax_mhz:.1} MHz at best, {:.1} MHz short of the board's {clock_mhz}; \
         the critical path is in {}",
        .clock_mhz - .fmax_mhz,
        .log.display()
    )]
    TooSlow { fmax_mhz: f64, clock_mhz: f64, log: PathBuf },
}

impl Error {
    /// Names `path` in the error of a write to it.
    pub fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Unwritable { path: path.into(), cause }
    }
}

/// Writes a file in `folder`, which is made if need be, and returns its path.
pub(crate) fn write(folder: &Path, name: &str, text: &str) -> Result<PathBuf, Error> {
    fs::create_dir_all(folder).map_err(Error::writing(folder))?;
    let path = folder.join(name);
    fs::write(&path, text).map_err(Error::writing(&path))?;
    Ok(path)
}

pub(crate) fn read(path: &Path) -> Result<String, Error> {
    fs::read_to_string(path).map_err(|cause| Error::Unreadable { path: path.into(), cause })
}
