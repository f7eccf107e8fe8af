//! From a packed bitstream back to Verilog, so that the bits themselves can be simulated.

use std::fs;
use std::path::Path;

use crate::error::read;
use crate::{Error, Tool};

/// Adds the RAM's model, and writes it all in a form that Verilator takes. No logic is resynthesised.
const ELABORATE: &str = "read_verilog -defer -DNO_ICE40_DEFAULT_ASSIGNMENTS +/ice40/cells_sim.v; \
    read_verilog chip.v; hierarchy -top sbfa; proc; opt_clean -purge; \
    write_verilog -noattr unpacked.v";

/// The Verilog of `sbfa.bin` in a build's `folder`, with the board's pins for ports. Only the
/// pins' names come from anywhere but the bitstream.
pub fn unpack(folder: &Path) -> Result<String, Error> {
    let work = tempfile::tempdir().map_err(Error::writing(&std::env::temp_dir()))?.keep();
    for name in ["sbfa.bin", "sbfa.pcf"] {
        let path = folder.join(name);
        fs::copy(&path, work.join(name)).map_err(|cause| Error::Unreadable { path, cause })?;
    }
    Tool::ICEUNPACK.run(&work, ["sbfa.bin", "chip.asc"])?;
    Tool::ICEBOX_VLOG.run(&work, "-d cb132 -p sbfa.pcf -n sbfa -c -s chip.asc".split(' '))?;
    let chip = work.join("chip.v");
    fs::rename(Tool::ICEBOX_VLOG.log(&work), &chip).map_err(Error::writing(&chip))?;
    Tool::YOSYS.run(&work, ["-p", ELABORATE])?;
    let verilog = read(&work.join("unpacked.v"))?;
    // After a failure the folder stays, for its logs.
    fs::remove_dir_all(&work).map_err(Error::writing(&work))?;
    Ok(verilog)
}
