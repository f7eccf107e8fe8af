use std::fs;
use std::hash::Hash;
use std::path::PathBuf;

use sbfa_synth::{Error, Tool, cache_path};

use super::Harness;

const OPTIONS: &str = "--cc --exe --build -j 2 -O3 --top-module harness --x-assign fast \
    --x-initial unique -Wno-fatal -Wno-lint -Wno-style -CFLAGS -fPIC -CFLAGS -fvisibility=hidden \
    -LDFLAGS -shared -MAKEFLAGS OPT_FAST=-O1 -MAKEFLAGS OPT_GLOBAL=-O0 -o simulation.so \
    harness.v design.v shim.cpp";

const SHIM: &str = include_str!("shim.cpp");

/// The path of a shared library that simulates `verilog` in `harness`. It is built once for each
/// `origin` of that Verilog and each version of Verilator, and kept in the user's cache.
pub(super) fn compile(
    harness: &Harness,
    origin: impl Hash,
    verilog: impl FnOnce() -> Result<String, Error>,
) -> Result<PathBuf, Error> {
    let wrapper = harness.wrapper();
    let key = (origin, &wrapper, SHIM, OPTIONS, Tool::VERILATOR.version()?);
    let library = cache_path("simulation", key)?;
    if library.exists() {
        return Ok(library);
    }

    Tool::MAKE.locate()?;
    Tool::CXX.locate()?;
    // Not in the cache, whose path may hold a space: Verilator's makefile refuses those.
    let work = tempfile::tempdir().map_err(Error::writing(&std::env::temp_dir()))?;
    for (name, text) in [("design.v", &*verilog()?), ("harness.v", &wrapper), ("shim.cpp", SHIM)] {
        fs::write(work.path().join(name), text).map_err(Error::writing(work.path()))?;
    }
    if let Err(error) = Tool::VERILATOR.run(work.path(), OPTIONS.split(' ')) {
        // The error points to the log in there.
        let _ = work.keep();
        return Err(error);
    }
    // Another process may be building the same library, so it appears whole or not at all.
    let staged = tempfile::NamedTempFile::new_in(library.with_file_name(""));
    let staged = staged.map_err(Error::writing(&library))?;
    fs::copy(work.path().join("obj_dir/simulation.so"), &staged)
        .and_then(|_| staged.persist(&library).map_err(|error| error.error))
        .map_err(Error::writing(&library))?;
    Ok(library)
}
