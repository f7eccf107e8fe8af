use rust_hdl::prelude::*;
use sbfa_model::protocol::MAX_BURST;

use super::{Byte, Crc32};
use crate::Word;
use crate::blocks::{Parameter, constant};

/// The words of a request besides its data: sequence and opcode, address, and two of checksum.
pub(super) const OVERHEAD_WORDS: u64 = 4;

/// Undoes COBS, and keeps a request as words until its checksum is known to be right.
///
/// Bytes come with `valid`, at least 12 clocks apart. Each delimiter that ends a frame gives
/// `arrived`, with `words` for that clock, or `rejected`. A frame is stored only while `listening`,
/// and one that was not stored whole is rejected. `word` follows `index` by a clock.
#[derive(Default, LogicBlock)]
pub struct FrameReceiver {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub valid: Signal<In, Bit>,
    pub data: Signal<In, Byte>,
    pub listening: Signal<In, Bit>,
    pub arrived: Signal<Out, Bit>,
    pub rejected: Signal<Out, Bit>,
    pub words: Signal<Out, Bits<7>>,
    pub index: Signal<In, Bits<7>>,
    pub word: Signal<Out, Word>,
    least_bytes: Parameter<Byte>,
    most_bytes: Parameter<Byte>,
    crc: Crc32,
    memory: RAM<Word, 7>,
    /// A byte that is not a delimiter has come since the last that was.
    started: DFF<Bit>,
    /// The data bytes left before the next COBS code, plus 1; or 1 at the start.
    to_code: DFF<Byte>,
    at_code: DFF<Bit>,
    decoded: DFF<Byte>,
    previous: DFF<Byte>,
    storing: DFF<Bit>,
    length: DFF<Byte>,
    long_enough: DFF<Bit>,
    damaged: DFF<Bit>,
    sound: DFF<Bit>,
    ended: DFF<Bit>,
    clearing: DFF<Bit>,
}

impl FrameReceiver {
    pub fn new() -> Self {
        Self {
            least_bytes: constant(2 * (OVERHEAD_WORDS + 1)),
            most_bytes: constant(2 * (OVERHEAD_WORDS + MAX_BURST as u64)),
            crc: Crc32::new(),
            ..Default::default()
        }
    }
}

impl Logic for FrameReceiver {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, started, to_code, decoded, previous, length, long_enough, damaged);
        clock!(self, clock, crc, at_code, storing, sound, ended, clearing);
        self.at_code.d.next = self.to_code.q.val() == 1;
        self.storing.d.next = false;
        self.ended.d.next = self.valid.val() && !self.data.val().any() && self.started.q.val();
        self.clearing.d.next = self.ended.q.val() || self.reset.val();
        if self.valid.val() && self.data.val().any() {
            self.started.d.next = true;
            // Each code but the first stands for a zero. Frames are too short for code 255.
            self.storing.d.next = self.started.q.val();
        }
        if self.valid.val() {
            if self.at_code.q.val() {
                self.to_code.d.next = self.data.val();
                self.decoded.d.next = 0.into();
            } else {
                self.to_code.d.next = self.to_code.q.val() - 1;
                self.decoded.d.next = self.data.val();
            }
            self.previous.d.next = self.decoded.q.val();
        }

        if self.storing.q.val() {
            self.length.d.next = self.length.q.val() + 1;
            if !self.listening.val() || (self.length.q.val() == self.most_bytes.val()) {
                self.damaged.d.next = true;
            }
        }
        if self.length.q.val() == self.least_bytes.val() {
            self.long_enough.d.next = true;
        }
        // Judged before the delimiter, which disturbs the decoder.
        self.sound.d.next = self.crc.intact.val()
            && self.at_code.q.val()
            && self.long_enough.q.val()
            && !self.length.q.val().get_bit(0)
            && !self.damaged.q.val();
        if !(self.started.q.val() || (self.valid.val() && self.data.val().any())) {
            self.to_code.d.next = 1.into();
        }
        if self.clearing.q.val() {
            self.started.d.next = false;
            self.length.d.next = 0.into();
            self.long_enough.d.next = false;
            self.damaged.d.next = false;
        }

        self.crc.clear.next = self.clearing.q.val();
        self.crc.feed.next = self.storing.q.val();
        self.crc.data.next = self.decoded.q.val();
        self.memory.write_clock.next = self.clock.val();
        self.memory.write_enable.next = self.storing.q.val() && self.listening.val();
        self.memory.write_address.next = self.length.q.val().get_bits::<7>(1);
        self.memory.write_data.next = (bit_cast::<16, 8>(self.previous.q.val()) << 8)
            | bit_cast::<16, 8>(self.decoded.q.val());
        self.memory.read_clock.next = self.clock.val();
        self.memory.read_address.next = self.index.val();
        self.word.next = self.memory.read_data.val();
        self.words.next = self.length.q.val().get_bits::<7>(1);
        self.arrived.next = self.ended.q.val() && self.sound.q.val();
        self.rejected.next = self.ended.q.val() && !self.sound.q.val();
    }
}
