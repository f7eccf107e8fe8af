use rust_hdl::prelude::*;

use super::Index;

/// The first weight of the oscillator at `index`, in 4,096ths: 64 for the first 16, and half as
/// much for each octave after them. Combinational.
#[derive(Default, LogicBlock)]
pub struct Prior {
    pub index: Signal<In, Index>,
    pub prior: Signal<Out, Bits<7>>,
}

impl Logic for Prior {
    #[hdl_gen]
    fn update(&mut self) {
        if self.index.val().get_bit(9) {
            self.prior.next = 1.into();
        } else if self.index.val().get_bit(8) {
            self.prior.next = 2.into();
        } else if self.index.val().get_bit(7) {
            self.prior.next = 4.into();
        } else if self.index.val().get_bit(6) {
            self.prior.next = 8.into();
        } else if self.index.val().get_bit(5) {
            self.prior.next = 16.into();
        } else if self.index.val().get_bit(4) {
            self.prior.next = 32.into();
        } else {
            self.prior.next = 64.into();
        }
    }
}
