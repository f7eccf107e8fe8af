use rust_hdl::prelude::*;

use crate::Word;

/// `chosen = option[2·upper + odd]`. Combinational.
///
/// For the upper pair, the first gate passes `odd` on in place of data. That takes two 4-input
/// gates per bit, where a tree of choices takes three.
#[derive(Default, LogicBlock)]
pub struct Mux4 {
    pub option: [Signal<In, Word>; 4],
    pub upper: Signal<In, Bit>,
    pub odd: Signal<In, Bit>,
    pub chosen: Signal<Out, Word>,
    first: Signal<Local, Word>,
}

impl Logic for Mux4 {
    #[hdl_gen]
    fn update(&mut self) {
        if self.upper.val() && self.odd.val() {
            self.first.next = 0xffff.into();
        } else if self.upper.val() {
            self.first.next = 0.into();
        } else if self.odd.val() {
            self.first.next = self.option[1].val();
        } else {
            self.first.next = self.option[0].val();
        }
        if self.upper.val() {
            self.chosen.next = (self.option[3].val() & self.first.val())
                | (self.option[2].val() & !self.first.val());
        } else {
            self.chosen.next = self.first.val();
        }
    }
}
