//! What can go wrong, in words for the user.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::{LibraryError, Tool};

/// Why an export, a build or a flash did not come about.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages are the documentation")]
pub enum Error {
    #[error(
        "{} is not installed; on Debian or Ubuntu, run: sudo apt-get install {}",
        .0.program(),
        .0.packages().join(" ")
    )]
    Missing(Tool),
    #[error("{} failed; its log is {}", .tool.program(), .log.display())]
    Failed { tool: Tool, log: PathBuf },
    #[error("cannot write {}: {cause}{}", .path.display(), advice(.cause))]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error(
        "{} is in the way, and no export made it; move it, or change --out or --name",
        .0.display()
    )]
    InTheWay(PathBuf),
    #[error("{0} is one of the core's own signals; choose another --name, such as {0}_core")]
    NameOfASignal(String),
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
    #[error(
        "iceprog finds no board; plug one in with a cable that carries data, or, if one is there, \
         give yourself permission with the udev rule from `sbfa board udev-rule`"
    )]
    NoBoard,
    #[error(
        "the board is on {port}, but iceprog has no permission to open its USB device; install \
         the udev rule from `sbfa board udev-rule`, then plug the board in again"
    )]
    UsbDenied { port: String },
    #[error(transparent)]
    Library(#[from] LibraryError),
}

impl Error {
    /// Names `path` in the error of a write to it.
    pub fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Unwritable { path: path.into(), cause }
    }

    /// Whether the user can put it right, as opposed to a tool or the system having failed.
    pub fn is_mistake(&self) -> bool {
        match self {
            Self::Missing(_) | Self::TooLarge { .. } | Self::NoBoard | Self::UsbDenied { .. } => {
                true
            }
            Self::Library(_) => true,
            Self::InTheWay(_) | Self::NameOfASignal(_) => true,
            Self::Unwritable { cause, .. } => {
                is_wrong_place(cause) || cause.kind() == ErrorKind::InvalidInput
            }
            Self::Failed { .. } | Self::Unreadable { .. } | Self::TooSlow { .. } => false,
        }
    }
}

/// Whether a write failed for its path, and not for a full or broken disk.
fn is_wrong_place(cause: &io::Error) -> bool {
    use ErrorKind::*;
    matches!(
        cause.kind(),
        NotFound
            | PermissionDenied
            | ReadOnlyFilesystem
            | AlreadyExists
            | NotADirectory
            | IsADirectory
            | InvalidFilename
    )
}

fn advice(cause: &io::Error) -> &'static str {
    if is_wrong_place(cause) { "; name a place that you can write to" } else { "" }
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
