//! One program for all these tests: it links once, and the slow ones share the processor's cores.

mod agreement;
mod complexity;
mod detectors;
mod experiment;
mod learning;
mod log;
mod log_ticks;
mod paper;
mod replay;
mod report;
mod rhythm;
mod scripted;
mod sieve;
mod sources;
mod tasks;
mod tracking;
