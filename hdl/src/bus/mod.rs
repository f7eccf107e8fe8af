//! A core behind a 32-bit bus. Each register has one word, at four times its address.

mod apb;
mod bridge;
mod wishbone;

pub use apb::ApbCore;
pub use bridge::Bridge;
pub use wishbone::WishboneCore;
