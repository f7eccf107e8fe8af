//! Builds that are kept in the user's cache, by their sources and the tools' versions.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use sbfa_boards::BuildOptions;
use sbfa_model::Design;

use crate::error::{read, write};
use crate::{Error, Fit, Tool, board_sources, build};

/// The place in the cache for the thing of this `kind` that `inputs` make. Its folder exists.
pub fn cache_path(kind: &str, inputs: impl Hash) -> Result<PathBuf, Error> {
    let folder = dirs::cache_dir().unwrap_or_else(|| ".cache".into()).join("sbfa");
    fs::create_dir_all(&folder).map_err(Error::writing(&folder))?;
    let mut hasher = DefaultHasher::new();
    inputs.hash(&mut hasher);
    Ok(folder.join(format!("{kind}-{:016x}", hasher.finish())))
}

/// Like [`build`], but in the cache, and only if it is not there yet. Returns the folder.
pub fn cached_build(design: &Design, options: &BuildOptions) -> Result<(PathBuf, Fit), Error> {
    let versions = [Tool::YOSYS.version()?, Tool::NEXTPNR.version()?];
    let folder = cache_path("build", (board_sources(design, options), versions))?;
    // Another process may want the same build.
    let lock = folder.with_extension("lock");
    let _held = fs::File::create(&lock)
        .and_then(|file| file.lock().map(|()| file))
        .map_err(Error::writing(&lock))?;
    // This file is written last, so it vouches for the others.
    let finished = read(&folder.join("fit.json")).ok();
    if let Some(fit) = finished.and_then(|text| serde_json::from_str(&text).ok()) {
        return Ok((folder, fit));
    }
    let fit = build(design, options, &folder)?;
    write(&folder, "fit.json", &serde_json::json!(fit).to_string())?;
    Ok((folder, fit))
}
