//! Fixed scripts for what random ones seldom reach.

use sbfa_model::registers::{Register, Table};
use sbfa_model::{Command, CoreKind, Design, Fraction, HORIZON, SEED_MASK};

use crate::stimulus::{Intent, Move};

/// The horizon, reached in each way, a stuck LFSR, and accesses that are one bit from legal ones.
/// For a sieve also the steps with the most divisors, squares, sweeps in both directions, and a
/// reset on each clock of an update. For a tracker, the last beats, the oldest ages, sums that wrap,
/// and such resets.
pub fn corners(design: &Design) -> Vec<Move> {
    [extremes(design), near_misses(design)].concat()
}

fn extremes(design: &Design) -> Vec<Move> {
    let mut script = match design.kind() {
        CoreKind::Parallel => parallel_horizon(design),
        CoreKind::Sieve => [sieve_steps(design), sieve_sweeps(design), sieve_resets()].concat(),
        CoreKind::Tracker => return [tracker_ends(design), tracker_resets()].concat(),
    };
    script.extend(moves([
        write(Register::LfsrHigh, (SEED_MASK >> 16) as u16),
        write(Register::LfsrLow, SEED_MASK as u16),
        Command::advance(1),
    ]));
    script
}

fn moves(commands: impl IntoIterator<Item = Command>) -> Vec<Move> {
    commands.into_iter().map(Move::from).collect()
}

fn write(register: Register, value: u16) -> Command {
    Command::write(register.address(), value)
}

fn set_weights(design: &Design, weight: impl Fn(u16) -> u16) -> Vec<Move> {
    let periods = design.periods().iter().zip(Register::Weight.address()..);
    moves(periods.map(|(&period, address)| Command::write(address, weight(period))))
}

/// Random addresses and values are seldom so close that a decoder which ignores a bit would show.
fn near_misses(design: &Design) -> Vec<Move> {
    let neighbours = |word: u16| (0..16).map(move |bit| word ^ 1 << bit).chain([word]);
    // No write is taken while feedback is owed.
    let mut commands = vec![Command::miss()];
    for row in Table::new(design).rows() {
        let first = row.register.address();
        for address in [first, first + row.count - 1].into_iter().flat_map(neighbours) {
            commands.extend([Command::read(address), Command::write(address, 1)]);
        }
        // A seek takes a clock for each step.
        if let Some(range) = row.accepts.as_ref().filter(|_| row.register != Register::Step) {
            let (least, most) = (*range.start(), *range.end());
            let edges = [least.wrapping_sub(1), least, most, most.wrapping_add(1)];
            for value in edges.into_iter().flat_map(neighbours) {
                commands.extend([Command::write(first, value), Command::read(first)]);
            }
        }
    }
    moves(commands)
}

fn parallel_horizon(design: &Design) -> Vec<Move> {
    // One oscillator gets period 1, and first none of the weight, then all of it.
    let mut commands = vec![write(Register::Period, 1)];
    let last_step = [write(Register::Step, HORIZON - 1), Command::advance(2)];
    let look = Command::read(Register::Step.address());
    commands.extend(last_step.into_iter().chain([look, write(Register::Weight, 0x8000)]));
    for feedback in [Command::hit(Fraction::ONE), Command::miss()] {
        commands.extend(last_step.into_iter().chain([look, feedback, look]));
    }
    [set_weights(design, |_| 1), moves(commands)].concat()
}

/// Sets the next draw to 0, so that any active oscillator acts, and advances one step.
fn forced_step() -> [Command; 3] {
    let state = SEED_MASK ^ 1;
    [
        write(Register::LfsrHigh, (state >> 16) as u16),
        write(Register::LfsrLow, state as u16),
        Command::advance(1),
    ]
}

fn sieve_steps(design: &Design) -> Vec<Move> {
    let stride = design.shape().stride;
    let mut commands = Vec::new();
    // Squares, those with 100 and 120 divisors, and the last.
    for (index, number) in [1, 4, 3600, 45_360, 55_440, 65_025, HORIZON, HORIZON].iter().enumerate()
    {
        let step = number.checked_mul(stride).unwrap_or(HORIZON);
        let feedback = [Command::hit(Fraction::ONE), Command::miss()][index % 2];
        commands.push(write(Register::Step, step - 1));
        commands.extend(forced_step());
        commands.extend([feedback, Command::advance(3), Command::miss()]);
    }
    commands.extend([write(Register::Step, HORIZON - 5), Command::advance(9), Command::miss()]);
    moves(commands)
}

fn sieve_sweeps(design: &Design) -> Vec<Move> {
    let play = moves([Command::advance(40), Command::miss()]);
    let mut script = Vec::new();
    // The largest weights overflow the sum, and the smallest take the most sweeps.
    for weight in [u16::MAX, 0] {
        script.extend([set_weights(design, |_| weight), play.clone()].concat());
    }
    // Updates alone must get there too: hits raise the total, and misses lower it.
    script.extend(moves([write(Register::Alpha, 0x6000), write(Register::Beta, 0x8000)]));
    let first_to_act = design.periods().iter().copied().find(|&period| period > 0).unwrap_or(1);
    for feedback in [Command::hit(Fraction::ONE), Command::miss()] {
        for _ in 0..6 {
            script.push(write(Register::Step, first_to_act - 1).into());
            script.extend(moves(forced_step().into_iter().chain([feedback])));
        }
    }
    script
}

fn sieve_resets() -> Vec<Move> {
    let interrupted =
        |clock| Move { reset_after: Some(clock), ..Command::hit(Fraction::ONE).into() };
    let act = Move {
        intent: Intent::Play { limit: HORIZON, reward: None, age: None },
        ..Command::miss().into()
    };
    (0..130).flat_map(|clock| [act.clone(), interrupted(clock)]).collect()
}

fn tracker_ends(design: &Design) -> Vec<Move> {
    let hit = |age| Command::aged_hit(Fraction::ONE, age);
    let (act, longest) = (Command::advance(HORIZON), design.oscillators());
    let mut commands = vec![write(Register::MaxSleep, 1)];
    for step in [longest, 2 * longest, 3 * longest, 4 * longest, 4 * longest + 1, HORIZON] {
        for feedback in [hit(None), hit(Some(0)), Command::miss()] {
            commands.extend([write(Register::Calm, 0), write(Register::Step, step - 1), act]);
            commands.extend([feedback, Command::read(Register::Step.address())]);
        }
    }
    commands.extend([act, hit(Some(HORIZON - 1)), act, Command::miss(), act, hit(Some(1))]);
    // The longest sleep runs over the horizon.
    commands.extend([Register::MinSleep, Register::MaxSleep].map(|it| write(it, u16::MAX)));
    commands.extend([act, act, hit(None), write(Register::MinSleep, 1)]);
    for experience in [1, 3, 63, 127] {
        commands.extend([write(Register::Experience, experience), act, hit(None)]);
    }
    let play = moves([act, hit(None), act, Command::miss(), act, hit(Some(2))]);
    let extremes = [u16::MAX, 0].map(|it| [set_weights(design, |_| it), play.clone()].concat());
    [moves(commands), extremes.concat()].concat()
}

fn tracker_resets() -> Vec<Move> {
    let interrupted =
        |clock| Move { reset_after: Some(clock), ..Command::hit(Fraction::ONE).into() };
    let act = moves([write(Register::MaxSleep, 2), Command::advance(2)]);
    (0..100).flat_map(|clock| act.iter().cloned().chain([interrupted(clock)])).collect()
}
