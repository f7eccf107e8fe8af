//! What the testbench has a core do, whatever its ports.

use sbfa_model::registers::{Register, Row, Table};
use sbfa_model::{Command, CoreKind, Design, Fraction, Model, Reply, SieveWeight, Status};

/// Learning ends after so many actions, or so many clocks if it has had a hit and a miss.
const ACTIONS: u16 = 16;
const LEARNING_CLOCKS: u32 = 4000;

/// The steps from each hit to the next event.
const INTERVAL: u16 = 12;

/// The elements of an array that are read, besides its last.
const ELEMENTS: u16 = 16;

#[derive(Clone, Copy)]
pub(super) enum Cue {
    Heading(&'static str),
    Send(Command),
    /// Sends it, and resets the core before it is over.
    ResetDuring(Command),
}

pub(super) fn script(design: &Design) -> Vec<Cue> {
    let rows = Table::new(design).rows().to_vec();
    let mut script = Script { model: Model::new(design), cues: Vec::new(), clocks: 0 };
    script.heading("The registers after a reset.");
    rows.iter().for_each(|row| script.read(row));
    script.heading("A setting that makes it act soon.");
    hastening(design).into_iter().for_each(|command| _ = script.send(command));
    script.heading("Learning.");
    script.learn();
    script.heading("What it has learned.");
    rows.iter().for_each(|row| script.read(row));
    script.heading("Writes, and refusals.");
    rows.iter().for_each(|row| script.write(row));
    let bad_opcodes = [0, 7].map(|opcode| Command { opcode, ..Command::default() });
    let others = [Command::advance(0), Command::miss(), Command::read(0x3fff), Command::restart()];
    bad_opcodes.into_iter().chain(others).for_each(|command| _ = script.send(command));
    script.heading("A reset during a command.");
    script.cues.push(Cue::ResetDuring(Command::advance(100)));
    script.model.clear();
    rows.iter().for_each(|row| script.read(row));
    script.cues
}

/// Without these a large or a slow core would take too many clocks to reach its first action.
fn hastening(design: &Design) -> Vec<Command> {
    let write =
        |register: Register, index, value| Command::write(register.address() + index, value);
    match design.kind() {
        CoreKind::Parallel => vec![write(Register::Period, 0, design.max_period().min(3))],
        CoreKind::Sieve => {
            let shortest = u16::from(design.periods()[0] == 0);
            let heavy = SieveWeight::initial(design.oscillators().min(8));
            vec![write(Register::Weight, shortest, heavy.0)]
        }
        CoreKind::Tracker => {
            vec![write(Register::MinSleep, 0, 1), write(Register::MaxSleep, 0, INTERVAL - 3)]
        }
    }
}

/// The cues so far, and the state in which they leave the core.
struct Script {
    model: Model,
    cues: Vec<Cue>,
    clocks: u32,
}

impl Script {
    fn heading(&mut self, heading: &'static str) {
        self.cues.push(Cue::Heading(heading));
    }

    fn send(&mut self, command: Command) -> Reply {
        let (reply, latency) = self.model.respond(command);
        self.cues.push(Cue::Send(command));
        self.clocks += latency;
        reply
    }

    fn read(&mut self, row: &Row) {
        for index in (0..ELEMENTS.min(row.count - 1)).chain([row.count - 1]) {
            self.send(Command::read(row.register.address() + index));
        }
    }

    /// Tries the values on both sides of each end of its range.
    fn write(&mut self, row: &Row) {
        let Some(accepts) = &row.accepts else { return };
        let (least, most) = (*accepts.start(), *accepts.end());
        // A seek takes at least a clock for each step.
        let high = if row.register == Register::Step { INTERVAL } else { most };
        let values = [Some(least), Some(high), least.checked_sub(1), most.checked_add(1)];
        let address = row.register.address() + (row.count - 1);
        for value in values.into_iter().flatten() {
            self.send(Command::write(address, value));
            self.send(Command::read(address));
        }
    }

    fn learn(&mut self) {
        // The first advance may have the weights to sum, which is no part of the allowance.
        let mut reply = self.send(Command::advance(1));
        let end = self.clocks + LEARNING_CLOCKS;
        let mut waited = reply.data;
        for action in 0..ACTIONS {
            while reply.status != Status::Acted {
                // After a miss, the next action can be any number of steps away.
                if action > 1 && self.clocks > end {
                    return;
                }
                reply = self.send(Command::advance(waited.saturating_add(1 + action % 4)));
                waited = waited.saturating_add(reply.data);
            }
            let is_hit = action == 0 || (action > 1 && waited >= INTERVAL);
            if action == 1 {
                // Both are out of order.
                self.send(Command::restart());
                self.send(Command::write(Register::Step.address(), 0));
            }
            reply = self.send(if is_hit {
                let reward = Fraction::ONE - Fraction::from_bits(1999 * action);
                let age = (action % 3 != 0).then(|| waited - INTERVAL);
                waited = 0;
                Command::aged_hit(reward, age)
            } else {
                Command::miss()
            });
        }
    }
}
