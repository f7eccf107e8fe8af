use rust_hdl::prelude::*;
use sbfa_model::Shape;

use super::{Index, Wheel};
use crate::Word;
use crate::blocks::{AtMost, Delay, Parameter, constant};

/// The active oscillators of the last step taken and of those to come, as a stream that can rewind.
///
/// Each entry is an `index`, if `present`, and `last` ends a step. From two clocks after `start`,
/// one follows per clock: from the next step on if `ahead`, else from the last one taken.
/// `stepped` moves both places on, and must come `lag` clocks after its step's last entry.
#[derive(Default, LogicBlock)]
pub struct DivisorQueue {
    pub clock: Signal<In, Clock>,
    pub restart: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    pub ahead: Signal<In, Bit>,
    pub stepped: Signal<In, Bit>,
    pub index: Signal<Out, Index>,
    pub present: Signal<Out, Bit>,
    pub last: Signal<Out, Bit>,
    first_multiple: Parameter<Word>,
    lag: Parameter<Bits<8>>,
    used: Signal<Local, Bits<8>>,
    wheel: Wheel,
    in_bank: AtMost,
    memory: RAM<Word, 8>,
    valid_late: Delay<Bit>,
    last_late: Delay<Bit>,
    present_late: Delay<Bit>,
    divisor: DFF<Word>,
    offset: DFF<Word>,
    entry: DFF<Word>,
    full: DFF<Bit>,
    writer: DFF<Bits<8>>,
    reader: DFF<Bits<8>>,
    taken_step: DFF<Bits<8>>,
    next_step: DFF<Bits<8>>,
}

impl DivisorQueue {
    pub fn new(shape: Shape, lag: u32) -> Self {
        Self {
            first_multiple: constant(shape.first_period / shape.stride),
            lag: constant(lag),
            wheel: Wheel::new(shape.stride),
            in_bank: AtMost::new(shape.oscillators - 1),
            valid_late: Delay::new(3),
            last_late: Delay::new(2),
            present_late: Delay::new(2),
            ..Default::default()
        }
    }
}

impl Logic for DivisorQueue {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            wheel,
            valid_late,
            last_late,
            present_late,
            divisor,
            offset,
            entry,
            full
        );
        dff_setup!(self, clock, writer, reader, taken_step, next_step);
        // Two steps in a row have far fewer than 224 entries, so the reader never overtakes.
        self.used.next = self.writer.q.val() - self.taken_step.q.val();
        self.full.d.next = self.used.val().get_bits::<3>(5).all();
        self.wheel.restart.next = self.restart.val();
        self.wheel.pause.next = self.full.q.val();

        // A divisor outside the bank keeps its entry, so that no step's clocks depend on another's.
        self.valid_late.early.next = self.wheel.valid.val();
        self.last_late.early.next = self.wheel.last.val();
        self.present_late.early.next = self.wheel.present.val();
        self.divisor.d.next = self.wheel.divisor.val();
        self.offset.d.next = self.divisor.q.val() - self.first_multiple.val();
        self.in_bank.value.next = self.offset.q.val();
        self.entry.d.next = bit_cast::<16, 1>(self.last_late.late.val().into()) << 15;
        if self.present_late.late.val() && self.in_bank.holds.val() {
            self.entry.d.next = (bit_cast::<16, 1>(self.last_late.late.val().into()) << 15)
                | 0x4000
                | (self.offset.q.val() & 0x3fff);
        }
        self.memory.write_clock.next = self.clock.val();
        self.memory.write_enable.next = self.valid_late.late.val();
        self.memory.write_address.next = self.writer.q.val();
        self.memory.write_data.next = self.entry.q.val();
        if !self.wheel.warm.val() {
            self.writer.d.next = 0.into();
        } else if self.valid_late.late.val() {
            self.writer.d.next = self.writer.q.val() + 1;
        }

        if !self.start.val() {
            self.reader.d.next = self.reader.q.val() + 1;
        } else if self.ahead.val() {
            self.reader.d.next = self.next_step.q.val();
        } else {
            self.reader.d.next = self.taken_step.q.val();
        }
        if self.restart.val() {
            self.taken_step.d.next = 0.into();
            self.next_step.d.next = 0.into();
        } else if self.stepped.val() {
            self.taken_step.d.next = self.next_step.q.val();
            self.next_step.d.next = self.reader.q.val() - self.lag.val();
        }
        self.memory.read_clock.next = self.clock.val();
        self.memory.read_address.next = self.reader.q.val();
        self.index.next = self.memory.read_data.val().get_bits::<14>(0);
        self.present.next = self.memory.read_data.val().get_bit(14);
        self.last.next = self.memory.read_data.val().get_bit(15);
    }
}
