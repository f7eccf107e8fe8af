use rust_hdl::prelude::*;

use crate::Word;

/// `sum = base + term` if `enable`, else `base`. Combinational.
///
/// Choosing after the adder, and not gating `term` before it, takes one iCE40 logic cell per bit
/// instead of two.
#[derive(Default, LogicBlock)]
pub struct AddIf {
    pub enable: Signal<In, Bit>,
    pub base: Signal<In, Word>,
    pub term: Signal<In, Word>,
    pub sum: Signal<Out, Word>,
    pub carry: Signal<Out, Bit>,
    wide: Signal<Local, Bits<17>>,
}

impl Logic for AddIf {
    #[hdl_gen]
    fn update(&mut self) {
        self.wide.next = bit_cast::<17, 16>(self.base.val()) + bit_cast::<17, 16>(self.term.val());
        self.carry.next = self.enable.val() && self.wide.val().get_bit(16);
        if self.enable.val() {
            self.sum.next = self.wide.val().get_bits::<16>(0);
        } else {
            self.sum.next = self.base.val();
        }
    }
}
