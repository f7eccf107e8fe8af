use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};

use sbfa_synth::{Error, Tool, cache_path};

use super::Harness;

const OPTIONS: &str = "--cc --exe -O3 --top-module harness --x-assign fast --x-initial unique \
    --output-split-cfuncs 3000 -Wno-fatal -Wno-lint -Wno-style -CFLAGS -fPIC \
    -CFLAGS -fvisibility=hidden -LDFLAGS -shared -o simulation.so harness.v design.v shim.cpp";

const MAKE_OPTIONS: &str = "-j 2 -C obj_dir -f Vharness.mk OPT_FAST=-O1 OPT_GLOBAL=-O1";

/// Verilator's own code. It is the same for every design, and slower to compile than most.
const RUNTIME: [&str; 2] = ["verilated.o", "verilated_threads.o"];

const SHIM: &str = include_str!("shim.cpp");

/// The path of a shared library that simulates `verilog` in `harness`. It is built once for each
/// `origin` of that Verilog and each version of Verilator, and kept in the user's cache.
pub(super) fn compile(
    harness: &Harness,
    origin: impl Hash,
    verilog: impl FnOnce() -> Result<String, Error>,
) -> Result<PathBuf, Error> {
    let wrapper = harness.wrapper();
    let recipe = (OPTIONS, MAKE_OPTIONS, Tool::VERILATOR.version()?);
    let library = cache_path("simulation", (origin, &wrapper, SHIM, &recipe))?;
    if library.exists() {
        return Ok(library);
    }

    Tool::MAKE.locate()?;
    let runtime = cache_path("runtime", (&recipe, Tool::CXX.version()?))?;
    let verilog = verilog()?;
    // Not in the cache, whose path may hold a space: Verilator's makefile refuses those. After a
    // failure the folder stays, for its logs.
    let work = tempfile::tempdir().map_err(Error::writing(&std::env::temp_dir()))?.keep();
    for (name, text) in [("design.v", &*verilog), ("harness.v", &wrapper), ("shim.cpp", SHIM)] {
        fs::write(work.join(name), text).map_err(Error::writing(&work))?;
    }
    Tool::VERILATOR.run(&work, OPTIONS.split(' '))?;

    let built = work.join("obj_dir");
    let objects = RUNTIME.map(|name| (runtime.with_extension(name), built.join(name)));
    for (kept, object) in objects.iter().filter(|(kept, _)| kept.exists()) {
        copy_whole(kept, object)?;
    }
    Tool::MAKE.run(&work, MAKE_OPTIONS.split(' '))?;
    for (kept, object) in objects.iter().filter(|(kept, object)| !kept.exists() && object.exists())
    {
        copy_whole(object, kept)?;
    }
    copy_whole(&built.join("simulation.so"), &library)?;
    fs::remove_dir_all(&work).map_err(Error::writing(&work))?;
    Ok(library)
}

/// Another process may be building the same file, so it appears whole or not at all.
fn copy_whole(from: &Path, to: &Path) -> Result<(), Error> {
    let staged = tempfile::NamedTempFile::new_in(to.with_file_name(""));
    let staged = staged.map_err(Error::writing(to))?;
    fs::copy(from, &staged)
        .and_then(|_| staged.persist(to).map(drop).map_err(|error| error.error))
        .map_err(Error::writing(to))
}
