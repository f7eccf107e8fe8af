//! The host's side of the command stream.

use alloc::{boxed::Box, vec::Vec};

use crate::registers::Register;
use crate::{
    Advance, Automaton, Command, Design, Error, Feedback, Fraction, Model, Reply, Status, Stop,
};

/// Anything that answers a core's commands: the model, a simulator or a board.
pub trait Device {
    /// Resets the core.
    fn reset(&mut self) -> Result<(), Error>;

    /// Sends a command and waits for its reply. A refusal is a reply, not an error.
    fn execute(&mut self, command: Command) -> Result<Reply, Error>;

    /// A running count of the core's clocks, if the device keeps one.
    fn clocks(&self) -> Option<u64>;
}

impl<D: Device + ?Sized> Device for Box<D> {
    fn reset(&mut self) -> Result<(), Error> {
        (**self).reset()
    }

    fn execute(&mut self, command: Command) -> Result<Reply, Error> {
        (**self).execute(command)
    }

    fn clocks(&self) -> Option<u64> {
        (**self).clocks()
    }
}

/// Makes an [`Automaton`] of a [`Device`].
#[derive(Clone, Debug)]
pub struct Driver<D> {
    device: D,
    design: Design,
    /// The device's clocks that were spent before this run or on registers.
    uncounted: u64,
}

impl Driver<Model> {
    /// The bit-exact model of `design`, ready to advance.
    pub fn model(design: &Design) -> Self {
        Self::new(Model::new(design), design)
    }
}

impl<D: Device> Driver<D> {
    /// Drives a core with the shape of `design`. [`begin`](Automaton::begin) gives it the
    /// design's settings.
    pub fn new(device: D, design: &Design) -> Self {
        Self { uncounted: device.clocks().unwrap_or(0), device, design: design.clone() }
    }

    /// The device that is driven.
    pub fn device(&mut self) -> &mut D {
        &mut self.device
    }

    /// Gives the device back.
    pub fn into_device(self) -> D {
        self.device
    }

    /// Reads element `index` of a register; 0 for a plain one.
    pub fn read(&mut self, register: Register, index: u16) -> Result<u16, Error> {
        self.access(Command::read(register.address().saturating_add(index)))
    }

    /// Writes element `index` of a register; 0 for a plain one.
    pub fn write(&mut self, register: Register, index: u16, value: u16) -> Result<(), Error> {
        self.access(Command::write(register.address().saturating_add(index), value)).map(drop)
    }

    fn access(&mut self, command: Command) -> Result<u16, Error> {
        let before = self.device.clocks().unwrap_or(0);
        let reply = self.send(command);
        self.uncounted += self.device.clocks().unwrap_or(0) - before;
        Ok(reply?.data)
    }

    #[inline]
    fn send(&mut self, command: Command) -> Result<Reply, Error> {
        let reply = self.device.execute(command)?;
        if reply.status.is_refusal() {
            return Err(Error::Refused { command, status: reply.status });
        }
        Ok(reply)
    }
}

impl<D: Device> Automaton for Driver<D> {
    fn begin(&mut self, seed: u32) -> Result<(), Error> {
        self.device.reset()?;
        self.uncounted = self.device.clocks().unwrap_or(0);
        self.write(Register::Rule, 0, self.design.rule() as u16)?;
        self.write(Register::Alpha, 0, self.design.alpha().to_bits())?;
        self.write(Register::Beta, 0, self.design.beta().to_bits())?;
        for index in 0..self.design.oscillators() {
            self.write(Register::Period, index, self.design.periods()[usize::from(index)])?;
        }
        self.write(Register::LfsrHigh, 0, (seed >> 16) as u16)?;
        self.write(Register::Seed, 0, seed as u16)
    }

    #[inline]
    fn advance(&mut self, limit: u16) -> Result<Advance, Error> {
        let reply = self.send(Command::advance(limit))?;
        let stop = match reply.status {
            Status::Acted => Stop::Acted,
            Status::Horizon => Stop::Horizon,
            _ => Stop::Limit,
        };
        Ok(Advance { steps: reply.data, stop })
    }

    #[inline]
    fn feedback(&mut self, feedback: Feedback) -> Result<(), Error> {
        let command = match feedback {
            Feedback::Miss => Command::miss(),
            Feedback::Hit { .. } => Command::hit(Fraction::from_num(feedback.checked_reward()?)),
        };
        self.send(command).map(drop)
    }

    fn restart(&mut self) -> Result<(), Error> {
        self.send(Command::restart()).map(drop)
    }

    fn weights(&mut self) -> Result<Vec<f64>, Error> {
        let stored: Vec<_> = (0..self.design.oscillators())
            .map(|index| self.read(Register::Weight, index).map(f64::from))
            .collect::<Result<_, _>>()?;
        let total: f64 = stored.iter().sum();
        Ok(stored.iter().map(|weight| weight / total).collect())
    }

    fn clocks(&self) -> Option<u64> {
        Some(self.device.clocks()? - self.uncounted)
    }
}
