use rust_hdl::prelude::*;

use super::{Frame, Index};
use crate::Word;
use crate::blocks::AtMost;

/// Finds the oscillators that have their first, second, fourth and third beat on the step after
/// `cursor`. Each is at `index` on clocks 2 to 5 of a frame, and again on 10 to 13; `present` says
/// on 3 to 6 whether there is one. On other clocks `index` is `other`, a clock late.
#[derive(Default, LogicBlock)]
pub struct Beats {
    pub clock: Signal<In, Clock>,
    pub frame: Signal<In, Frame>,
    pub cursor: Signal<In, Word>,
    pub other: Signal<In, Index>,
    pub index: Signal<Out, Index>,
    pub present: Signal<Out, Bit>,
    minus_step: Signal<Local, Bits<12>>,
    in_bank: AtMost,
    /// Minus the step times 5, 85 and 1,365, modulo 4,096. The last is a third of a multiple of
    /// 3; for any other step it is beyond the bank.
    times_5: DFF<Bits<12>>,
    times_85: DFF<Bits<12>>,
    times_1365: DFF<Bits<12>>,
    /// One bit for each beat, on the clock when it is chosen.
    slot: DFF<Bits<4>>,
    chosen: DFF<Bits<12>>,
    divides: DFF<Bit>,
    found: DFF<Bit>,
}

impl Beats {
    pub fn new(oscillators: u16) -> Self {
        Self { in_bank: AtMost::new(oscillators - 1), ..Default::default() }
    }
}

impl Logic for Beats {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, times_5, times_85, times_1365, slot, chosen, divides, found);
        self.minus_step.next = !self.cursor.val().get_bits::<12>(0);
        self.times_5.d.next = self.minus_step.val() + (self.minus_step.val() << 2);
        self.times_85.d.next = self.times_5.q.val() + (self.times_5.q.val() << 4);
        self.times_1365.d.next = self.times_85.q.val() + (self.times_5.q.val() << 8);

        self.slot.d.next = self.frame.val().get_bits::<4>(0) | self.frame.val().get_bits::<4>(8);
        if self.slot.q.val().get_bit(0) {
            self.chosen.d.next = self.cursor.val().get_bits::<12>(0);
        } else if self.slot.q.val().get_bits::<2>(1).any() {
            self.chosen.d.next = self.chosen.q.val() >> 1;
        } else if self.slot.q.val().get_bit(3) {
            self.chosen.d.next = self.times_1365.q.val() - 1;
        } else {
            self.chosen.d.next = bit_cast::<12, 10>(self.other.val());
        }
        self.divides.d.next = !self.cursor.val().get_bits::<4>(12).any()
            && (self.frame.val().get_bit(1)
                || (self.frame.val().get_bit(2) && self.cursor.val().get_bit(0))
                || (self.frame.val().get_bit(3) && self.cursor.val().get_bits::<2>(0).all())
                || self.frame.val().get_bit(4));
        self.in_bank.value.next = bit_cast::<16, 12>(self.chosen.q.val());
        self.found.d.next = self.divides.q.val() && self.in_bank.holds.val();
        self.index.next = self.chosen.q.val().get_bits::<10>(0);
        self.present.next = self.found.q.val();
    }
}
