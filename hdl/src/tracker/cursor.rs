use rust_hdl::prelude::*;

use crate::Word;
use crate::blocks::DownCounter;

/// The step that a frame is on. It can go back over steps that were already taken.
///
/// On `move_on` it goes up by one. With `rewind` too it goes to `step` less `gap`, or to 0 if that
/// is later or `to_start`; if `aged`, it goes to `step` less `age`, modulo 2¹⁶. Those inputs must
/// come two clocks before. `caught_up` says, a clock late, that it is at `step`.
#[derive(Default, LogicBlock)]
pub struct Cursor {
    pub clock: Signal<In, Clock>,
    pub step: Signal<In, Word>,
    pub gap: Signal<In, Word>,
    pub age: Signal<In, Word>,
    pub aged: Signal<In, Bit>,
    pub move_on: Signal<In, Bit>,
    pub rewind: Signal<In, Bit>,
    pub to_start: Signal<In, Bit>,
    pub cursor: Signal<Out, Word>,
    pub caught_up: Signal<Out, Bit>,
    /// Unless `aged`, the complement of `gap`, a clock late.
    pub gap_inverted: Signal<Out, Word>,
    distance: Signal<Local, Word>,
    origin: Signal<Local, Bits<17>>,
    /// Inverted, so that the subtraction needs no inverters.
    distance_inverted: DFF<Word>,
    origin_inverted: DFF<Bits<17>>,
    /// Inverted, so that it counts down.
    position: DownCounter,
    at_step: DFF<Bit>,
}

impl Logic for Cursor {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, distance_inverted, origin_inverted, position, at_step);
        self.distance_inverted.d.next = !self.gap.val();
        if self.aged.val() {
            self.distance_inverted.d.next = !self.age.val();
        }
        self.distance.next = !self.distance_inverted.q.val();
        self.origin.next =
            bit_cast::<17, 16>(self.step.val()) - bit_cast::<17, 16>(self.distance.val());
        self.origin_inverted.d.next = !self.origin.val();
        self.position.enable.next = self.move_on.val();
        self.position.count.next = !self.rewind.val();
        self.position.load.next = self.origin_inverted.q.val().get_bits::<16>(0);
        self.position.fill.next = self.move_on.val()
            && self.rewind.val()
            && (self.to_start.val()
                || !(self.origin_inverted.q.val().get_bit(16) || self.aged.val()));
        self.cursor.next = !self.position.value.val();
        self.at_step.d.next = self.cursor.val() == self.step.val();
        self.gap_inverted.next = self.distance_inverted.q.val();
        self.caught_up.next = self.at_step.q.val();
    }
}
