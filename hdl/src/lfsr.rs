use rust_hdl::prelude::*;
use sbfa_model::{LFSR_TAPS, SEED_MASK, SEED_STIRS};

use crate::Word;
use crate::blocks::{Parameter, Window, constant};
use crate::shell::{Rows, Selection};

/// The random draws: a 32-bit Fibonacci LFSR that shifts in 16 or 32 new bits on each `leap`, with
/// its three registers.
///
/// It holds its state inverted, which suits a comparator; the newest bits are the lowest. A reset
/// or a write to `seed` is followed by [`SEED_STIRS`] leaps, and then `stirred`. `unstick` leaves
/// the all-zero state, which only a write can enter.
#[derive(Default, LogicBlock)]
pub struct Lfsr {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub leap: Signal<In, Bit>,
    pub unstick: Signal<In, Bit>,
    pub state_inverted: Signal<Out, Bits<32>>,
    pub selected: Signal<In, Selection>,
    pub write: Signal<In, Bit>,
    pub data: Signal<In, Word>,
    pub read_data: Signal<Out, Word>,
    pub stirred: Signal<Out, Bit>,
    row: Rows,
    is_double: Parameter<Bit>,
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
    near: Leap,
    far: Leap,
    stir: Window,
    was_reset: DFF<Bit>,
    stuck: DFF<Bit>,
    pub(crate) low: DFF<Word>,
    pub(crate) high: DFF<Word>,
}

impl Lfsr {
    /// An LFSR with leaps of 16 bits, which a reset gives `seed`.
    pub fn new(seed: u32) -> Self {
        let (mask, state) = (!SEED_MASK, !(seed ^ SEED_MASK));
        Self {
            near: Leap::new(),
            far: Leap::new(),
            low_mask: constant(mask & 0xffff),
            high_mask: constant(mask >> 16),
            first_low: constant(state & 0xffff),
            first_high: constant(state >> 16),
            stir: Window::new(SEED_STIRS),
            ..Default::default()
        }
    }

    /// One with leaps of 32 bits.
    pub fn double(seed: u32) -> Self {
        Self { is_double: Parameter::new(true), ..Self::new(seed) }
    }
}

impl Logic for Lfsr {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, low, high);
        clock!(self, clock, stir, was_reset, stuck);
        self.state.next =
            (bit_cast::<32, 16>(self.high.q.val()) << 16) | bit_cast::<32, 16>(self.low.q.val());
        self.near.state.next = self.state.val();
        self.far.state.next = (self.state.val() << 16) | bit_cast::<32, 16>(self.near.fresh.val());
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
        } else if self.is_double.val() {
            self.new_high.next = self.near.fresh.val();
            self.new_low.next = self.far.fresh.val();
        } else {
            self.new_high.next = self.low.q.val();
            self.new_low.next = self.near.fresh.val();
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
        self.state_inverted.next = self.state.val();
        self.stirred.next = self.stir.closed.val();
    }
}

/// The 16 bits that follow a state, both inverted. Combinational.
#[derive(Default, LogicBlock)]
struct Leap {
    state: Signal<In, Bits<32>>,
    fresh: Signal<Out, Word>,
    tap: [Parameter<Bits<5>>; 4],
}

impl Leap {
    fn new() -> Self {
        Self { tap: LFSR_TAPS.map(|tap| constant(tap - 16)), ..Default::default() }
    }
}

impl Logic for Leap {
    #[hdl_gen]
    fn update(&mut self) {
        self.fresh.next = !self.state.val().get_bits::<16>(self.tap[0].val().index())
            ^ self.state.val().get_bits::<16>(self.tap[1].val().index())
            ^ self.state.val().get_bits::<16>(self.tap[2].val().index())
            ^ self.state.val().get_bits::<16>(self.tap[3].val().index());
    }
}
