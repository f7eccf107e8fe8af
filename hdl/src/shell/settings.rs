use rust_hdl::prelude::*;
use sbfa_model::Design;

use super::{Rows, Selection};
use crate::Word;
use crate::blocks::{Parameter, constant};

/// The rule and the rates. A write shows on the next clock; `read_data` is combinational.
#[derive(Default, LogicBlock)]
pub struct Settings {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub selected: Signal<In, Selection>,
    pub write: Signal<In, Bit>,
    pub data: Signal<In, Word>,
    pub read_data: Signal<Out, Word>,
    pub rule: Signal<Out, Bits<2>>,
    pub alpha: Signal<Out, Word>,
    pub beta: Signal<Out, Word>,
    row: Rows,
    first_rule: Parameter<Bits<2>>,
    first_alpha: Parameter<Word>,
    first_beta: Parameter<Word>,
    rule_shown: Signal<Local, Word>,
    alpha_shown: Signal<Local, Word>,
    beta_shown: Signal<Local, Word>,
    rule_held: DFF<Bits<2>>,
    alpha_held: DFF<Word>,
    beta_held: DFF<Word>,
}

impl Settings {
    /// Settings that reset to those of `design`.
    pub fn new(design: &Design) -> Self {
        Self {
            first_rule: constant(design.rule() as u8),
            first_alpha: constant(design.alpha().to_bits()),
            first_beta: constant(design.beta().to_bits()),
            ..Default::default()
        }
    }
}

impl Logic for Settings {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, rule_held, alpha_held, beta_held);
        self.rule_shown.next = 0.into();
        self.alpha_shown.next = 0.into();
        self.beta_shown.next = 0.into();
        if self.selected.val().get_bit(self.row.rule.val().index()) {
            self.rule_shown.next = bit_cast::<16, 2>(self.rule_held.q.val());
            if self.write.val() {
                self.rule_held.d.next = self.data.val().get_bits::<2>(0);
            }
        }
        if self.selected.val().get_bit(self.row.alpha.val().index()) {
            self.alpha_shown.next = self.alpha_held.q.val();
            if self.write.val() {
                self.alpha_held.d.next = self.data.val();
            }
        }
        if self.selected.val().get_bit(self.row.beta.val().index()) {
            self.beta_shown.next = self.beta_held.q.val();
            if self.write.val() {
                self.beta_held.d.next = self.data.val();
            }
        }
        self.read_data.next =
            self.rule_shown.val() | self.alpha_shown.val() | self.beta_shown.val();
        if self.reset.val() {
            self.rule_held.d.next = self.first_rule.val();
            self.alpha_held.d.next = self.first_alpha.val();
            self.beta_held.d.next = self.first_beta.val();
        }
        self.rule.next = self.rule_held.q.val();
        self.alpha.next = self.alpha_held.q.val();
        self.beta.next = self.beta_held.q.val();
    }
}
