//! One program for all these tests: it links once, and the slow ones share the processor's cores.

mod clocked;
mod common;
mod config;
mod datasheet;
mod edges;
mod pinned;
mod pins;
mod protocol;
mod reference;
mod snapshot;
mod soak;
mod stress;
mod tracker;
mod update;
