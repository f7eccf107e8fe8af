//! The rows of the tables that the manual and each export's datasheet share, in Markdown.

use alloc::{format, string::String, vec::Vec};

use crate::registers::{Register, Row};
use crate::timing::{self, parallel, sieve, tracker};
use crate::{Command, CoreKind, Design, Model, Opcode, Status};

impl Opcode {
    /// Its name in the manual, and what it does.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::Advance => {
                ("advance", "Steps until the automaton acts, `data` steps at most (1 to 65,535).")
            }
            Self::Miss => {
                ("miss", "The action found nothing. Updates the weights, except on a tracker.")
            }
            Self::Hit => (
                "hit",
                "The action earned `data` / 32,768, at most 1. Updates the weights, and restarts \
                 the oscillators.",
            ),
            Self::Restart => ("restart", "Restarts the oscillators and keeps the weights."),
            Self::Read => ("read", "Replies with the register at `address`."),
            Self::Write => ("write", "Puts `data` in the register at `address`."),
        }
    }
}

impl Status {
    /// Its name in the manual, and what it means.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::Done => ("done", "Any command but `advance` has been carried out."),
            Self::Acted => {
                ("acted", "The last step acted. Until a `hit` or a `miss`, only `read` is legal.")
            }
            Self::Limit => ("limit", "The advance took all its steps."),
            Self::Horizon => (
                "horizon",
                "Step 65,535 did not act, and the oscillators have restarted. If it acts, a `miss` \
                 restarts them too.",
            ),
            Self::BadOpcode => ("bad opcode", "0 or 7."),
            Self::OutOfOrder => {
                ("out of order", "Feedback that is not owed, or another command while it is.")
            }
            Self::BadAddress => ("bad address", "No register there can be read, or written."),
            Self::BadValue => ("bad value", "The limit, the reward or the value is out of range."),
        }
    }
}

/// Each command's opcode, name and effect.
pub fn commands() -> Vec<String> {
    let row = |opcode: Opcode| {
        let (name, effect) = opcode.describe();
        format!("| {} | `{name}` | {effect} |", opcode as u8)
    };
    Opcode::ALL.map(row).into()
}

/// Each status's code, name and meaning.
pub fn statuses() -> Vec<String> {
    let row = |status: Status| {
        let (name, meaning) = status.describe();
        format!("| {} | {name} | {meaning} |", status as u8)
    };
    Status::ALL.map(row).into()
}

/// A register's address, name, values and meaning. Registers are `spacing` apart: 1 for a
/// command, and 4 for the bytes of a bus.
pub fn register(row: &Row, spacing: u32) -> String {
    let address = u32::from(row.register.address()) * spacing;
    let (index, element) = match spacing {
        _ if !row.is_array() => (String::new(), ""),
        1 => (" + i".into(), "[i]"),
        _ => (format!(" + {spacing}i"), "[i]"),
    };
    let accepts = match &row.accepts {
        Some(range) if row.readable => format!("{} to {}", range.start(), range.end()),
        Some(range) => format!("{} to {}, write only", range.start(), range.end()),
        None => "read only".into(),
    };
    let (name, description) = (row.name, row.description);
    format!("| `{address:#06x}`{index} | `{name}{element}` | {accepts} | {description} |")
}

/// What a core takes so many clocks for.
pub fn latencies(design: &Design) -> [(&'static str, u32); 8] {
    let ([best_step, best_update], [worst_step, worst_update]) =
        (step_and_update(design, false), step_and_update(design, true));
    let latency = |command| Model::new(design).respond(command).1;
    [
        ("`advance` of one step, at best", best_step),
        ("`advance` of one step, at worst", worst_step),
        ("`hit`, `miss`, at best", best_update),
        ("`hit`, `miss`, at worst", worst_update),
        ("`restart`, a refusal, a plain register", latency(Command::restart())),
        ("`period[i]`, `weight[i]`", latency(Command::read(Register::Weight.address()))),
        ("No command takes more than", timing::longest(design)),
        ("From a reset's last clock to `command_ready`", timing::reset(design)),
    ]
}

/// The latencies of an advance of one step and of feedback, at best or at worst.
fn step_and_update(design: &Design, worst: bool) -> [u32; 2] {
    match design.kind() {
        CoreKind::Parallel => [parallel::advance(design, 1), parallel::feedback(design)],
        CoreKind::Sieve => {
            let steps = sieve::step_clocks(design.shape().stride).skip(1);
            let clocks = if worst { steps.max() } else { steps.min() }.unwrap_or_default();
            [sieve::advance(clocks), sieve::feedback(clocks)]
        }
        CoreKind::Tracker if worst => {
            [timing::longest(design) - timing::SEEK, tracker::hit(design.oscillators(), u16::MAX)]
        }
        CoreKind::Tracker => [tracker::advance(1), tracker::MISS],
    }
}
