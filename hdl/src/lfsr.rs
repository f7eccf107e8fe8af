use rust_hdl::prelude::*;
use sbfa_model::{LFSR_TAPS, SEED_MASK, SEED_STIRS};

use crate::Word;
use crate::blocks::{Parameter, Window, constant};
use crate::shell::{Rows, Selection};

/// The random draws: a 32-bit Fibonacci LFSR that shifts in 16 new bits on each `leap`, with its
/// three registers.
///
/// It holds its state inverted, which suits a comparator; `fresh_inverted` is the newest 16 bits.
/// A reset or a write to `seed` is followed by [`SEED_STIRS`]
/// leaps, and then `stirred`. `unstick` leaves the all-zero state, which only a write can enter.
#[derive(Default, LogicBlock)]
pub struct Lfsr {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub leap: Signal<In, Bit>,
    pub unstick: Signal<In, Bit>,
    pub fresh_inverted: Signal<Out, Word>,
    pub selected: Signal<In, Selection>,
    pub write: Signal<In, Bit>,
    pub data: Signal<In, Word>,
    pub read_data: Signal<Out, Word>,
    pub stirred: Signal<Out, Bit>,
    row: Rows,
    tap: [Parameter<Bits<5>>; 4],
    low_mask: Parameter<Word>,
    high_mask: Parameter<Word>,
    first_low: Parameter<Word>,
    first_high: Parameter<Word>,
    state: Signal<Local, Bits<32>>,
    seeding: Signal<Local, Bit>,
    leaping: Signal<Local, Bit>,
    on_low: Signal<Local, Bit>,
    on_high: Signal<Local, Bit>,
    new_low: Signal<Local, Word>,
    new_high: Signal<Local, Word>,
    low_shown: Signal<Local, Word>,
    high_shown: Signal<Local, Word>,
    stir: Window,
    was_reset: DFF<Bit>,
    stuck: DFF<Bit>,
    pub(crate) low: DFF<Word>,
    pub(crate) high: DFF<Word>,
}

impl Lfsr {
    /// An LFSR that a reset gives `seed`.
    pub fn new(seed: u32) -> Self {
        let (mask, state) = (!SEED_MASK, !(seed ^ SEED_MASK));
        Self {
            tap: LFSR_TAPS.map(|tap| constant(tap - 16)),
            low_mask: constant(mask & 0xffff),
            high_mask: constant(mask >> 16),
            first_low: constant(state & 0xffff),
            first_high: constant(state >> 16),
            stir: Window::new(SEED_STIRS),
            ..Default::default()
        }
    }
}

impl Logic for Lfsr {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, low, high);
        clock!(self, clock, stir, was_reset, stuck);
        self.state.next =
            (bit_cast::<32, 16>(self.high.q.val()) << 16) | bit_cast::<32, 16>(self.low.q.val());
        self.seeding.next =
            self.write.val() && self.selected.val().get_bit(self.row.seed.val().index());
        self.was_reset.d.next = self.reset.val();
        self.stir.reset.next = self.reset.val();
        self.stir.start.next = self.seeding.val() || self.was_reset.q.val();
        self.stuck.d.next = self.state.val().all();

        self.leaping.next = self.leap.val() || self.stir.open.val();
        if self.write.val() {
            self.new_high.next = self.data.val() ^ self.high_mask.val();
            self.new_low.next = self.data.val() ^ self.low_mask.val();
        } else {
            self.new_high.next = self.low.q.val();
            self.new_low.next = !self.state.val().get_bits::<16>(self.tap[0].val().index())
                ^ self.state.val().get_bits::<16>(self.tap[1].val().index())
                ^ self.state.val().get_bits::<16>(self.tap[2].val().index())
                ^ self.state.val().get_bits::<16>(self.tap[3].val().index());
        }
        self.on_low.next = self.selected.val().get_bit(self.row.lfsr_low.val().index());
        self.on_high.next = self.selected.val().get_bit(self.row.lfsr_high.val().index());
        if self.leaping.val() || (self.write.val() && self.on_high.val()) {
            self.high.d.next = self.new_high.val();
        }
        if self.leaping.val() || (self.write.val() && self.on_low.val()) || self.seeding.val() {
            self.low.d.next = self.new_low.val();
        } else if self.unstick.val() && self.stuck.q.val() {
            self.low.d.next = self.low.q.val() & 0xfffe;
        }
        self.low_shown.next = 0.into();
        self.high_shown.next = 0.into();
        if self.on_low.val() {
            self.low_shown.next = self.low.q.val() ^ self.low_mask.val();
        }
        if self.on_high.val() {
            self.high_shown.next = self.high.q.val() ^ self.high_mask.val();
        }
        self.read_data.next = self.low_shown.val() | self.high_shown.val();
        if self.reset.val() {
            self.low.d.next = self.first_low.val();
            self.high.d.next = self.first_high.val();
        }
        self.fresh_inverted.next = self.low.q.val();
        self.stirred.next = self.stir.closed.val();
    }
}
