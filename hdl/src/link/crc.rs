use rust_hdl::prelude::*;

use super::Byte;
use crate::blocks::{Parameter, Window, constant};

/// The CRC-32 of zlib, a bit per clock. After `feed`, it is `busy` for eight clocks, during which
/// `data` must hold.
///
/// `next_byte` is the first byte of the checksum so far. Feeding its inverse brings up the next.
/// `intact` says that the bytes fed end with their own checksum.
#[derive(Default, LogicBlock)]
pub struct Crc32 {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub feed: Signal<In, Bit>,
    pub data: Signal<In, Byte>,
    pub busy: Signal<Out, Bit>,
    pub next_byte: Signal<Out, Byte>,
    pub intact: Signal<Out, Bit>,
    polynomial: Parameter<Bits<32>>,
    residue: Parameter<Bits<32>>,
    place: Signal<Local, Bits<3>>,
    shifting: Window,
    state: DFF<Bits<32>>,
}

impl Crc32 {
    pub fn new() -> Self {
        Self {
            polynomial: constant(0xedb8_8320_u32),
            residue: constant(0xdebb_20e3_u32),
            shifting: Window::new(8),
            ..Default::default()
        }
    }
}

impl Logic for Crc32 {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state);
        self.shifting.clock.next = self.clock.val();
        self.shifting.reset.next = self.clear.val();
        self.shifting.start.next = self.feed.val();
        self.place.next = self.shifting.position.val().get_bits::<3>(0);
        if self.clear.val() {
            self.state.d.next = 0xffff_ffff_u64.into();
        } else if self.shifting.open.val() {
            if self.state.q.val().get_bit(0) ^ self.data.val().get_bit(self.place.val().index()) {
                self.state.d.next = (self.state.q.val() >> 1) ^ self.polynomial.val();
            } else {
                self.state.d.next = self.state.q.val() >> 1;
            }
        }
        self.busy.next = self.shifting.open.val();
        self.next_byte.next = !self.state.q.val().get_bits::<8>(0);
        self.intact.next = self.state.q.val() == self.residue.val();
    }
}
