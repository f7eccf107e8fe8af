//! The parallel core's oscillators and weights, bit for bit.

mod bank;
mod update;

use bank::Bank;
use update::{Rounder, redistribute};

use crate::lfsr::Lfsr;
use crate::model::Rates;
use crate::{Design, Fraction};

#[derive(Clone, Debug)]
pub(crate) struct Parallel {
    pub bank: Bank,
    pub rounder: Rounder,
}

impl Parallel {
    pub fn new(design: &Design) -> Self {
        Self { bank: Bank::new(design), rounder: Rounder::default() }
    }

    /// Takes the steps after `first` up to `last`, or to one that acts.
    #[inline]
    pub fn walk(&mut self, first: u16, last: u16, lfsr: &mut Lfsr) -> (u16, bool) {
        let (mut random, mut step, mut acted) = (*lfsr, first, false);
        while step < last && !acted {
            step += 1;
            acted = random.draw() < self.bank.beat(step);
        }
        *lfsr = random;
        (step, acted)
    }

    /// Learns from the action on `step`. `hit` is the reward, or `None` for a miss.
    pub fn learn(&mut self, step: u16, hit: Option<Fraction>, rates: Rates) {
        let active = self.bank.active(step);
        redistribute(self.bank.weights_mut(), active, hit, rates, &mut self.rounder);
    }
}
