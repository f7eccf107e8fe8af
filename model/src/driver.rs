//! The host's side of the command stream.

use alloc::{boxed::Box, vec::Vec};

use crate::registers::Register;
use crate::{
    Advance, Automaton, Command, CoreKind, Design, Error, Feedback, Model, Reply, Snapshot,
    SnapshotError, Status, Stop,
};

/// Anything that answers a core's commands: the model, a simulator or a board.
pub trait Device {
    /// Resets the core.
    fn reset(&mut self) -> Result<(), Error>;

    /// Sends a command and waits for its reply. A refusal is a reply, not an error.
    fn execute(&mut self, command: Command) -> Result<Reply, Error>;

    /// Reads consecutive addresses from `address` on. A link does that in few round trips.
    fn read_all(&mut self, address: u16, values: &mut [u16]) -> Result<(), Error> {
        for (value, address) in values.iter_mut().zip(address..=u16::MAX) {
            *value = self.demand(Command::read(address))?.data;
        }
        Ok(())
    }

    /// Writes consecutive addresses from `address` on, up to the first refusal.
    fn write_all(&mut self, address: u16, values: &[u16]) -> Result<(), Error> {
        let mut writes = values.iter().zip(address..=u16::MAX);
        writes
            .try_for_each(|(&value, address)| self.demand(Command::write(address, value)).map(drop))
    }

    /// Like [`execute`](Self::execute), but a refusal is an error.
    #[inline]
    fn demand(&mut self, command: Command) -> Result<Reply, Error> {
        let reply = self.execute(command)?;
        if reply.status.is_refusal() {
            return Err(Error::Refused { command, status: reply.status });
        }
        Ok(reply)
    }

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

    fn read_all(&mut self, address: u16, values: &mut [u16]) -> Result<(), Error> {
        (**self).read_all(address, values)
    }

    fn write_all(&mut self, address: u16, values: &[u16]) -> Result<(), Error> {
        (**self).write_all(address, values)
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
    /// Where each run begins, if not at the first weights.
    origin: Option<Snapshot>,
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
        Self {
            uncounted: device.clocks().unwrap_or(0),
            device,
            design: design.clone(),
            origin: None,
        }
    }

    /// The device that is driven.
    pub fn device(&mut self) -> &mut D {
        &mut self.device
    }

    /// Gives the device back.
    pub fn into_device(self) -> D {
        self.device
    }

    /// Reads all `count` elements of a register.
    pub fn read(&mut self, register: Register, count: u16) -> Result<Vec<u16>, Error> {
        let mut values = alloc::vec![0; count.into()];
        self.off_the_clock(|device, _| device.read_all(register.address(), &mut values))?;
        Ok(values)
    }

    /// The periods that the core has now.
    pub fn periods(&mut self) -> Result<Vec<u16>, Error> {
        match self.design.kind() {
            CoreKind::Parallel => self.read(Register::Period, self.design.oscillators()),
            _ => Ok(self.design.periods().to_vec()),
        }
    }

    /// Writes the elements of a register, from its first.
    pub fn write(&mut self, register: Register, values: &[u16]) -> Result<(), Error> {
        self.off_the_clock(|device, _| device.write_all(register.address(), values))
    }

    /// Takes the core's state, and leaves it as it is. Refused while feedback is owed.
    pub fn save(&mut self) -> Result<Snapshot, SnapshotError> {
        self.off_the_clock(Snapshot::read)
    }

    /// Replaces the core's state, periods and settings included. A snapshot that does not fit is
    /// refused before anything changes.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), SnapshotError> {
        snapshot.check_fits(&self.design)?;
        Ok(self.off_the_clock(|device, _| device.reset().and_then(|()| snapshot.write(device)))?)
    }

    /// Makes [`begin`](Automaton::begin) start from the weights of `snapshot`, on step 0 and with
    /// the design's periods and settings. Given the snapshot's own [`seed`](Snapshot::seed), it
    /// carries on with the saved draws. A tracker stays on its saved step, which is the age of
    /// the last event and so a part of what it has learned.
    pub fn resume_from(&mut self, snapshot: Snapshot) -> Result<(), SnapshotError> {
        snapshot.check_fits(&self.design)?;
        self.origin = Some(snapshot);
        Ok(())
    }

    /// Does `work` without counting its clocks.
    fn off_the_clock<T>(&mut self, work: impl FnOnce(&mut D, &Design) -> T) -> T {
        let before = self.device.clocks().unwrap_or(0);
        let outcome = work(&mut self.device, &self.design);
        self.uncounted += self.device.clocks().unwrap_or(0) - before;
        outcome
    }
}

impl<D: Device> Automaton for Driver<D> {
    fn begin(&mut self, seed: u32) -> Result<(), Error> {
        let Self { device, design, origin, uncounted } = self;
        device.reset()?;
        if let Some(snapshot) = origin {
            snapshot.write(device)?;
        }
        let (first, settings) = design.settings();
        device.write_all(first.address(), &settings)?;
        match design.kind() {
            CoreKind::Parallel => device.write_all(Register::Period.address(), design.periods())?,
            CoreKind::Sieve => device.demand(Command::restart()).map(drop)?,
            CoreKind::Tracker => {}
        }
        let draws = design.kind() != CoreKind::Tracker;
        if draws && origin.as_ref().is_none_or(|snapshot| snapshot.seed() != Some(seed)) {
            device.write_all(Register::LfsrHigh.address(), &[(seed >> 16) as u16])?;
            device.write_all(Register::Seed.address(), &[seed as u16])?;
        }
        *uncounted = device.clocks().unwrap_or(0);
        Ok(())
    }

    #[inline]
    fn advance(&mut self, limit: u16) -> Result<Advance, Error> {
        let reply = self.device.demand(Command::advance(limit))?;
        let stop = match reply.status {
            Status::Acted => Stop::Acted,
            Status::Horizon => Stop::Horizon,
            _ => Stop::Limit,
        };
        Ok(Advance { steps: reply.data, stop })
    }

    #[inline]
    fn feedback(&mut self, feedback: Feedback) -> Result<(), Error> {
        self.device.demand(feedback.command()?).map(drop)
    }

    fn restart(&mut self) -> Result<(), Error> {
        self.device.demand(Command::restart()).map(drop)
    }

    fn weights(&mut self) -> Result<Vec<f64>, Error> {
        let stored = self.read(Register::Weight, self.design.oscillators())?;
        let total: f64 = stored.iter().map(|&bits| self.design.weight_value(bits)).sum();
        Ok(stored.into_iter().map(|bits| self.design.weight_value(bits) / total).collect())
    }

    fn clocks(&self) -> Option<u64> {
        Some(self.device.clocks()? - self.uncounted)
    }
}
