//! From rust-hdl to Verilog, and from Verilog to a bitstream.

mod asic;
mod cache;
mod error;
mod export;
mod flash;
mod ice40;
mod tool;
mod unpack;
mod verilog;

pub use asic::{Asic, DEFAULT_LIBERTY, LibraryError, Ram, RamStyle, asic};
pub use cache::{build, cache_path, cached_build, measure, measure_core};
pub use error::Error;
pub use export::{Bus, Export, TOP, Vectors};
pub use flash::{check_flashable, flash};
pub use ice40::{Fit, board_sources};
pub use tool::Tool;
pub use unpack::unpack;
pub use verilog::{Name, NameError, PowerUp, to_verilog};
