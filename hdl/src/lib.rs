//! The sbfa cores as rust-hdl modules.
//!
//! [`Core`] is the top. Its [`shell`] handles commands in the same way for every architecture,
//! and hands the work to a body: [`parallel`], [`sieve`] or [`tracker`].
//!
//! The modules keep to the part of rust-hdl that the export can write: unsigned values, no products,
//! and slices of signals only.

#![allow(missing_docs, reason = "each module's own documentation describes its ports")]
// rust-hdl's macros cannot translate the shorter forms that these lints ask for.
#![allow(clippy::needless_range_loop, clippy::collapsible_if, clippy::collapsible_else_if)]

pub mod blocks;
pub mod bus;
mod core;
mod executive;
mod lfsr;
pub mod link;
pub mod parallel;
pub mod shell;
pub mod sieve;
pub mod stream;
pub mod system;
pub mod tracker;
mod watch;

pub use crate::core::Core;
pub use executive::Executive;
pub use lfsr::Lfsr;
pub use watch::Watched;

use rust_hdl::prelude::*;

/// A register's value, a count of steps, or a [`Fraction`](sbfa_model::Fraction).
pub type Word = Bits<16>;

/// Simulates one clock: lets the block's inputs settle, takes a `sample`, and pulses the clock.
///
/// # Panics
/// If the block has a combinational loop.
pub fn clock_once<B: Block, T>(
    block: &mut B,
    clock: impl Fn(&mut B) -> &mut Signal<In, Clock>,
    sample: impl FnOnce(&B) -> T,
) -> T {
    let settle = |block: &mut B| assert!(simulate(block, 200), "the design does not settle");
    settle(block);
    let sampled = sample(block);
    // A pulse of one delta cycle: the falling edge then spreads along with the rising one's effects.
    clock(block).next = true.into();
    block.update_all();
    clock(block).next = false.into();
    settle(block);
    sampled
}
