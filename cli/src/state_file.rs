//! Saved state on disk.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sbfa_model::Snapshot;
use tempfile::NamedTempFile;

use crate::mistake::Mistake;

/// Reads a file, and refuses one that is damaged or foreign.
pub fn load(path: &Path) -> Result<Snapshot> {
    let (name, mut bytes) = (path.display(), Vec::new());
    File::open(path)
        .and_then(|file| file.take(Snapshot::MAX_BYTES).read_to_end(&mut bytes))
        .map_err(|error| {
            Mistake(format!("cannot read {name}: {error}; name a file that sbfa has saved"))
        })?;
    Snapshot::from_bytes(&bytes).with_context(|| name.to_string())
}

/// A place that was found fit to save in.
pub struct Destination(PathBuf);

impl Destination {
    /// Call it before the work, so that a wrong path wastes none. It leaves nothing behind.
    pub fn new(path: &Path) -> Result<Self, Mistake> {
        let refuse = |cause: String| {
            let name = path.display();
            Mistake(format!(
                "cannot write {name}: {cause}; name a file in a folder you can write to"
            ))
        };
        // A link is written through, not replaced.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path));
        let destination = Self(target.map_err(|error| refuse(error.to_string()))?);
        let is_file = match fs::metadata(&destination.0) {
            Ok(found) => found.is_file(),
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                return Err(refuse(error.to_string()));
            }
            Err(_) => !path.to_string_lossy().ends_with(std::path::is_separator),
        };
        if !is_file {
            return Err(refuse("it is not a regular file".into()));
        }
        destination.draft().map_err(|error| refuse(error.kind().to_string()))?;
        Ok(destination)
    }

    /// Replaces the file with a state.
    pub fn save(&self, snapshot: &Snapshot) -> Result<()> {
        self.write(&snapshot.to_bytes())
    }

    /// Replaces the file in one step: whatever happens, it has the old contents or the new.
    pub fn write(&self, contents: &[u8]) -> Result<()> {
        let write = || -> io::Result<File> {
            let mut draft = self.draft()?;
            draft.write_all(contents)?;
            draft.as_file().sync_all()?;
            Ok(draft.persist(&self.0)?)
        };
        write().map(drop).with_context(|| format!("cannot write {}", self.0.display()))
    }

    /// A new file beside the destination, with a usual file's permissions and not a temporary's.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.0.parent().unwrap_or(&self.0);
        tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
    }
}
