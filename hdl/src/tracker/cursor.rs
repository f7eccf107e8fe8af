use rust_hdl::prelude::*;

use crate::Word;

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
    distance: Signal<Local, Word>,
    /// Inverted, so that the subtraction needs no inverters.
    distance_inverted: DFF<Word>,
    origin: DFF<Bits<17>>,
    position: DFF<Word>,
    at_step: DFF<Bit>,
}

impl Logic for Cursor {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, position);
        clock!(self, clock, distance_inverted, origin, at_step);
        self.distance_inverted.d.next = !self.gap.val();
        if self.aged.val() {
            self.distance_inverted.d.next = !self.age.val();
        }
        self.distance.next = !self.distance_inverted.q.val();
        self.origin.d.next =
            bit_cast::<17, 16>(self.step.val()) - bit_cast::<17, 16>(self.distance.val());
        if self.move_on.val() {
            if !self.rewind.val() {
                self.position.d.next = self.position.q.val() + 1;
            } else if self.to_start.val() || (self.origin.q.val().get_bit(16) && !self.aged.val()) {
                self.position.d.next = 0.into();
            } else {
                self.position.d.next = self.origin.q.val().get_bits::<16>(0);
            }
        }
        self.at_step.d.next = self.position.q.val() == self.step.val();
        self.cursor.next = self.position.q.val();
        self.caught_up.next = self.at_step.q.val();
    }
}
