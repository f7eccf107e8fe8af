use rust_hdl::prelude::*;

use crate::Word;

/// On `enable`, `value` goes down by one if `count`, or else takes `load`. `fill` sets every bit.
///
/// Adding a word that is −1 only while counting lets one iCE40 cell per bit both load and count.
#[derive(Default, LogicBlock)]
pub struct DownCounter {
    pub clock: Signal<In, Clock>,
    pub fill: Signal<In, Bit>,
    pub enable: Signal<In, Bit>,
    pub count: Signal<In, Bit>,
    pub load: Signal<In, Word>,
    pub value: Signal<Out, Word>,
    minus_one: Signal<Local, Word>,
    lower: Signal<Local, Word>,
    held: DFF<Word>,
}

impl Logic for DownCounter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, held);
        if self.count.val() {
            self.minus_one.next = 0xffff.into();
        } else {
            self.minus_one.next = 0.into();
        }
        self.lower.next = self.held.q.val() + self.minus_one.val();
        if self.fill.val() {
            self.held.d.next = 0xffff.into();
        } else if self.enable.val() {
            if self.count.val() {
                self.held.d.next = self.lower.val();
            } else {
                self.held.d.next = self.load.val();
            }
        }
        self.value.next = self.held.q.val();
    }
}
