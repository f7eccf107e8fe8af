//! The bit-exact model: what a core replies to each command.

use crate::lfsr::Lfsr;
use crate::parallel::{Bank, Rates, Rounder, redistribute};
use crate::registers::{Register, Table};
use crate::{
    Command, Design, Device, Error, Fraction, HORIZON, Opcode, Reply, Rule, Status, timing,
};

/// A core in software. It gives the hardware's replies bit for bit, and counts the clocks that
/// the hardware would take.
#[derive(Clone, Debug)]
pub struct Model {
    design: Design,
    table: Table,
    state: State,
    clocks: u64,
}

/// Everything that a command can change.
#[derive(Clone, Debug, PartialEq, Eq)]
struct State {
    rates: Rates,
    lfsr: Lfsr,
    step: u16,
    feedback_owed: bool,
    bank: Bank,
    rounder: Rounder,
}

impl Model {
    /// A core just after its reset.
    pub fn new(design: &Design) -> Self {
        let state = State::new(design);
        Self { design: design.clone(), table: Table::new(design), state, clocks: 0 }
    }

    /// What the core was generated from.
    pub fn design(&self) -> &Design {
        &self.design
    }

    /// Whether the last action still waits for its feedback.
    pub fn feedback_owed(&self) -> bool {
        self.state.feedback_owed
    }

    /// The weights as the hardware holds them.
    pub fn weights(&self) -> &[Fraction] {
        self.state.bank.weights()
    }

    /// Does what the reset port does.
    pub fn clear(&mut self) {
        self.state = State::new(&self.design);
    }

    /// Carries out a command. Returns its reply, and the clocks from the one on which the core
    /// takes the command to the first on which it offers the reply.
    #[inline]
    pub fn respond(&mut self, command: Command) -> (Reply, u32) {
        self.try_respond(command).unwrap_or_else(|refusal| (refusal.into(), timing::IMMEDIATE))
    }

    #[inline]
    fn try_respond(&mut self, command: Command) -> Result<(Reply, u32), Status> {
        let Self { design, table, state, .. } = self;
        let Command { address, data, .. } = command;
        let opcode = Opcode::from_code(command.opcode).ok_or(Status::BadOpcode)?;
        let is_feedback = matches!(opcode, Opcode::Miss | Opcode::Hit);
        if opcode != Opcode::Read && is_feedback != state.feedback_owed {
            return Err(Status::OutOfOrder);
        }
        match opcode {
            Opcode::Advance if data == 0 => Err(Status::BadValue),
            Opcode::Advance => {
                let reply = state.advance(data);
                Ok((reply, timing::advance(design, reply.data)))
            }
            Opcode::Hit if Fraction::from_bits(data) > Fraction::ONE => Err(Status::BadValue),
            Opcode::Hit | Opcode::Miss => {
                state.feedback((opcode == Opcode::Hit).then_some(Fraction::from_bits(data)));
                Ok((Status::Done.into(), timing::feedback(design)))
            }
            Opcode::Restart => {
                state.restart();
                Ok((Status::Done.into(), timing::IMMEDIATE))
            }
            Opcode::Read => {
                let found = table.find(address).filter(|(row, _)| row.readable);
                let (row, index) = found.ok_or(Status::BadAddress)?;
                let reply = Reply { status: Status::Done, data: state.read(row.register, index) };
                Ok((reply, timing::read(design, row.register)))
            }
            Opcode::Write => {
                let (row, index) = table.find(address).ok_or(Status::BadAddress)?;
                if !row.accepts.as_ref().ok_or(Status::BadAddress)?.contains(&data) {
                    return Err(Status::BadValue);
                }
                state.write(row.register, index, data);
                Ok((Status::Done.into(), timing::write(design, row.register, data)))
            }
        }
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

impl State {
    fn new(design: &Design) -> Self {
        Self {
            rates: Rates { rule: design.rule(), alpha: design.alpha(), beta: design.beta() },
            lfsr: Lfsr::seeded(design.seed()),
            step: 0,
            feedback_owed: false,
            bank: Bank::new(design),
            rounder: Rounder::default(),
        }
    }

    fn advance(&mut self, limit: u16) -> Reply {
        self.lfsr.unstick();
        let (first, last) = (self.step, self.step.saturating_add(limit));
        let (mut lfsr, mut step, mut acted) = (self.lfsr, first, false);
        while step < last && !acted {
            step += 1;
            acted = lfsr.draw() < self.bank.beat(step);
        }
        (self.lfsr, self.step, self.feedback_owed) = (lfsr, step, acted);
        let status = if acted {
            Status::Acted
        } else if step == HORIZON {
            self.restart();
            Status::Horizon
        } else {
            Status::Limit
        };
        Reply { status, data: step - first }
    }

    fn feedback(&mut self, hit: Option<Fraction>) {
        let active = self.bank.active(self.step);
        redistribute(self.bank.weights_mut(), active, hit, self.rates, &mut self.rounder);
        self.feedback_owed = false;
        if hit.is_some() || self.step == HORIZON {
            self.restart();
        }
    }

    fn restart(&mut self) {
        self.step = 0;
        self.bank.restart();
    }

    fn read(&self, register: Register, index: usize) -> u16 {
        match register {
            Register::Rule => self.rates.rule as u16,
            Register::Alpha => self.rates.alpha.to_bits(),
            Register::Beta => self.rates.beta.to_bits(),
            Register::Seed | Register::LfsrLow => self.lfsr.registers() as u16,
            Register::LfsrHigh => (self.lfsr.registers() >> 16) as u16,
            Register::Step => self.step,
            Register::Remainder => self.rounder.remainder.to_bits() as u16,
            Register::Period => self.bank.periods()[index],
            Register::Weight => self.bank.weights()[index].to_bits(),
            _ => unreachable!("{register:?} is not in a core's table"),
        }
    }

    fn write(&mut self, register: Register, index: usize, value: u16) {
        let with_low = self.lfsr.registers() & 0xffff_0000 | u32::from(value);
        let with_high = self.lfsr.registers() & 0xffff | u32::from(value) << 16;
        match register {
            Register::Rule => self.rates.rule = Rule::ALL[usize::from(value)],
            Register::Alpha => self.rates.alpha = Fraction::from_bits(value),
            Register::Beta => self.rates.beta = Fraction::from_bits(value),
            Register::Seed => self.lfsr = Lfsr::seeded(with_low),
            Register::LfsrLow => self.lfsr = Lfsr::from_registers(with_low),
            Register::LfsrHigh => self.lfsr = Lfsr::from_registers(with_high),
            Register::Step => {
                self.step = value;
                self.bank.seek(value);
            }
            Register::Remainder => {
                self.rounder.remainder = fixed::FixedU32::from_bits(value.into());
            }
            Register::Period => {
                self.bank.periods_mut()[index] = value;
                self.restart();
            }
            Register::Weight => self.bank.weights_mut()[index] = Fraction::from_bits(value),
            _ => unreachable!("{register:?} is not in a core's table"),
        }
    }
}
