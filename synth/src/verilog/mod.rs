//! Writes rust-hdl's syntax trees as Verilog-2005 that people and linters can read.
//!
//! rust-hdl's own generator makes a module of every flip-flop, puts all else in one `always` block,
//! and lets Verilog widen expressions. Here each signal has one driver, in the order of the source,
//! and each operand has the width that it has in Rust.

mod drivers;
mod expression;
mod library;
mod module;
mod name;
mod scope;
mod tree;

use rust_hdl::prelude::{Block, check_all};

use library::Library;
pub use name::{Name, NameError};

/// What flip-flops hold before the first reset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PowerUp {
    /// Anything, as in an ASIC.
    Unknown,
    /// Zero, as in a freshly configured iCE40. A power-on reset needs this.
    Zero,
}

/// The Verilog of `block`, as a top module called `name` and others that start with it. A block
/// RAM is the module `NAME_ram_WORDSxBITS`.
///
/// # Panics
/// If the block has a signal that nothing drives, or uses a part of rust-hdl that the cores do not.
pub fn to_verilog(mut block: impl Block, name: &str, power_up: PowerUp) -> String {
    block.connect_all();
    check_all(&block).expect("every signal has one driver");
    let mut library = Library::new(name, power_up);
    library.add(&tree::Instance::of(&block), None);
    library.text()
}
