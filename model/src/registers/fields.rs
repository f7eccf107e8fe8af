//! The parts of each register's word on a bus.

use alloc::{vec, vec::Vec};

use super::{Register, Row};
use crate::Status;

/// Some consecutive bits of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// `value`, if the register has no other.
    pub name: &'static str,
    /// The position of its lowest bit.
    pub lowest: u32,
    /// Its width.
    pub bits: u32,
}

impl Field {
    /// The status of the last command, in `status`.
    pub const CODE: Self = Self { name: "code", lowest: 0, bits: 3 };
    const BUSY: Self = Self { name: "busy", lowest: 3, bits: 1 };
    const FEEDBACK_OWED: Self = Self { name: "feedback_owed", lowest: 4, bits: 1 };
    const REWARD: Self = Self { name: "reward", lowest: 0, bits: 16 };
    const AGE: Self = Self { name: "age", lowest: 16, bits: 16 };

    /// Its bits, in their place.
    pub fn mask(self) -> u32 {
        ((1 << self.bits) - 1) << self.lowest
    }

    /// Its value in `word`.
    pub fn extract(self, word: u32) -> u32 {
        (word & self.mask()) >> self.lowest
    }
}

impl Row {
    /// Its fields, the lowest first.
    pub fn fields(&self) -> Vec<Field> {
        match self.register {
            Register::Status => vec![Field::CODE, Field::BUSY, Field::FEEDBACK_OWED],
            Register::Hit => vec![Field::REWARD, Field::AGE],
            _ => vec![Field { name: "value", lowest: 0, bits: self.bits() }],
        }
    }
}

/// What a bus's `status` register holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StatusWord {
    /// How the last command ended.
    pub code: Status,
    /// The core is at work on a command, and the other fields are from before it.
    pub busy: bool,
    /// An action waits for its feedback.
    pub feedback_owed: bool,
}

impl StatusWord {
    /// What a read gave.
    pub fn from_bits(bits: u16) -> Self {
        let value = |field: Field| field.extract(bits.into());
        Self {
            code: Status::from_code(value(Field::CODE) as u8),
            busy: value(Field::BUSY) == 1,
            feedback_owed: value(Field::FEEDBACK_OWED) == 1,
        }
    }

    /// What a read gives.
    pub fn to_bits(self) -> u16 {
        (self.code as u16) << Field::CODE.lowest
            | u16::from(self.busy) << Field::BUSY.lowest
            | u16::from(self.feedback_owed) << Field::FEEDBACK_OWED.lowest
    }
}
