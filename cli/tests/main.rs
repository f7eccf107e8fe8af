//! One program for all these tests: it links once, and the slow ones share the processor's cores.

mod asic;
mod bitstream;
mod board;
mod build;
mod common;
mod engines;
mod export;
mod logs;
mod paper;
mod plot;
mod ports;
mod replay;
mod run;
mod state;
mod tools;
mod tracker_flags;
mod vcd;
