//! The cycle-accurate model of a core behind a bus, whichever bus that is.

use crate::registers::{Register, StatusWord, Table};
use crate::{ClockedModel, Command, Design, Inputs, Opcode, Reply, Status, timing};

/// A read or a write of one 32-bit word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transfer {
    /// The register's address, which counts words.
    pub address: u16,
    /// The word to write, or `None` to read.
    pub write: Option<u32>,
}

impl Transfer {
    /// Reads a register.
    pub const fn read(register: Register) -> Self {
        Self { address: register.address(), write: None }
    }

    /// Writes a register.
    pub const fn write(register: Register, word: u32) -> Self {
        Self { address: register.address(), write: Some(word) }
    }

    /// What gives `command` to the core. A bus cannot send a bad opcode.
    pub fn of(command: Command) -> Option<Self> {
        let (address, data) = (command.address, u32::from(command.data));
        Some(match Opcode::from_code(command.opcode)? {
            Opcode::Advance => Self::write(Register::Advance, data),
            Opcode::Miss => Self::write(Register::Miss, data),
            Opcode::Hit => Self::write(Register::Hit, u32::from(address) << 16 | data),
            Opcode::Restart => Self::write(Register::Restart, data),
            Opcode::Read => Self { address, write: None },
            Opcode::Write => Self { address, write: Some(data) },
        })
    }
}

/// What the bus does during one clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BusInputs {
    /// Synchronous, and active high.
    pub reset: bool,
    /// Wishbone's `cyc` and `stb`, or APB's `psel` and `penable`.
    pub request: bool,
    /// Taken on the first clock of a request that finds no other in progress.
    pub transfer: Transfer,
}

/// What the bus sees during one clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BusOutputs {
    /// The transfer ends.
    pub done: bool,
    /// It ends, and was refused.
    pub failed: bool,
    /// Zero but on the last clock of a read.
    pub read_data: u16,
    /// The interrupt line.
    pub irq: bool,
}

/// How far the transfer in progress has come.
#[derive(Clone, Copy, Debug)]
enum Stage {
    Idle,
    /// With the clocks that are left of it.
    Decoding(Transfer, u32),
    Offering(Command),
    Awaiting,
    /// With the value read, or `None` if it is refused.
    Ending(Option<u16>),
}

/// Predicts what a core behind a bus does on every clock.
#[derive(Clone, Debug)]
pub struct ClockedBus {
    core: ClockedModel,
    table: Table,
    stage: Stage,
    /// The request has not dropped since the transfer began.
    wanted: bool,
    status: StatusWord,
    taken: u16,
    irq_enabled: bool,
    irq: bool,
}

impl ClockedBus {
    /// A core and its bus on the clock after a reset.
    pub fn new(design: &Design) -> Self {
        Self {
            core: ClockedModel::new(design),
            table: Table::bus(design),
            stage: Stage::Idle,
            wanted: false,
            status: StatusWord::default(),
            taken: 0,
            irq_enabled: true,
            irq: false,
        }
    }

    /// The core behind the bus.
    pub fn core(&self) -> &ClockedModel {
        &self.core
    }

    /// What a read of one of the bus's own registers would give now.
    pub fn peek(&self, address: u16) -> Option<u16> {
        let (row, _) = self.table.find(address)?;
        match row.register {
            Register::Status => Some(self.status.to_bits()),
            Register::Taken => Some(self.taken),
            Register::IrqEnable => Some(self.irq_enabled.into()),
            _ => row.fixed,
        }
    }

    /// Gives the outputs that go with `inputs`, then takes a rising edge of the clock.
    pub fn clock(&mut self, inputs: BusInputs) -> BusOutputs {
        let mut outputs = BusOutputs { irq: self.irq, ..BusOutputs::default() };
        if let Stage::Ending(value) = self.stage {
            outputs.done = self.wanted && inputs.request;
            outputs.failed = outputs.done && value.is_none();
            outputs.read_data = value.unwrap_or(0);
        }
        if inputs.reset {
            *self = Self::new(self.core.model().design());
        } else {
            self.carry_on(inputs);
        }
        outputs
    }

    fn carry_on(&mut self, inputs: BusInputs) {
        let core = self.core.outputs();
        let reply = core.reply_valid.then_some(core.reply);
        let command_reply = reply.filter(|_| self.status.busy);
        let mut to_core = Inputs { reply_ready: true, ..Inputs::default() };
        self.irq = self.status.feedback_owed && self.irq_enabled && !self.status.busy;
        self.wanted = inputs.request && (self.wanted || matches!(self.stage, Stage::Idle));
        self.stage = match self.stage {
            Stage::Idle if inputs.request => Stage::Decoding(inputs.transfer, timing::bus::OWN - 1),
            Stage::Idle | Stage::Ending(_) => Stage::Idle,
            Stage::Decoding(transfer, 1) => self.dispatch(transfer),
            Stage::Decoding(transfer, clocks) => Stage::Decoding(transfer, clocks - 1),
            Stage::Offering(command) if core.command_ready => {
                (to_core.command_valid, to_core.command) = (true, command);
                self.status.busy = command.opcode < Opcode::Read as u8;
                if self.status.busy { Stage::Ending(Some(0)) } else { Stage::Awaiting }
            }
            Stage::Offering(_) => self.stage,
            Stage::Awaiting => reply.map_or(Stage::Awaiting, |Reply { status, data }| {
                Stage::Ending((!status.is_refusal()).then_some(data))
            }),
        };
        if let Some(Reply { status, data }) = command_reply {
            (self.status.code, self.status.busy, self.taken) = (status, false, data);
            if !status.is_refusal() {
                self.status.feedback_owed = status == Status::Acted;
            }
        }
        self.core.clock(to_core);
    }

    fn dispatch(&mut self, Transfer { address, write }: Transfer) -> Stage {
        let Some(word) = write else {
            let from_the_core = Stage::Offering(Command::read(address));
            return self.peek(address).map_or(from_the_core, |value| Stage::Ending(Some(value)));
        };
        let (high, data) = ((word >> 16) as u16, word as u16);
        let own = self.table.find(address);
        let own = own.and_then(|(row, _)| Some((row.register, row.accepts.as_ref()?)));
        let opcode = match own {
            Some((_, accepts)) if !accepts.contains(&data) => return Stage::Ending(None),
            Some((Register::Hit, _)) => Opcode::Hit,
            _ if high != 0 => return Stage::Ending(None),
            Some((Register::Advance, _)) => Opcode::Advance,
            Some((Register::Miss, _)) => Opcode::Miss,
            Some((Register::Restart, _)) => Opcode::Restart,
            Some((Register::IrqEnable, _)) => {
                self.irq_enabled = data == 1;
                return Stage::Ending(Some(0));
            }
            _ => return Stage::Offering(Command::write(address, data)),
        };
        Stage::Offering(Command { opcode: opcode as u8, address: high, data })
    }
}
