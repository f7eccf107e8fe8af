//! Plays a script on a bus, and tries the bus's own registers.

use sbfa_model::registers::{Register, StatusWord, Table};
use sbfa_model::{BusInputs, BusOutputs, ClockedBus, Design, Opcode, Transfer, timing};

use super::super::{Bus, ports::bus_values};
use super::Vectors;
use super::script::Cue;

pub(super) fn play(design: &Design, bus: Bus, script: &[Cue]) -> Vectors {
    let mut host = Host { bus, core: ClockedBus::new(design), vectors: Vectors::default() };
    host.vectors.push_heading("The bus's own registers.");
    host.await_core();
    for row in Table::bus(design).rows() {
        host.transfer(Transfer::read(row.register));
        host.transfer(Transfer::write(row.register, 1 << 16 | 0xffff));
    }
    host.transfer(Transfer::write(Register::Identity, 0));
    if bus == Bus::Wishbone {
        host.vectors.push_heading("Cycles that are given up.");
        (1..=timing::bus::COMMAND + timing::IMMEDIATE).for_each(|clocks| host.abort(clocks));
    }
    for (turn, &cue) in script.iter().enumerate() {
        match cue {
            Cue::Heading(heading) => host.vectors.push_heading(heading),
            Cue::Send(command) => {
                let Some(transfer) = Transfer::of(command) else { continue };
                host.transfer(transfer);
                // After some feedback, the next transfer is left to wait for the core.
                let is_command = command.opcode < Opcode::Read as u8;
                if command.opcode == Opcode::Advance as u8 || (is_command && turn % 3 != 0) {
                    host.follow_up();
                }
            }
            Cue::ResetDuring(command) => {
                Transfer::of(command).into_iter().for_each(|transfer| _ = host.transfer(transfer));
                host.clock(false, BusInputs { reset: true, ..BusInputs::default() });
                host.transfer(Transfer::read(Register::Status));
            }
        }
    }
    host.vectors
}

struct Host {
    bus: Bus,
    core: ClockedBus,
    vectors: Vectors,
}

impl Host {
    fn clock(&mut self, selected: bool, inputs: BusInputs) -> BusOutputs {
        let outputs = self.core.clock(inputs);
        self.vectors.push_values(bus_values(self.bus, selected, inputs, outputs));
        outputs
    }

    fn idle(&mut self) {
        self.clock(false, BusInputs::default());
    }

    /// Leaves the bus idle until the core has been ready for a while.
    fn await_core(&mut self) {
        while !self.core.core().outputs().command_ready {
            self.idle();
        }
        (0..timing::IMMEDIATE).for_each(|_| self.idle());
    }

    /// Returns what it read.
    fn transfer(&mut self, transfer: Transfer) -> u16 {
        if self.bus == Bus::Apb {
            self.clock(true, BusInputs { reset: false, request: false, transfer });
        }
        loop {
            let outputs = self.clock(true, BusInputs { reset: false, request: true, transfer });
            if outputs.done {
                return outputs.read_data;
            }
        }
    }

    /// Gives up a read after so many clocks. The next must not get its answer.
    fn abort(&mut self, clocks: u32) {
        let transfer = Transfer::read(Register::Step);
        for _ in 0..clocks {
            self.clock(true, BusInputs { reset: false, request: true, transfer });
        }
        self.idle();
        self.transfer(Transfer::read(Register::Identity));
    }

    /// Reads how a command goes and how it ends, and masks any interrupt for a moment.
    fn follow_up(&mut self) {
        self.transfer(Transfer::read(Register::Status));
        self.await_core();
        let status = StatusWord::from_bits(self.transfer(Transfer::read(Register::Status)));
        self.transfer(Transfer::read(Register::Taken));
        if status.feedback_owed {
            self.transfer(Transfer::write(Register::IrqEnable, 0));
            self.transfer(Transfer::write(Register::IrqEnable, 1));
        }
    }
}
