//! A session with whatever core a board has.

use anyhow::{Result, bail};
use sbfa_boards::host::{Link, LinkError, Serial};
use sbfa_model::registers::Register;
use sbfa_model::{Design, Driver, Snapshot, SnapshotError};

use crate::{mistake::Mistake, output, port_args::PortArgs};

pub struct Connection {
    pub driver: Driver<Link<Serial>>,
    /// It has the shape of the board's core, but not its periods or settings.
    pub design: Design,
}

impl Connection {
    pub fn open(line: &PortArgs) -> Result<Self> {
        let link = line.connect(Link::open)?;
        let design = link.shape().example().ok_or(LinkError::Foreign)?;
        Ok(Self { driver: Driver::new(link, &design), design })
    }

    /// The value of a register that is no array.
    pub fn read(&mut self, register: Register) -> Result<u16> {
        Ok(self.driver.read(register, 1)?[0])
    }

    /// The board's state. A host must be in control.
    pub fn save(&mut self) -> Result<Snapshot> {
        match self.driver.save() {
            Err(owed @ SnapshotError::FeedbackOwed) => bail!(Mistake(format!(
                "{owed}; a host has left in mid-run, so restore a state or press the reset button"
            ))),
            saved => Ok(saved?),
        }
    }

    /// Returns whether the board was running by itself.
    pub fn take_control(&mut self) -> Result<bool> {
        let wait = "waiting for the board to finish its poll";
        Ok(output::note_if_slow(wait, || self.driver.device().take_control())?)
    }

    /// Does `work` in control of the board. One that was running by itself does so again after
    /// it, even if it fails.
    pub fn in_control<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let was_running = self.take_control()?;
        let outcome = work(self);
        let released = if was_running { self.driver.device().release_control() } else { Ok(()) };
        outcome.and_then(|result| Ok(released.map(|()| result)?))
    }
}
