#![allow(unsafe_code, reason = "calls the functions of shim.cpp")]

use std::ffi::c_void;
use std::hash::Hash;
use std::io;
use std::path::Path;
use std::sync::Arc;

use libloading::Library;
use sbfa_synth::Error;

use super::{Harness, compile::compile};

/// One running simulation.
pub(crate) struct Verilated {
    simulation: *mut c_void,
    watched: usize,
    new: unsafe extern "C" fn() -> *mut c_void,
    clock: unsafe extern "C" fn(*mut c_void, u64) -> u64,
    watch: unsafe extern "C" fn(*const c_void, usize) -> u32,
    free: unsafe extern "C" fn(*mut c_void),
    /// Keeps the functions above loaded.
    library: Arc<Library>,
}

impl Verilated {
    /// `origin` stands for the Verilog, which is made only if the cache lacks it.
    pub fn new(
        harness: &Harness,
        origin: impl Hash,
        verilog: impl FnOnce() -> Result<String, Error>,
    ) -> Result<Self, Error> {
        let path = compile(harness, origin, verilog)?;
        Self::load(&path, harness.watched.len())
            .map_err(|cause| Error::Unreadable { path, cause: io::Error::other(cause) })
    }

    fn load(path: &Path, watched: usize) -> Result<Self, libloading::Error> {
        // SAFETY: the library was built from shim.cpp, which defines these names with these types.
        unsafe {
            let library = Library::new(path)?;
            let new = *library.get::<unsafe extern "C" fn() -> *mut c_void>("simulation_new")?;
            Ok(Self {
                clock: *library.get("simulation_clock")?,
                watch: *library.get("simulation_watch")?,
                free: *library.get("simulation_free")?,
                simulation: new(),
                watched,
                new,
                library: Arc::new(library),
            })
        }
    }

    /// A second simulation of the same design, at its power-up.
    pub fn another(&self) -> Self {
        // SAFETY: the library is still loaded.
        Self { simulation: unsafe { (self.new)() }, library: self.library.clone(), ..*self }
    }

    /// Applies the packed inputs, returns the packed outputs, and raises the clock.
    pub fn clock(&mut self, inputs: u64) -> u64 {
        // SAFETY: the simulation lives until `drop`.
        unsafe { (self.clock)(self.simulation, inputs) }
    }

    pub fn watch(&self, index: usize) -> u32 {
        assert!(index < self.watched);
        // SAFETY: the simulation lives until `drop`, and the index is in its array.
        unsafe { (self.watch)(self.simulation, index) }
    }
}

impl Drop for Verilated {
    fn drop(&mut self) {
        // SAFETY: `simulation_new` made it, and nothing uses it again.
        unsafe { (self.free)(self.simulation) }
    }
}
