//! One program for all these tests: it links once, and the slow ones share the processor's cores.

mod board;
mod four_state;
mod gates;
mod line_faults;
mod lockstep;
mod picorv32;
mod pinned;
#[path = "../../model/tests/pins/mod.rs"]
mod pins;
mod proofs;
mod snapshot;
mod trace;
mod vectors;
