//! The registers that a board or a bus has around a core. The core alone refuses their addresses,
//! and is the smaller for it.

use alloc::{vec, vec::Vec};

use super::{ANY, IDENTITY, Register, Register::*, Row, Table, VERSION, row};
use crate::{Design, Fraction};

impl Table {
    /// The registers that a board has around the core of `design`.
    pub fn board(design: &Design, standalone: bool) -> Self {
        let counter = |register, name, description| Row {
            count: 2,
            ..read_only(register, name, description)
        };
        let own = vec![
            fixed(Standalone, "standalone", standalone.into(), "1 if the board can run by itself."),
            row(
                Autopilot,
                "autopilot",
                0..=standalone.into(),
                "1 while it does, and the host can only read. Write 0 to take control; it reads 0 \
                 once the poll in progress is over.",
            ),
            counter(Steps, "steps", "Steps since the core's reset, modulo 2³², low half first."),
            counter(Actions, "actions", "Actions, likewise."),
            counter(Hits, "hits", "Hits, likewise."),
            read_only(Rejected, "rejected", "Damaged frames since the board's reset, modulo 2¹⁶."),
        ];
        Self([identity_rows(design), own].concat())
    }

    /// The registers that a bus has around the core of `design`.
    pub fn bus(design: &Design) -> Self {
        let command = |register, name, accepts, description| Row {
            readable: false,
            ..row(register, name, accepts, description)
        };
        let own = vec![
            command(
                Advance,
                "advance",
                1..=u16::MAX,
                "Steps until the core acts, this many at most.",
            ),
            command(Miss, "miss", ANY, "The action found nothing."),
            command(
                Hit,
                "hit",
                0..=Fraction::ONE.to_bits(),
                "The action earned this many 32,768ths. The word's high half is 1 more than the \
                 event's age, or 0 if that is not known.",
            ),
            command(Restart, "restart", ANY, "Restarts the oscillators."),
            read_only(
                Status,
                "status",
                "Bits 2 to 0 are the last command's status, once bit 3, busy, is 0. Bit 4 is 1 \
                 while feedback is owed.",
            ),
            read_only(Taken, "taken", "The steps that the last command took."),
            row(
                IrqEnable,
                "irq_enable",
                0..=1,
                "While this is 1, `irq` is high from an action until its feedback.",
            ),
        ];
        Self([identity_rows(design), own].concat())
    }
}

fn read_only(register: Register, name: &'static str, description: &'static str) -> Row {
    Row { accepts: None, ..row(register, name, ANY, description) }
}

fn fixed(register: Register, name: &'static str, value: u16, description: &'static str) -> Row {
    Row { fixed: Some(value), ..read_only(register, name, description) }
}

/// What tells a host which core it has.
fn identity_rows(design: &Design) -> Vec<Row> {
    let [kind, oscillators, bits, weight_bits, first_period, stride] = design.shape().words();
    vec![
        fixed(Identity, "identity", IDENTITY, "`0x5bfa`."),
        fixed(Version, "version", VERSION, "The version of the registers and frames: 1."),
        fixed(Core, "core", kind, "0 parallel, 1 sieve, 2 tracker."),
        fixed(Oscillators, "oscillators", oscillators, "Their number."),
        fixed(PeriodBits, "period_bits", bits, "The width of a period."),
        fixed(WeightBits, "weight_bits", weight_bits, "The width of a weight."),
        fixed(
            FirstPeriod,
            "first_period",
            first_period,
            "The first period, or 0 on a parallel core.",
        ),
        fixed(Stride, "stride", stride, "The rise from each period to the next, or 0 likewise."),
    ]
}
