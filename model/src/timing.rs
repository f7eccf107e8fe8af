//! How long each command takes: the clocks from the one on which the core takes it to the first
//! on which the reply is valid. The lock-step tests hold the hardware to these.

use crate::registers::Register;
use crate::{Design, HORIZON, SEED_STIRS};

/// A restart, a refusal, or an access to a plain register.
pub const IMMEDIATE: u32 = 4;

/// The clocks for which `command_ready` stays low after the last clock of a reset.
pub const RESET: u32 = 18 + SEED_STIRS;

/// An advance that takes `steps` steps: one clock each, once the pipeline has filled.
#[inline]
pub fn advance(design: &Design, steps: u16) -> u32 {
    let adder_levels = design.oscillators().max(8).next_power_of_two().ilog2();
    7 + adder_levels + u32::from(steps)
}

/// A hit or a miss.
#[inline]
pub fn feedback(design: &Design) -> u32 {
    71 + u32::from(design.oscillators())
}

/// The most that any command takes.
pub fn longest(design: &Design) -> u32 {
    write(design, Register::Step, HORIZON)
}

/// A read of `register`.
pub fn read(design: &Design, register: Register) -> u32 {
    match register {
        // The array turns once past its one port.
        Register::Period | Register::Weight => 6 + u32::from(design.oscillators()),
        _ => IMMEDIATE,
    }
}

/// A write of `value` to `register`.
pub fn write(design: &Design, register: Register, value: u16) -> u32 {
    match register {
        Register::Seed => IMMEDIATE + SEED_STIRS + 1,
        // The counters restart and run through the steps again.
        Register::Step if value > 0 => 4 + advance(design, value),
        _ => read(design, register),
    }
}
