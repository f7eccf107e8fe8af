use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use sbfa_synth::{Error, Tool};

use super::Harness;

const OPTIONS: &str = "--cc --exe --build -j 2 -O3 --top-module harness --x-assign fast \
    --x-initial unique -Wno-fatal -Wno-lint -Wno-style -CFLAGS -fPIC -CFLAGS -fvisibility=hidden \
    -LDFLAGS -shared -MAKEFLAGS OPT_FAST=-O1 -MAKEFLAGS OPT_GLOBAL=-O0 -o simulation.so \
    harness.v design.v shim.cpp";

/// The path of a shared library that simulates `harness`. It is built once for each design and
/// version of Verilator, and kept in the user's cache.
pub(super) fn compile(harness: &Harness) -> Result<PathBuf, Error> {
    let wrapper = harness.wrapper();
    let sources = [
        ("design.v", harness.verilog),
        ("harness.v", &wrapper),
        ("shim.cpp", include_str!("shim.cpp")),
    ];
    let mut key = DefaultHasher::new();
    (sources, OPTIONS, Tool::VERILATOR.version()?).hash(&mut key);
    let cache = dirs::cache_dir().unwrap_or_else(|| ".cache".into()).join("sbfa");
    let library = cache.join(format!("simulation-{:016x}.so", key.finish()));
    if library.exists() {
        return Ok(library);
    }

    Tool::MAKE.locate()?;
    Tool::CXX.locate()?;
    fs::create_dir_all(&cache).map_err(Error::writing(&cache))?;
    // Not in the cache, whose path may hold a space: Verilator's makefile refuses those.
    let work = tempfile::tempdir().map_err(Error::writing(&std::env::temp_dir()))?;
    for (name, text) in sources {
        fs::write(work.path().join(name), text).map_err(Error::writing(work.path()))?;
    }
    if let Err(error) = Tool::VERILATOR.run(work.path(), OPTIONS.split(' ')) {
        // The error points to the log in there.
        let _ = work.keep();
        return Err(error);
    }
    // Another process may be building the same library, so it appears whole or not at all.
    let staged = tempfile::NamedTempFile::new_in(&cache).map_err(Error::writing(&cache))?;
    fs::copy(work.path().join("obj_dir/simulation.so"), &staged)
        .and_then(|_| staged.persist(&library).map_err(|error| error.error))
        .map_err(Error::writing(&library))?;
    Ok(library)
}
