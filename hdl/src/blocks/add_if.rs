use rust_hdl::prelude::*;

/// `sum = base + term` if `enable`, else `base`. Combinational.
///
/// Choosing after the adder, and not gating `term` before it, takes one iCE40 logic cell per bit
/// instead of two.
#[derive(Default, LogicBlock)]
pub struct AddIf<const W: usize> {
    pub enable: Signal<In, Bit>,
    pub base: Signal<In, Bits<W>>,
    pub term: Signal<In, Bits<W>>,
    pub sum: Signal<Out, Bits<W>>,
}

impl<const W: usize> Logic for AddIf<W> {
    #[hdl_gen]
    fn update(&mut self) {
        if self.enable.val() {
            self.sum.next = self.base.val() + self.term.val();
        } else {
            self.sum.next = self.base.val();
        }
    }
}
