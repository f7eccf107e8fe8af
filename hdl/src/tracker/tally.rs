use rust_hdl::prelude::*;

use super::{Frame, Log, Logarithm, Votes};
use crate::Word;

/// Keeps the votes that are `waiting` since the last action and those still to come, and takes
/// the logarithms of a frame.
///
/// | Clock | `log` is that of |
/// |--:|---|
/// | 4 | the votes to come |
/// | 5 | `waiting` |
/// | 6 | `steps` |
/// | 10 to 13 | each `vote` |
/// | 14 | `votes` |
#[derive(Default, LogicBlock)]
pub struct Tally {
    pub clock: Signal<In, Clock>,
    pub frame: Signal<In, Frame>,
    pub vote: Signal<In, Votes>,
    pub votes: Signal<In, Votes>,
    pub steps: Signal<In, Word>,
    /// Strobe: nothing is waiting.
    pub clear: Signal<In, Bit>,
    /// Strobe: add `votes` to those waiting.
    pub gather: Signal<In, Bit>,
    /// Strobe: take `votes` from those to come; or, with `refill`, let them be those to come.
    pub spend: Signal<In, Bit>,
    pub refill: Signal<In, Bit>,
    pub waiting: Signal<Out, Votes>,
    pub log: Signal<Out, Log>,
    gathered: DFF<Votes>,
    /// Inverted, so that spending is an addition.
    to_come_inverted: DFF<Votes>,
    operand: DFF<Votes>,
    logarithm: Logarithm,
}

impl Logic for Tally {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, gathered, to_come_inverted);
        clock!(self, clock, operand, logarithm);
        if self.clear.val() {
            self.gathered.d.next = 0.into();
        } else if self.gather.val() {
            self.gathered.d.next = self.gathered.q.val() + self.votes.val();
        }
        if self.spend.val() {
            self.to_come_inverted.d.next = self.to_come_inverted.q.val() + self.votes.val();
            if self.refill.val() {
                self.to_come_inverted.d.next = !self.votes.val();
            }
        }

        if self.frame.val().get_bit(1) {
            self.operand.d.next = !self.to_come_inverted.q.val();
        } else if self.frame.val().get_bit(2) {
            self.operand.d.next = self.gathered.q.val();
        } else if self.frame.val().get_bit(3) {
            self.operand.d.next = bit_cast::<24, 16>(self.steps.val());
        } else if self.frame.val().get_bit(11) {
            self.operand.d.next = self.votes.val();
        } else {
            self.operand.d.next = self.vote.val();
        }
        self.logarithm.value.next = self.operand.q.val();
        self.waiting.next = self.gathered.q.val();
        self.log.next = self.logarithm.log.val();
    }
}
