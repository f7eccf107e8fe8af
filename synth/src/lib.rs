//! From rust-hdl to Verilog, and from Verilog to a bitstream.

mod error;
mod export;
mod ice40;
mod tool;
mod verilog;

pub use error::Error;
pub use export::{TOP, core_verilog, export};
pub use ice40::{Fit, build, measure_core};
pub use tool::Tool;
pub use verilog::{PowerUp, to_verilog};
