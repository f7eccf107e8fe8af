//! The parallel core's oscillators and weights, bit for bit.

mod bank;
mod update;

pub(crate) use bank::Bank;
pub(crate) use update::{Rates, Rounder, redistribute};
