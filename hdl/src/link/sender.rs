use rust_hdl::prelude::*;

use super::{Byte, Crc32};
use crate::blocks::Delay;

/// Builds a response in RAM, with its checksum and COBS, and sends it as often as asked.
///
/// `begin_frame` empties it. `put` adds `data`, and `close` ends the frame and sends it; either may come
/// only while `ready`. `resend` sends it again. `sent` marks the last byte's turn on `out_data`.
#[derive(Default, LogicBlock)]
pub struct FrameSender {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub begin_frame: Signal<In, Bit>,
    pub ready: Signal<Out, Bit>,
    pub put: Signal<In, Bit>,
    pub data: Signal<In, Byte>,
    pub close: Signal<In, Bit>,
    pub resend: Signal<In, Bit>,
    pub sent: Signal<Out, Bit>,
    pub out_valid: Signal<Out, Bit>,
    pub out_ready: Signal<In, Bit>,
    pub out_data: Signal<Out, Byte>,
    crc: Crc32,
    memory: RAM<Byte, 8>,
    /// Lets the last code reach the RAM before the first byte is read.
    settling: Delay<Bit>,
    /// One-hot from the top: four bytes of checksum, and a zero that completes the last block.
    trailer: DFF<Bits<5>>,
    in_trailer: DFF<Bit>,
    held: DFF<Byte>,
    taking: DFF<Bit>,
    storing: DFF<Bit>,
    is_zero: DFF<Bit>,
    free: DFF<Byte>,
    /// Where the present block's code goes, and that code so far. In the end, the delimiter's place.
    code_place: DFF<Byte>,
    code: DFF<Byte>,
    sending: DFF<Bit>,
    cursor: DFF<Byte>,
    at_end: DFF<Bit>,
}

impl FrameSender {
    pub fn new() -> Self {
        Self { crc: Crc32::new(), settling: Delay::new(4), ..Default::default() }
    }
}

impl Logic for FrameSender {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, trailer, in_trailer, held, free, code_place, code, sending, cursor);
        clock!(self, clock, crc, settling, taking, storing, is_zero, at_end);

        // A byte is taken, then tested for zero, then stored.
        self.ready.next = !self.taking.q.val() && !self.crc.busy.val();
        self.taking.d.next = self.put.val() || (self.ready.val() && self.trailer.q.val().any());
        self.storing.d.next = self.taking.q.val();
        self.is_zero.d.next = !self.held.q.val().any();
        self.settling.early.next = self.ready.val() && self.trailer.q.val().get_bit(0);
        if self.ready.val() {
            self.in_trailer.d.next = self.trailer.q.val().any();
            self.trailer.d.next =
                (self.trailer.q.val() >> 1) | (bit_cast::<5, 1>(self.close.val().into()) << 4);
            if self.trailer.q.val().get_bit(0) {
                self.held.d.next = 0.into();
            } else if self.trailer.q.val().any() {
                self.held.d.next = self.crc.next_byte.val();
            } else {
                self.held.d.next = self.data.val();
            }
        }
        self.crc.clear.next = self.begin_frame.val() || self.reset.val();
        self.crc.feed.next = self.taking.q.val();
        if self.in_trailer.q.val() {
            self.crc.data.next = !self.held.q.val();
        } else {
            self.crc.data.next = self.held.q.val();
        }

        // A zero is not stored. It leaves a gap for the next block's code, and fills in its own.
        self.memory.write_clock.next = self.clock.val();
        self.memory.write_enable.next = self.storing.q.val();
        if self.is_zero.q.val() {
            self.memory.write_address.next = self.code_place.q.val();
            self.memory.write_data.next = self.code.q.val();
        } else {
            self.memory.write_address.next = self.free.q.val();
            self.memory.write_data.next = self.held.q.val();
        }
        if self.begin_frame.val() {
            self.free.d.next = 1.into();
            self.code_place.d.next = 0.into();
            self.code.d.next = 1.into();
        } else if self.storing.q.val() {
            self.free.d.next = self.free.q.val() + 1;
            self.code.d.next = self.code.q.val() + 1;
            if self.is_zero.q.val() {
                self.code_place.d.next = self.free.q.val();
                self.code.d.next = 1.into();
            }
        }

        // The UART is slow, so the RAM's output has always caught up with the cursor.
        self.memory.read_clock.next = self.clock.val();
        self.memory.read_address.next = self.cursor.q.val();
        self.at_end.d.next = self.cursor.q.val() == self.code_place.q.val();
        self.out_valid.next = self.sending.q.val();
        if self.at_end.q.val() {
            self.out_data.next = 0.into();
        } else {
            self.out_data.next = self.memory.read_data.val();
        }
        self.sent.next = self.sending.q.val() && self.out_ready.val() && self.at_end.q.val();
        if !self.sending.q.val() {
            self.cursor.d.next = 0.into();
            self.sending.d.next = self.settling.late.val() || self.resend.val();
        } else if self.out_ready.val() {
            self.cursor.d.next = self.cursor.q.val() + 1;
            self.sending.d.next = !self.at_end.q.val();
        }
        if self.reset.val() {
            self.trailer.d.next = 0.into();
            self.sending.d.next = false;
        }
    }
}
