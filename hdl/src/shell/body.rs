use rust_hdl::prelude::*;
use sbfa_model::registers::Register;

use crate::Word;
use crate::stream::ends;

/// One bit for each [`Register`], high while a read or a write addresses it.
pub type Selection = Bits<32>;

crate::constants! {
    /// Each register's bit in a [`Selection`].
    pub struct Rows: 5 {
        seed = Register::Seed.slot(),
        lfsr_low = Register::LfsrLow.slot(),
        lfsr_high = Register::LfsrHigh.slot(),
        step = Register::Step.slot(),
        remainder = Register::Remainder.slot(),
        period = Register::Period.slot(),
        weight = Register::Weight.slot(),
        autopilot = Register::Autopilot.slot(),
        steps = Register::Steps.slot(),
        actions = Register::Actions.slot(),
        hits = Register::Hits.slot(),
        rejected = Register::Rejected.slot(),
        hit = Register::Hit.slot(),
        status = Register::Status.slot(),
        taken = Register::Taken.slot(),
        irq_enable = Register::IrqEnable.slot(),
    }
}

ends! {
    /// The shell's end of its link to the body. A *strobe* is high for one clock.
    ShellSide "ShellSide",
    /// The body's end of its link to the shell.
    BodySide "BodySide",
    onward {
        /// Lasts long enough to flush any pipeline. The body answers its end with `done`.
        reset: Bit,
        /// Strobe: `advance` comes on the next clock, unless the command is refused.
        may_advance: Bit,
        /// Strobe: take steps until one acts or is the `last`, then answer with `stopped`.
        advance: Bit,
        /// The step now being taken is the last allowed.
        last: Bit,
        /// These steps only bring the oscillators to a written `step`: draw nothing.
        seeking: Bit,
        /// Strobe: update the weights, then answer with `done`.
        feedback: Bit,
        /// The feedback is a hit, worth `data`.
        hit: Bit,
        /// Strobe: restart the oscillators. `step` is 0 from the next clock on.
        restart: Bit,
        /// Strobe: the `selected` register is being read.
        read: Bit,
        /// Strobe: put `data` in the `selected` register.
        write: Bit,
        /// Held for the whole command.
        selected: Selection,
        /// Held for the whole command.
        address: Word,
        /// Held for the whole command, unless that takes steps.
        data: Word,
        /// The steps taken since the last restart.
        step: Word,
        /// The register `rule`, or a tracker's `price`.
        setting_0: Bits<8>,
        /// The register `alpha`, or a tracker's `min_sleep`.
        setting_1: Word,
        /// The register `beta`, or a tracker's `max_sleep`.
        setting_2: Word,
    }
    back {
        /// A step is taken on this clock.
        stepped: Bit,
        /// Strobe: the advance is over.
        stopped: Bit,
        /// With `stopped`: its last step acted.
        acted: Bit,
        /// Strobe, during a hit: `step` is `rewound_step` from the next clock on.
        rewind: Bit,
        rewound_step: Word,
        /// An access to the `selected` register ends with `done`, and not at once.
        slow: Bit,
        /// Zero unless one of the body's plain registers is `selected`.
        read_data: Word,
        /// What a slow read has found.
        element: Word,
        /// Strobe: `element` is there, at least a clock before `done`.
        element_valid: Bit,
        /// Strobe: the update, the slow access or the reset is over.
        done: Bit,
    }
}
