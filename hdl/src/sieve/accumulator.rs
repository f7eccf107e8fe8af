use rust_hdl::prelude::*;

use super::{Exponent, Whole};
use crate::Word;
use crate::blocks::{Delay, Multiplier};

/// Sums terms `mantissa · 2^exponent · factor`, one per clock, as whole numbers with their last
/// bit forced to 1. The factor is at most 1.
///
/// A term counts if it is `present`, and `first` begins a new sum. `product` and `exponent_late`
/// follow their term by [`Multiplier::LATENCY`] clocks, and `sum` by [`Accumulator::LATENCY`].
/// `too_large` says that the sum has reached 2²⁸, even if it has wrapped since.
#[derive(Default, LogicBlock)]
pub struct Accumulator {
    pub clock: Signal<In, Clock>,
    pub mantissa: Signal<In, Word>,
    pub exponent: Signal<In, Exponent>,
    pub factor: Signal<In, Word>,
    pub present: Signal<In, Bit>,
    pub first: Signal<In, Bit>,
    pub product: Signal<Out, Whole>,
    pub exponent_late: Signal<Out, Exponent>,
    pub sum: Signal<Out, Whole>,
    pub too_large: Signal<Out, Bit>,
    doubled: Signal<Local, Whole>,
    distance: Signal<Local, Exponent>,
    multiplier: Multiplier,
    exponents: Delay<Exponent>,
    presents: Delay<Bit>,
    firsts: Delay<Bit>,
    coarse: DFF<Whole>,
    coarse_left: DFF<Bits<3>>,
    fine: DFF<Whole>,
    fine_left: DFF<Bits<1>>,
    term: DFF<Whole>,
    total: DFF<Whole>,
    was_large: DFF<Bit>,
}

impl Accumulator {
    pub const LATENCY: u32 = Multiplier::LATENCY + 4;

    pub fn new() -> Self {
        Self {
            exponents: Delay::new(Multiplier::LATENCY),
            presents: Delay::new(Self::LATENCY - 2),
            firsts: Delay::new(Self::LATENCY - 1),
            ..Default::default()
        }
    }
}

impl Logic for Accumulator {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, multiplier, exponents, presents, firsts, coarse, coarse_left, fine);
        clock!(self, clock, fine_left, term, total, was_large);
        self.multiplier.x.next = self.mantissa.val();
        self.multiplier.y.next = self.factor.val();
        self.multiplier.addend.next = 0.into();
        self.multiplier.addend_top.next = 0.into();
        self.exponents.early.next = self.exponent.val();
        self.presents.early.next = self.present.val();
        self.firsts.early.next = self.first.val();
        self.product.next = self.multiplier.product.val();
        self.exponent_late.next = self.exponents.late.val();

        // The doubled product is the term for the largest exponent, 31.
        self.doubled.next = self.multiplier.product.val() << 1;
        self.distance.next = !self.exponents.late.val();
        self.coarse.d.next = self.doubled.val() >> (self.distance.val() & 24);
        self.coarse_left.d.next = self.distance.val().get_bits::<3>(0);
        self.fine.d.next = self.coarse.q.val() >> (self.coarse_left.q.val() & 6);
        self.fine_left.d.next = self.coarse_left.q.val().get_bits::<1>(0);
        if self.presents.late.val() {
            self.term.d.next = (self.fine.q.val() >> self.fine_left.q.val()) | 1;
        } else {
            self.term.d.next = 0.into();
        }

        self.too_large.next = self.was_large.q.val() || self.total.q.val().get_bits::<4>(28).any();
        self.was_large.d.next = self.term.q.val().get_bits::<4>(28).any()
            || (self.too_large.val() && !self.firsts.late.val());
        if self.firsts.late.val() {
            self.total.d.next = self.term.q.val();
        } else {
            self.total.d.next = self.total.q.val() + self.term.q.val();
        }
        self.sum.next = self.total.q.val();
    }
}
