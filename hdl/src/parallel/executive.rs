use rust_hdl::prelude::*;

use crate::Word;
use crate::blocks::Delay;

/// Decides a step on every clock: it acts if the draw is below the `probability`.
///
/// `advance` sets the bank running ahead. When the first probability arrives, `stepped` goes high,
/// and stays so up to a step that acts or is the `last`. `stopped` and `acted` come a clock later.
#[derive(Default, LogicBlock)]
pub struct Executive {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub advance: Signal<In, Bit>,
    pub last: Signal<In, Bit>,
    pub seeking: Signal<In, Bit>,
    pub probability: Signal<In, Word>,
    pub random_inverted: Signal<In, Word>,
    pub run_ahead: Signal<Out, Bit>,
    pub stepped: Signal<Out, Bit>,
    pub stopped: Signal<Out, Bit>,
    pub acted: Signal<Out, Bit>,
    pub(crate) draw: Signal<Local, Word>,
    excess: Signal<Local, Bits<16>>,
    acts: Signal<Local, Bit>,
    filling: Delay<Bit>,
    running: DFF<Bit>,
    deciding: DFF<Bit>,
    was_deciding: DFF<Bit>,
    did_act: DFF<Bit>,
}

impl Executive {
    /// An executive whose probabilities arrive `bank_latency` clocks after `run_ahead`.
    pub fn new(bank_latency: u32) -> Self {
        Self { filling: Delay::new(bank_latency - 1), ..Default::default() }
    }
}

impl Logic for Executive {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, filling, running, deciding, was_deciding, did_act);
        self.draw.next = (self.random_inverted.val() >> 1) ^ 0x7fff;
        // The probability plus the inverted draw carries exactly when the draw is lower.
        self.excess.next = (self.probability.val() & 0x7fff) + (self.random_inverted.val() >> 1);
        self.acts.next = (self.excess.val().get_bit(15) || self.probability.val().get_bit(15))
            && !self.seeking.val();
        self.filling.early.next = self.advance.val();
        self.deciding.d.next = !self.reset.val()
            && (self.filling.late.val()
                || (self.deciding.q.val() && !self.last.val() && !self.acts.val()));
        self.was_deciding.d.next = self.deciding.q.val();
        self.did_act.d.next = self.acts.val();

        self.stepped.next = self.deciding.q.val();
        self.stopped.next = self.was_deciding.q.val() && !self.deciding.q.val();
        self.acted.next = self.did_act.q.val();
        self.run_ahead.next = self.advance.val() || self.running.q.val();
        self.running.d.next = self.run_ahead.val() && !self.stopped.val() && !self.reset.val();
    }
}
