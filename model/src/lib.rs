//! The Striatal Beat Frequency Automaton in software.
//!
//! An automaton learns *when* to act from a bank of weighted oscillators. Every engine, from the
//! `f64` [`Reference`] to a board on a serial port, is an [`Automaton`]:
//!
//! ```
//! use sbfa_model::{Automaton, Config, Driver, Feedback, Stop};
//!
//! let mut automaton = Driver::model(&Config::preset("toy")?.design()?);
//! let mut step = 0;
//! for _ in 0..1000 {
//!     let advance = automaton.advance(u16::MAX)?;
//!     assert_eq!(advance.stop, Stop::Acted);
//!     step += advance.steps;
//!     // Something is there to collect from step 24 on.
//!     if step >= 24 {
//!         automaton.feedback(Feedback::hit(1.0))?;
//!         step = 0;
//!     } else {
//!         automaton.feedback(Feedback::Miss)?;
//!     }
//! }
//! // The toy periods are 3, 6, 12, 24, 36 and 48.
//! assert!(automaton.weights()?[3] > 0.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(not(test), no_std)]

extern crate alloc;

mod automaton;
mod bus;
mod clocked;
mod command;
mod config;
pub mod datasheet;
mod divisors;
mod driver;
mod lfsr;
mod model;
mod parallel;
pub mod protocol;
mod reference;
pub mod registers;
mod shape;
mod sieve;
mod snapshot;
pub mod timing;
mod tracker;

pub use automaton::{Advance, Automaton, Error, Feedback, Stop};
pub use bus::{BusInputs, BusOutputs, ClockedBus, Transfer};
pub use clocked::{ClockedModel, Inputs, Outputs};
pub use command::{Command, Opcode, Reply, Status};
pub use config::{Config, ConfigError, CoreKind, Design, PRESETS, Periods, Rate, Rule, Thrift};
pub use driver::{Device, Driver};
pub use lfsr::{LFSR_TAPS, SEED_MASK, SEED_STIRS};
pub use model::Model;
pub use reference::Reference;
pub use shape::Shape;
pub use sieve::{SWEEP_SHIFT, SieveWeight, TOTAL_RANGE, WeightFormat};
pub use snapshot::{Snapshot, SnapshotError};
pub use tracker::{FIRST_MEAN, MAX_TRACKED, MOST_CALM};

/// The last step that can follow a restart. After it the oscillators restart by themselves.
pub const HORIZON: u16 = u16::MAX;

/// A weight, rate or reward as hardware holds it: one integer bit and fifteen fraction bits.
pub type Fraction = fixed::types::U1F15;
