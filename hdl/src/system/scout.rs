use rust_hdl::prelude::*;
use sbfa_model::registers::Register;

use crate::Word;
use crate::blocks::{Parameter, constant};

/// Finds the heaviest oscillator, one weight at a time.
///
/// It asks for the weight at `address`, which comes with `valid`, at least four clocks after the
/// one before. `leader` changes when the last has come; of equals, it is the first.
#[derive(Default, LogicBlock)]
pub struct Scout {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub address: Signal<Out, Word>,
    pub valid: Signal<In, Bit>,
    pub weight: Signal<In, Word>,
    pub leader: Signal<Out, Word>,
    base: Parameter<Word>,
    last: Parameter<Word>,
    reach: Parameter<Word>,
    index: DFF<Word>,
    arrived: DFF<Word>,
    comparing: DFF<Bit>,
    judging: DFF<Bit>,
    heavier: DFF<Bit>,
    lap_over: DFF<Bit>,
    heaviest: DFF<Word>,
    candidate: DFF<Word>,
    winner: DFF<Word>,
}

impl Scout {
    pub fn new(oscillators: u16) -> Self {
        Self {
            base: constant(Register::Weight.address()),
            last: constant(oscillators - 1),
            reach: constant(oscillators.next_power_of_two() - 1),
            ..Default::default()
        }
    }
}

impl Logic for Scout {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, index, arrived, heaviest, candidate, winner);
        clock!(self, clock, comparing, judging, heavier, lap_over);
        if self.valid.val() {
            self.arrived.d.next = self.weight.val();
        }
        self.comparing.d.next = self.valid.val();
        self.judging.d.next = self.comparing.q.val();
        self.heavier.d.next =
            self.comparing.q.val() && (self.arrived.q.val() > self.heaviest.q.val());
        self.lap_over.d.next =
            self.judging.q.val() && ((self.index.q.val() & self.last.val()) == self.last.val());
        if self.heavier.q.val() {
            self.heaviest.d.next = self.arrived.q.val();
            self.candidate.d.next = self.index.q.val();
        }
        if self.judging.q.val() {
            self.index.d.next = (self.index.q.val() + 1) & self.reach.val();
        }
        if self.lap_over.q.val() || self.reset.val() {
            self.winner.d.next = self.candidate.q.val();
            self.index.d.next = 0.into();
            self.heaviest.d.next = 0.into();
        }
        if self.reset.val() {
            self.candidate.d.next = 0.into();
        }
        self.address.next = self.base.val() | self.index.q.val();
        self.leader.next = self.winner.q.val();
    }
}
