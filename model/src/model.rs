//! The bit-exact model: what a core replies to each command.

use crate::lfsr::Lfsr;
use crate::parallel::Parallel;
use crate::registers::{Register, Table};
use crate::sieve::Sieve;
use crate::tracker::Tracker;
use crate::{
    Command, CoreKind, Design, Device, Error, Fraction, HORIZON, Opcode, Reply, Rule, Status,
    timing,
};

/// The largest fraction below 1. It stands for 1 in rewards and shares, whose complements hardware
/// then gets by inverting bits.
pub(crate) const ALMOST_ONE: Fraction = Fraction::from_bits(0x7fff);

/// A core in software. It gives the hardware's replies bit for bit, and counts the clocks that
/// the hardware would take.
#[derive(Clone, Debug)]
pub struct Model {
    design: Design,
    table: Table,
    rates: Rates,
    lfsr: Lfsr,
    step: u16,
    feedback_owed: bool,
    body: Body,
    clocks: u64,
}

#[derive(Clone, Debug)]
enum Body {
    Parallel(Parallel),
    Sieve(Sieve),
    Tracker(Tracker),
}

/// The settings that an update depends on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rates {
    pub rule: Rule,
    pub alpha: Fraction,
    pub beta: Fraction,
}

impl Rates {
    fn new(design: &Design) -> Self {
        Self { rule: design.rule(), alpha: design.alpha(), beta: design.beta() }
    }

    /// What the rule makes of a hit's reward, or of a miss.
    pub fn reward(self, hit: Option<Fraction>) -> Fraction {
        match hit {
            Some(reward) if self.rule.is_sensitive() => reward.min(ALMOST_ONE),
            Some(_) => ALMOST_ONE,
            None => Fraction::ZERO,
        }
    }
}

impl Model {
    /// A core just after its reset.
    pub fn new(design: &Design) -> Self {
        Self {
            design: design.clone(),
            table: Table::new(design),
            rates: Rates::new(design),
            lfsr: Lfsr::seeded(design.seed(), design.kind()),
            step: 0,
            feedback_owed: false,
            body: match design.kind() {
                CoreKind::Parallel => Body::Parallel(Parallel::new(design)),
                CoreKind::Sieve => Body::Sieve(Sieve::new(design)),
                CoreKind::Tracker => Body::Tracker(Tracker::new(design)),
            },
            clocks: 0,
        }
    }

    /// What the core was generated from.
    pub fn design(&self) -> &Design {
        &self.design
    }

    /// Whether the last action still waits for its feedback.
    pub fn feedback_owed(&self) -> bool {
        self.feedback_owed
    }

    /// The weights that are in flip-flops: all of a parallel core's, and none of another's.
    pub fn weights(&self) -> &[Fraction] {
        match &self.body {
            Body::Parallel(parallel) => parallel.bank.weights(),
            Body::Sieve(_) | Body::Tracker(_) => &[],
        }
    }

    /// Does what the reset port does.
    pub fn clear(&mut self) {
        self.rates = Rates::new(&self.design);
        self.lfsr = Lfsr::seeded(self.design.seed(), self.design.kind());
        (self.step, self.feedback_owed) = (0, false);
        match &mut self.body {
            Body::Parallel(parallel) => *parallel = Parallel::new(&self.design),
            Body::Sieve(sieve) => sieve.clear(),
            Body::Tracker(tracker) => *tracker = Tracker::new(&self.design),
        }
    }

    /// Carries out a command. Returns its reply, and the clocks from the one on which the core
    /// takes the command to the first on which it offers the reply.
    #[inline]
    pub fn respond(&mut self, command: Command) -> (Reply, u32) {
        self.try_respond(command).unwrap_or_else(|refusal| (refusal.into(), timing::IMMEDIATE))
    }

    #[inline]
    fn try_respond(&mut self, command: Command) -> Result<(Reply, u32), Status> {
        let Command { address, data, .. } = command;
        let opcode = Opcode::from_code(command.opcode).ok_or(Status::BadOpcode)?;
        let is_feedback = matches!(opcode, Opcode::Miss | Opcode::Hit);
        if opcode != Opcode::Read && is_feedback != self.feedback_owed {
            return Err(Status::OutOfOrder);
        }
        let latency = match opcode {
            Opcode::Advance if data == 0 => return Err(Status::BadValue),
            Opcode::Advance => return Ok(self.advance(data)),
            Opcode::Hit if data > Fraction::ONE.to_bits() => return Err(Status::BadValue),
            Opcode::Hit => self.feedback(Some(Fraction::from_bits(data)), address.checked_sub(1)),
            Opcode::Miss => self.feedback(None, None),
            Opcode::Restart => self.seek(0),
            Opcode::Read => {
                let found = self.table.find(address).filter(|(row, _)| row.readable);
                let (row, index) = found.ok_or(Status::BadAddress)?;
                let reply = Reply { status: Status::Done, data: self.read(row.register, index) };
                return Ok((reply, self.access_latency(row.register)));
            }
            Opcode::Write => {
                let (row, index) = self.table.find(address).ok_or(Status::BadAddress)?;
                if !row.accepts.as_ref().ok_or(Status::BadAddress)?.contains(&data) {
                    return Err(Status::BadValue);
                }
                self.write(row.register, index, data)
            }
        };
        Ok((Status::Done.into(), latency))
    }

    fn advance(&mut self, limit: u16) -> (Reply, u32) {
        self.lfsr.unstick();
        let (first, last) = (self.step, self.step.saturating_add(limit));
        let latency = match &mut self.body {
            Body::Parallel(parallel) => {
                (self.step, self.feedback_owed) = parallel.walk(first, last, &mut self.lfsr);
                timing::parallel::advance(&self.design, self.step - first)
            }
            Body::Sieve(sieve) => {
                let settling = sieve.settle() * timing::sieve::pass(&self.design);
                (self.step, self.feedback_owed) = sieve.walk(first, last, &mut self.lfsr);
                settling + timing::sieve::advance(sieve.clocks(first, self.step))
            }
            Body::Tracker(tracker) => {
                let settling = tracker.settle(first);
                (self.step, self.feedback_owed) = tracker.walk(first, last);
                settling + timing::tracker::advance(self.step - first)
            }
        };
        let steps = self.step - first;
        let status = if self.feedback_owed {
            Status::Acted
        } else if self.step == HORIZON {
            self.seek(0);
            Status::Horizon
        } else {
            Status::Limit
        };
        (Reply { status, data: steps }, latency)
    }

    fn feedback(&mut self, hit: Option<Fraction>, age: Option<u16>) -> u32 {
        let mut restart_age = 0;
        let latency = match &mut self.body {
            Body::Parallel(parallel) => {
                parallel.learn(self.step, hit, self.rates);
                timing::parallel::feedback(&self.design)
            }
            Body::Sieve(sieve) => {
                sieve.learn(self.step, hit, self.rates, &mut self.lfsr);
                timing::sieve::feedback(sieve.clocks(self.step - 1, self.step))
            }
            Body::Tracker(tracker) if hit.is_some() => {
                let span;
                (restart_age, span) = tracker.hit(self.step, age);
                timing::tracker::hit(self.design.oscillators(), span)
            }
            Body::Tracker(tracker) => {
                tracker.miss();
                timing::tracker::MISS
            }
        };
        self.feedback_owed = false;
        if hit.is_some() || self.step == HORIZON {
            self.seek(restart_age);
        }
        latency
    }

    /// Moves the oscillators to `step`, and returns the latency of that as a command.
    fn seek(&mut self, step: u16) -> u32 {
        self.step = step;
        let latency = match &mut self.body {
            Body::Parallel(parallel) => {
                parallel.bank.seek(step);
                timing::SEEK + timing::parallel::advance(&self.design, step)
            }
            Body::Sieve(sieve) => timing::SEEK + timing::sieve::advance(sieve.clocks(0, step)),
            Body::Tracker(tracker) => {
                tracker.unsettle();
                timing::tracker::seek(step)
            }
        };
        if step == 0 { timing::IMMEDIATE } else { latency }
    }

    fn access_latency(&self, register: Register) -> u32 {
        match (register, &self.body) {
            (Register::Period | Register::Weight, Body::Parallel(_)) => {
                timing::parallel::element(&self.design)
            }
            (Register::Weight, Body::Sieve(_)) => timing::sieve::ELEMENT,
            (Register::Weight, Body::Tracker(_)) => timing::tracker::ELEMENT,
            (Register::Seed, _) => timing::SEED,
            _ => timing::IMMEDIATE,
        }
    }

    fn read(&self, register: Register, index: usize) -> u16 {
        match (register, &self.body) {
            (Register::Rule, _) => self.rates.rule as u16,
            (Register::Alpha, _) => self.rates.alpha.to_bits(),
            (Register::Beta, _) => self.rates.beta.to_bits(),
            (Register::LfsrLow, _) => self.lfsr.registers() as u16,
            (Register::LfsrHigh, _) => (self.lfsr.registers() >> 16) as u16,
            (Register::Step, _) => self.step,
            (Register::Remainder, Body::Parallel(core)) => core.rounder.remainder.to_bits() as u16,
            (Register::Period, Body::Parallel(core)) => core.bank.periods()[index],
            (Register::Weight, Body::Parallel(core)) => core.bank.weights()[index].to_bits(),
            (Register::Weight, Body::Sieve(sieve)) => sieve.weight(index),
            (_, Body::Tracker(tracker)) => tracker.read(register, index),
            _ => unreachable!("this core's table has no {register:?} to read"),
        }
    }

    fn write(&mut self, register: Register, index: usize, value: u16) -> u32 {
        let with_low = self.lfsr.registers() & 0xffff_0000 | u32::from(value);
        let with_high = self.lfsr.registers() & 0xffff | u32::from(value) << 16;
        match (register, &mut self.body) {
            (Register::Rule, _) => self.rates.rule = Rule::PAPER[usize::from(value)],
            (Register::Alpha, _) => self.rates.alpha = Fraction::from_bits(value),
            (Register::Beta, _) => self.rates.beta = Fraction::from_bits(value),
            (Register::Seed, _) => self.lfsr = Lfsr::seeded(with_low, self.design.kind()),
            (Register::LfsrLow, _) => self.lfsr = Lfsr::from_registers(with_low),
            (Register::LfsrHigh, _) => self.lfsr = Lfsr::from_registers(with_high),
            (Register::Step, _) => return self.seek(value),
            (Register::Remainder, Body::Parallel(core)) => {
                core.rounder.remainder = fixed::FixedU32::from_bits(value.into());
            }
            (Register::Period, Body::Parallel(core)) => {
                core.bank.periods_mut()[index] = value;
                self.seek(0);
            }
            (Register::Weight, Body::Parallel(core)) => {
                core.bank.weights_mut()[index] = Fraction::from_bits(value);
            }
            (Register::Weight, Body::Sieve(sieve)) => sieve.write_weight(index, value),
            (_, Body::Tracker(tracker)) => tracker.write(register, index, value),
            _ => unreachable!("this core's table has no {register:?} to write"),
        }
        self.access_latency(register)
    }
}

impl Device for Model {
    fn reset(&mut self) -> Result<(), Error> {
        self.clear();
        Ok(())
    }

    #[inline]
    fn execute(&mut self, command: Command) -> Result<Reply, Error> {
        let (reply, latency) = self.respond(command);
        // The reply's handshake takes one more clock.
        self.clocks += u64::from(latency) + 1;
        Ok(reply)
    }

    fn clocks(&self) -> Option<u64> {
        Some(self.clocks)
    }
}
