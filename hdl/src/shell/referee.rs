use rust_hdl::prelude::*;
use sbfa_model::Fraction;
use sbfa_model::registers::Table;

use super::{Decoder, Selection};
use crate::Word;
use crate::blocks::AtMost;
use crate::stream::{Opcodes, Statuses};

/// Decides whether a command is legal. The outputs follow the command by one clock: `verdict` is
/// `done` or the reason to refuse it, and the flag of its kind is high if it is legal.
#[derive(Default, LogicBlock)]
pub struct Referee {
    pub clock: Signal<In, Clock>,
    pub opcode: Signal<In, Bits<3>>,
    pub address: Signal<In, Word>,
    pub data: Signal<In, Word>,
    pub feedback_owed: Signal<In, Bit>,
    pub verdict: Signal<Out, Bits<3>>,
    pub selected: Signal<Out, Selection>,
    pub data_is_zero: Signal<Out, Bit>,
    pub advance: Signal<Out, Bit>,
    pub feedback: Signal<Out, Bit>,
    pub read: Signal<Out, Bit>,
    pub write: Signal<Out, Bit>,
    pub restart: Signal<Out, Bit>,
    op: Opcodes,
    status: Statuses,
    decoder: Decoder,
    reward_limit: AtMost,
    zero: DFF<Bit>,
    reward_fits: DFF<Bit>,
}

impl Referee {
    pub fn new(table: &Table) -> Self {
        Self {
            decoder: Decoder::new(table),
            reward_limit: AtMost::new(Fraction::ONE.to_bits()),
            ..Default::default()
        }
    }
}

impl Logic for Referee {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, decoder, zero, reward_fits);
        self.decoder.address.next = self.address.val();
        self.decoder.data.next = self.data.val();
        self.decoder.enable.next =
            (self.opcode.val() == self.op.read.val()) || (self.opcode.val() == self.op.write.val());
        self.reward_limit.value.next = self.data.val();
        self.zero.d.next = !self.data.val().any();
        self.reward_fits.d.next =
            self.reward_limit.holds.val() || (self.opcode.val() == self.op.miss.val());
        self.selected.next = self.decoder.selected.val();
        self.data_is_zero.next = self.zero.q.val();

        self.verdict.next = self.status.done.val();
        self.advance.next = false;
        self.feedback.next = false;
        self.read.next = false;
        self.write.next = false;
        self.restart.next = false;
        if self.opcode.val() == self.op.read.val() {
            if self.decoder.readable.val() {
                self.read.next = true;
            } else {
                self.verdict.next = self.status.bad_address.val();
            }
        } else if (self.opcode.val() == self.op.miss.val())
            || (self.opcode.val() == self.op.hit.val())
        {
            if !self.feedback_owed.val() {
                self.verdict.next = self.status.out_of_order.val();
            } else if !self.reward_fits.q.val() {
                self.verdict.next = self.status.bad_value.val();
            } else {
                self.feedback.next = true;
            }
        } else if !self.opcode.val().any() || self.opcode.val().all() {
            self.verdict.next = self.status.bad_opcode.val();
        } else if self.feedback_owed.val() {
            self.verdict.next = self.status.out_of_order.val();
        } else if self.opcode.val() == self.op.restart.val() {
            self.restart.next = true;
        } else if self.opcode.val() == self.op.advance.val() {
            if self.zero.q.val() {
                self.verdict.next = self.status.bad_value.val();
            } else {
                self.advance.next = true;
            }
        } else if !self.decoder.writable.val() {
            self.verdict.next = self.status.bad_address.val();
        } else if self.decoder.out_of_range.val() {
            self.verdict.next = self.status.bad_value.val();
        } else {
            self.write.next = true;
        }
    }
}
