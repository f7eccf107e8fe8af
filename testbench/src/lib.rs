//! Simulators as engines, lock-step comparison with the model, and traces.
//!
//! ```
//! use sbfa_model::{Automaton, Config, Driver};
//! use sbfa_testbench::{Host, Rtl};
//!
//! let design = Config::preset("toy")?.design()?;
//! let mut rtl = Driver::new(Host::new(Rtl::new(&design))?, &design);
//! let mut model = Driver::model(&design);
//! assert_eq!(rtl.advance(100)?, model.advance(100)?);
//! assert_eq!(rtl.clocks(), model.clocks());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod corners;
mod firmware;
mod host;
pub mod lockstep;
mod mutant;
mod ports;
mod rtl;
#[cfg(unix)]
mod serve;
mod simulator;
mod soc;
pub mod stimulus;
mod trace;
mod verilator;
mod verilog;

pub use board::SimulatedBoard;
pub use corners::corners;
pub use firmware::Firmware;
pub use host::Host;
pub use mutant::Mutant;
pub use ports::{INPUTS, OUTPUTS, Port, input_values, output_values, pack};
pub use rtl::Rtl;
#[cfg(unix)]
pub use serve::Server;
pub use simulator::Simulator;
pub use soc::{Crash, Soc, packaged_verilog};
pub use trace::Traced;
pub use verilog::Verilog;
