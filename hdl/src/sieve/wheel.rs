use rust_hdl::prelude::*;

use crate::Word;
use crate::blocks::{Delay, Parameter, constant};

/// Lists the divisors of 1, 2, 3…, one per clock, with no state for each oscillator.
///
/// Divisors come in pairs `(d, n / d)` with `d ≤ √n < 256`. Each `d` waits, with its next quotient,
/// in the linked list of slot `n mod 256`, for the next `n` that it divides; it joins at `d²`. A
/// number takes two clocks for each pair: one to read a link, one to move `d` on by `d` slots.
///
/// Each `valid` clock gives a `divisor`, or else nothing if it is not `present`; `last` ends a
/// step. Before each number come `stride − 1` steps of one empty clock. `pause` takes up to four
/// clocks to stop the output. After `restart`, the output means nothing until `warm`.
#[derive(Default, LogicBlock)]
pub struct Wheel {
    pub clock: Signal<In, Clock>,
    pub restart: Signal<In, Bit>,
    pub pause: Signal<In, Bit>,
    pub warm: Signal<Out, Bit>,
    pub valid: Signal<Out, Bit>,
    pub divisor: Signal<Out, Word>,
    pub present: Signal<Out, Bit>,
    pub last: Signal<Out, Bit>,
    empty_steps: Parameter<Word>,
    gap_reach: Parameter<Word>,
    goes: Signal<Local, Bit>,
    target: Signal<Local, Bits<8>>,
    /// A divisor under a bit that says there is one.
    follower: Signal<Local, Bits<9>>,
    /// Each slot's first link.
    heads: RAM<Bits<9>, 8>,
    /// Each divisor's link, above its next quotient.
    nodes: RAM<Bits<24>, 8>,
    empty_late: Delay<Bit>,
    /// Slots are emptied in spare clocks after a restart, always ahead of their first use.
    wiped: DFF<Bits<9>>,
    is_warm: DFF<Bit>,
    number: DFF<Word>,
    root: DFF<Bits<8>>,
    to_square: DFF<Bits<9>>,
    is_square: DFF<Bit>,
    gap_left: DFF<Word>,
    in_gap: DFF<Bit>,
    moving: DFF<Bit>,
    lesser: DFF<Bits<8>>,
    /// The pair is `(1, n)`, which comes first and reads the slot itself.
    is_unit: DFF<Bit>,
    /// The pair is `(√n, √n)`, which comes last.
    is_root: DFF<Bit>,
    slot: DFF<Bits<8>>,
    // The pair that has just been moved, which is written back and given out.
    storing: DFF<Bit>,
    stored_lesser: DFF<Bits<8>>,
    stored_greater: DFF<Word>,
    stored_link: DFF<Bits<9>>,
    stored_unit: DFF<Bit>,
    stored_twice: DFF<Bit>,
    stored_last: DFF<Bit>,
    giving_greater: DFF<Bit>,
}

impl Wheel {
    pub fn new(stride: u16) -> Self {
        Self {
            empty_steps: constant(stride - 1),
            gap_reach: constant(u32::from(stride).next_power_of_two() - 1),
            empty_late: Delay::new(2),
            ..Default::default()
        }
    }
}

impl Logic for Wheel {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, wiped, is_warm, number, root, to_square, is_square, gap_left);
        dff_setup!(
            self,
            clock,
            in_gap,
            lesser,
            is_unit,
            is_root,
            slot,
            stored_lesser,
            stored_greater
        );
        dff_setup!(self, clock, stored_link, stored_unit, stored_twice, stored_last);
        clock!(self, clock, empty_late, moving, storing, giving_greater);
        self.goes.next = self.is_warm.q.val() && !self.pause.val() && !self.moving.q.val();

        self.empty_late.early.next = self.goes.val() && self.in_gap.q.val();
        if !self.in_gap.q.val() {
            self.gap_left.d.next = self.empty_steps.val();
        } else if self.goes.val() {
            self.gap_left.d.next = (self.gap_left.q.val() - 1) & self.gap_reach.val();
            self.in_gap.d.next = self.gap_left.q.val() != 1;
        }

        // The first clock of a pair. For the unit pair, the number is still the one before.
        self.target.next = self.number.q.val().get_bits::<8>(0) + self.lesser.q.val();
        self.heads.read_clock.next = self.clock.val();
        self.heads.read_address.next = self.target.val();
        self.nodes.read_clock.next = self.clock.val();
        self.nodes.read_address.next = self.lesser.q.val();
        self.moving.d.next = self.goes.val() && !self.in_gap.q.val();
        if self.goes.val() && !self.in_gap.q.val() && self.is_unit.q.val() {
            self.number.d.next = self.number.q.val() + 1;
            self.is_square.d.next = !self.to_square.q.val().any();
            self.to_square.d.next = self.to_square.q.val() - 1;
            if !self.to_square.q.val().any() {
                self.root.d.next = self.root.q.val() + 1;
                self.to_square.d.next = (bit_cast::<9, 8>(self.root.q.val()) << 1) + 2;
            }
        }

        // The second clock.
        self.storing.d.next = self.moving.q.val();
        if self.is_unit.q.val() {
            self.follower.next = self.heads.read_data.val();
        } else if self.is_root.q.val() {
            self.follower.next = 0.into();
        } else {
            self.follower.next = self.nodes.read_data.val().get_bits::<9>(15);
        }
        if !self.moving.q.val() {
            self.slot.d.next = self.target.val();
        } else {
            self.stored_lesser.d.next = self.lesser.q.val();
            self.stored_link.d.next = self.heads.read_data.val();
            self.stored_unit.d.next = self.is_unit.q.val();
            // 1 is the one square whose root is the unit.
            self.stored_twice.d.next =
                self.is_root.q.val() || (self.is_square.q.val() && (self.root.q.val() == 1));
            if self.is_unit.q.val() {
                self.stored_greater.d.next = self.number.q.val();
            } else if self.is_root.q.val() {
                self.stored_greater.d.next = bit_cast::<16, 8>(self.lesser.q.val());
            } else {
                self.stored_greater.d.next =
                    bit_cast::<16, 15>(self.nodes.read_data.val().get_bits::<15>(0));
            }
            self.is_unit.d.next = false;
            self.is_root.d.next = false;
            self.stored_last.d.next = false;
            if self.follower.val().get_bit(8) {
                self.lesser.d.next = self.follower.val().get_bits::<8>(0);
            } else if self.is_square.q.val() && !self.is_root.q.val() && (self.root.q.val() != 1) {
                self.lesser.d.next = self.root.q.val();
                self.is_root.d.next = true;
            } else {
                self.lesser.d.next = 1.into();
                self.is_unit.d.next = true;
                self.stored_last.d.next = true;
                self.in_gap.d.next = self.empty_steps.val().any();
            }
        }

        // Put the divisor at the head of its next slot. The unit pair empties the slot it has read.
        self.nodes.write_clock.next = self.clock.val();
        self.nodes.write_enable.next = self.storing.q.val();
        self.nodes.write_address.next = self.stored_lesser.q.val();
        self.nodes.write_data.next = (bit_cast::<24, 9>(self.stored_link.q.val()) << 15)
            | ((bit_cast::<24, 16>(self.stored_greater.q.val()) + 1) & 0x7fff);
        self.heads.write_clock.next = self.clock.val();
        self.heads.write_enable.next = self.storing.q.val() || !self.wiped.q.val().get_bit(8);
        self.heads.write_data.next = 0.into();
        if self.storing.q.val() && !self.stored_unit.q.val() {
            self.heads.write_data.next = bit_cast::<9, 8>(self.stored_lesser.q.val()) | 0x100;
        }
        if self.storing.q.val() {
            self.heads.write_address.next = self.slot.q.val();
        } else {
            self.heads.write_address.next = self.wiped.q.val().get_bits::<8>(0);
            if !self.wiped.q.val().get_bit(8) {
                self.wiped.d.next = self.wiped.q.val() + 1;
            }
        }
        self.is_warm.d.next = self.is_warm.q.val() || self.wiped.q.val().get_bit(3);

        if self.restart.val() {
            self.wiped.d.next = 0.into();
            self.is_warm.d.next = false;
            self.moving.d.next = false;
            self.number.d.next = 0.into();
            self.root.d.next = 0.into();
            self.to_square.d.next = 0.into();
            self.lesser.d.next = 1.into();
            self.is_unit.d.next = true;
            self.is_root.d.next = false;
            self.in_gap.d.next = self.empty_steps.val().any();
            self.gap_left.d.next = self.empty_steps.val();
        }

        self.giving_greater.d.next = self.storing.q.val();
        self.warm.next = self.is_warm.q.val();
        self.valid.next =
            self.storing.q.val() || self.giving_greater.q.val() || self.empty_late.late.val();
        self.present.next =
            self.storing.q.val() || (self.giving_greater.q.val() && !self.stored_twice.q.val());
        self.last.next =
            self.empty_late.late.val() || (self.giving_greater.q.val() && self.stored_last.q.val());
        if self.storing.q.val() {
            self.divisor.next = bit_cast::<16, 8>(self.stored_lesser.q.val());
        } else if self.giving_greater.q.val() {
            self.divisor.next = self.stored_greater.q.val();
        } else {
            self.divisor.next = 0.into();
        }
    }
}
