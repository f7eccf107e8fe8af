#![allow(unsafe_code, reason = "calls the functions of shim.cpp")]

use std::ffi::c_void;
use std::io;
use std::path::Path;

use libloading::Library;
use sbfa_synth::Error;

use super::{Harness, compile::compile};

/// One running simulation.
pub(crate) struct Verilated {
    simulation: *mut c_void,
    watched: usize,
    clock: unsafe extern "C" fn(*mut c_void, u64) -> u64,
    watch: unsafe extern "C" fn(*const c_void, usize) -> u32,
    free: unsafe extern "C" fn(*mut c_void),
    /// Keeps the functions above loaded.
    _library: Library,
}

impl Verilated {
    pub fn new(harness: &Harness) -> Result<Self, Error> {
        let path = compile(harness)?;
        Self::load(&path, harness.watched.len())
            .map_err(|cause| Error::Unreadable { path, cause: io::Error::other(cause) })
    }

    fn load(path: &Path, watched: usize) -> Result<Self, libloading::Error> {
        // SAFETY: the library was built from shim.cpp, which defines these names with these types.
        unsafe {
            let library = Library::new(path)?;
            let new = library.get::<unsafe extern "C" fn() -> *mut c_void>("simulation_new")?;
            Ok(Self {
                clock: *library.get("simulation_clock")?,
                watch: *library.get("simulation_watch")?,
                free: *library.get("simulation_free")?,
                simulation: new(),
                watched,
                _library: library,
            })
        }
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
