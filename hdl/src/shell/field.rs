use rust_hdl::prelude::*;
use sbfa_model::registers::Register;

use super::Selection;
use crate::Word;
use crate::blocks::{Parameter, constant};
use crate::stream::ends;

ends! {
    /// The shell's end of the host's access to plain registers.
    AccessSource "AccessSource",
    /// A [`Field`]'s end of that.
    Access "Access",
    onward { clock: Clock, reset: Bit, selected: Selection, write: Bit, data: Word, }
    back {}
}

/// A plain register of `W` bits. It takes the host's writes, and `changed` on `change`; either
/// shows in `value` on the next clock. `shown` is `value` while it is selected, or else zero.
#[derive(Default, LogicBlock)]
pub struct Field<const W: usize> {
    pub access: Access,
    pub change: Signal<In, Bit>,
    pub changed: Signal<In, Bits<W>>,
    pub value: Signal<Out, Bits<W>>,
    pub shown: Signal<Out, Word>,
    row: Parameter<Bits<5>>,
    first: Parameter<Bits<W>>,
    is_selected: Signal<Local, Bit>,
    held: DFF<Bits<W>>,
}

impl<const W: usize> Field<W> {
    /// The `register`, which resets to `first`.
    pub fn new(register: Register, first: u16) -> Self {
        Self { row: constant(register.slot()), first: constant(first), ..Default::default() }
    }
}

impl<const W: usize> Logic for Field<W> {
    #[hdl_gen]
    fn update(&mut self) {
        self.held.clock.next = self.access.clock.val();
        self.is_selected.next = self.access.selected.val().get_bit(self.row.val().index());
        if self.access.reset.val() {
            self.held.d.next = self.first.val();
        } else if self.change.val() {
            self.held.d.next = self.changed.val();
        } else if self.access.write.val() && self.is_selected.val() {
            self.held.d.next = self.access.data.val().get_bits::<W>(0);
        } else {
            self.held.d.next = self.held.q.val();
        }
        self.value.next = self.held.q.val();
        if self.is_selected.val() {
            self.shown.next = bit_cast::<16, W>(self.held.q.val());
        } else {
            self.shown.next = 0.into();
        }
    }
}
