use rust_hdl::prelude::*;
use sbfa_model::Shape;

use super::Index;
use crate::Word;
use crate::blocks::{Parameter, constant, several};

/// The weights. `read_data` follows `read_index` by [`WeightRam::LATENCY`] clocks. An 8-bit core
/// stores the high byte, and reads the low one as 0.
#[derive(Default, LogicBlock)]
pub struct WeightRam {
    pub clock: Signal<In, Clock>,
    pub read_index: Signal<In, Index>,
    pub read_data: Signal<Out, Word>,
    pub write: Signal<In, Bit>,
    pub write_index: Signal<In, Index>,
    pub write_data: Signal<In, Word>,
    low_byte: Signal<Local, Bits<8>>,
    high: Lane,
    low: Vec<Lane>,
}

impl WeightRam {
    pub const LATENCY: u32 = 3;

    pub fn new(shape: Shape) -> Self {
        let lane = || Lane::new(shape.oscillators);
        let low = (shape.weight_bits == 16).then(lane).into_iter().collect();
        Self { high: lane(), low, ..Default::default() }
    }
}

impl Logic for WeightRam {
    #[hdl_gen]
    fn update(&mut self) {
        self.high.clock.next = self.clock.val();
        self.high.read_index.next = self.read_index.val();
        self.high.write.next = self.write.val();
        self.high.write_index.next = self.write_index.val();
        self.high.write_data.next = self.write_data.val().get_bits::<8>(8);
        self.low_byte.next = 0.into();
        for i in 0..self.low.len() {
            self.low[i].clock.next = self.clock.val();
            self.low[i].read_index.next = self.read_index.val();
            self.low[i].write.next = self.write.val();
            self.low[i].write_index.next = self.write_index.val();
            self.low[i].write_data.next = self.write_data.val().get_bits::<8>(0);
            self.low_byte.next = self.low[i].read_data.val();
        }
        self.read_data.next = (bit_cast::<16, 8>(self.high.read_data.val()) << 8)
            | bit_cast::<16, 8>(self.low_byte.val());
    }
}

/// One byte of every weight. rust-hdl's RAM has a power of two of words, and rounding 11,820 up to
/// one would not fit. So this is built of banks of 512, an iCE40 block each, in groups of four.
#[derive(Default, LogicBlock)]
struct Lane {
    clock: Signal<In, Clock>,
    read_index: Signal<In, Index>,
    read_data: Signal<Out, Bits<8>>,
    write: Signal<In, Bit>,
    write_index: Signal<In, Index>,
    write_data: Signal<In, Bits<8>>,
    number: Vec<Parameter<Bits<5>>>,
    bank: Vec<RAM<Bits<8>, 9>>,
    bank_read: DFF<Bits<5>>,
    group: Vec<DFF<Bits<8>>>,
    group_read: DFF<Bits<5>>,
    picked: DFF<Bits<8>>,
}

impl Lane {
    fn new(count: u16) -> Self {
        let banks = count.div_ceil(512);
        Self {
            number: (0..banks).map(constant).collect(),
            bank: several(banks.into()),
            group: several(banks.div_ceil(4).into()),
            ..Default::default()
        }
    }
}

impl Logic for Lane {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, bank_read, group_read, picked);
        self.bank_read.d.next = self.read_index.val().get_bits::<5>(9);
        self.group_read.d.next = self.bank_read.q.val() >> 2;
        self.picked.d.next = self.group[0].q.val();
        for i in 0..self.group.len() {
            self.group[i].clock.next = self.clock.val();
            self.group[i].d.next = self.bank[4 * i].read_data.val();
            if self.group_read.q.val() == self.number[i].val() {
                self.picked.d.next = self.group[i].q.val();
            }
        }
        for i in 0..self.bank.len() {
            self.bank[i].read_clock.next = self.clock.val();
            self.bank[i].read_address.next = self.read_index.val().get_bits::<9>(0);
            self.bank[i].write_clock.next = self.clock.val();
            self.bank[i].write_enable.next = self.write.val()
                && (self.write_index.val().get_bits::<5>(9) == self.number[i].val());
            self.bank[i].write_address.next = self.write_index.val().get_bits::<9>(0);
            self.bank[i].write_data.next = self.write_data.val();
            if (self.bank_read.q.val() & 3) == (self.number[i].val() & 3) {
                self.group[i / 4].d.next = self.bank[i].read_data.val();
            }
        }
        self.read_data.next = self.picked.q.val();
    }
}
