//! Builds that are kept in the user's cache, by their sources and the tools' versions.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

use sbfa_boards::BuildOptions;
use sbfa_model::Design;

use crate::error::{read, write};
use crate::ice40::{FILES, TOOLS, make_bitstream, place_freely};
use crate::{Error, Export, Fit, Tool, board_sources};

/// The place in the cache for the thing of this `kind` that `inputs` make. Its folder exists.
pub fn cache_path(kind: &str, inputs: impl Hash) -> Result<PathBuf, Error> {
    let folder = dirs::cache_dir().unwrap_or_else(|| ".cache".into()).join("sbfa");
    fs::create_dir_all(&folder).map_err(Error::writing(&folder))?;
    let mut hasher = DefaultHasher::new();
    inputs.hash(&mut hasher);
    Ok(folder.join(format!("{kind}-{:016x}", hasher.finish())))
}

/// Builds `sbfa.bin` in `folder`, beside its sources and the tools' logs, or copies all that from
/// the cache. If the build fails there is no `sbfa.bin`, not even an earlier one.
pub fn build(design: &Design, options: &BuildOptions, folder: &Path) -> Result<Fit, Error> {
    TOOLS.iter().try_for_each(|tool| tool.locate().map(drop))?;
    fs::create_dir_all(folder).map_err(Error::writing(folder))?;
    let bitstream = folder.join("sbfa.bin");
    match fs::remove_file(&bitstream) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
        removed => removed.map_err(Error::writing(&bitstream))?,
    }
    let sources = board_sources(design, options);
    // The tools run in the user's folder, so that their logs are there if they fail.
    let (kept, fit) = cached_fit(&sources, |cache| {
        let fit = make_bitstream(&sources, folder)?;
        copy_build(folder, cache).map(|()| fit)
    })?;
    copy_build(&kept, folder).map(|()| fit)
}

/// Like [`build`], but only in the cache. Returns the folder there.
pub fn cached_build(design: &Design, options: &BuildOptions) -> Result<(PathBuf, Fit), Error> {
    let sources = board_sources(design, options);
    cached_fit(&sources, |folder| make_bitstream(&sources, folder))
}

fn copy_build(from: &Path, to: &Path) -> Result<(), Error> {
    fs::create_dir_all(to).map_err(Error::writing(to))?;
    let logs = TOOLS.map(|tool| tool.log(Path::new("")));
    logs.into_iter().chain(FILES.map(PathBuf::from)).try_for_each(|name| {
        fs::copy(from.join(&name), to.join(&name)).map(drop).map_err(Error::writing(&to.join(name)))
    })
}

/// The area of the exported core alone on an HX8K, and its median clock rate over three seeds.
pub fn measure_core(design: &Design) -> Result<Fit, Error> {
    measure(&Export::new(design).verilog())
}

/// The same for any `verilog` whose top module is `sbfa`.
pub fn measure(verilog: &str) -> Result<Fit, Error> {
    Ok(cached_fit(verilog, |folder| place_freely(verilog, folder))?.1)
}

fn cached_fit(
    sources: impl Hash,
    make: impl FnOnce(&Path) -> Result<Fit, Error>,
) -> Result<(PathBuf, Fit), Error> {
    let versions = [Tool::YOSYS.version()?, Tool::NEXTPNR.version()?];
    let folder = cache_path("build", (sources, versions))?;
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
    let fit = make(&folder)?;
    write(&folder, "fit.json", &serde_json::json!(fit).to_string())?;
    Ok((folder, fit))
}
