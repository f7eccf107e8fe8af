use rust_hdl::prelude::*;

use crate::blocks::{Delay, Parameter, constant};

/// Decides up to one step per clock: it acts if the draw is below the `probability`.
///
/// Both have `BITS` fraction bits. `advance` sets the oscillators running ahead. Once their
/// pipeline has filled, each `arriving` is followed by a probability and by `stepped`, up to a step
/// that acts or is the `last`. `stopped` and `acted` come a clock after that.
#[derive(Default, LogicBlock)]
pub struct Executive<const BITS: usize> {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub advance: Signal<In, Bit>,
    pub last: Signal<In, Bit>,
    pub seeking: Signal<In, Bit>,
    pub arriving: Signal<In, Bit>,
    /// Below 2.
    pub probability: Signal<In, Bits<32>>,
    pub draw_inverted: Signal<In, Bits<BITS>>,
    pub run_ahead: Signal<Out, Bit>,
    pub stepped: Signal<Out, Bit>,
    pub stopped: Signal<Out, Bit>,
    pub acted: Signal<Out, Bit>,
    one: Parameter<Bits<32>>,
    pub(crate) draw: Signal<Local, Bits<BITS>>,
    left: Signal<Local, Bits<32>>,
    right: Signal<Local, Bits<32>>,
    excess: Signal<Local, Bits<32>>,
    acts: Signal<Local, Bit>,
    may_go_on: Signal<Local, Bit>,
    filling: Delay<Bit>,
    running: DFF<Bit>,
    filled: DFF<Bit>,
    deciding: DFF<Bit>,
    did_stop: DFF<Bit>,
    did_act: DFF<Bit>,
}

impl<const BITS: usize> Executive<BITS> {
    /// An executive whose first probability can come `latency` clocks after `advance`.
    pub fn new(latency: u32) -> Self {
        Self {
            one: constant(1_u32 << BITS),
            filling: Delay::new(latency - 1),
            ..Default::default()
        }
    }
}

impl<const BITS: usize> Logic for Executive<BITS> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, filling, running, filled, deciding, did_stop, did_act);
        // The probability plus the inverted draw carries exactly when the draw is lower. Two more
        // links of the same carry chain add "or it is 1" and "and it may act", as gates after the
        // chain would set the clock rate.
        self.left.next = self.probability.val() & (self.one.val() | (self.one.val() - 1));
        self.right.next = bit_cast::<32, BITS>(self.draw_inverted.val()) | self.one.val();
        if self.deciding.q.val() && !self.seeking.val() {
            self.right.next = bit_cast::<32, BITS>(self.draw_inverted.val())
                | self.one.val()
                | (self.one.val() << 1);
        }
        self.excess.next = self.left.val() + self.right.val();
        self.acts.next = (self.excess.val() & (self.one.val() << 2)).any();
        self.draw.next = !self.draw_inverted.val();

        self.filling.early.next = self.advance.val();
        self.may_go_on.next = !self.reset.val()
            && (self.filling.late.val()
                || (self.filled.q.val() && !(self.deciding.q.val() && self.last.val())));
        self.filled.d.next = self.may_go_on.val() && !self.acts.val();
        self.deciding.d.next = self.may_go_on.val() && self.arriving.val() && !self.acts.val();
        self.did_stop.d.next = self.filled.q.val() && (self.acts.val() || !self.may_go_on.val());
        self.did_act.d.next = self.acts.val();

        self.stepped.next = self.deciding.q.val();
        self.stopped.next = self.did_stop.q.val();
        self.acted.next = self.did_act.q.val();
        self.run_ahead.next = self.advance.val() || self.running.q.val();
        self.running.d.next = self.run_ahead.val() && !self.stopped.val() && !self.reset.val();
    }
}
