use rust_hdl::prelude::*;

use super::{Exponent, Index, Whole};
use crate::Word;
use crate::blocks::{Parameter, constant};

/// Packs `product · 2^(exponent + power)` as a `weight`, two clocks later. The product is from one
/// half to 4, with 30 fraction bits, and `power` is signed.
///
/// Adding `noise` below the last stored bit rounds up or down at random, so that the result is
/// right on average. The `index` gives each weight of an update different noise.
#[derive(Default, LogicBlock)]
pub struct Rounder {
    pub clock: Signal<In, Clock>,
    pub product: Signal<In, Whole>,
    pub exponent: Signal<In, Exponent>,
    pub power: Signal<In, Bits<8>>,
    pub noise: Signal<In, Word>,
    pub index: Signal<In, Index>,
    pub weight: Signal<Out, Word>,
    dropped: Parameter<Word>,
    place: Signal<Local, Word>,
    raised: DFF<Bits<8>>,
    /// What is left to add: the fraction, under the signed shift that normalised it.
    rest: DFF<Bits<23>>,
    dither: DFF<Word>,
    rounded: DFF<Bits<23>>,
}

impl Rounder {
    pub const LATENCY: u32 = 2;

    pub fn new(weight_bits: u8) -> Self {
        Self { dropped: constant((1_u16 << (20 - weight_bits)) - 1), ..Default::default() }
    }
}

impl Logic for Rounder {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, raised, rest, dither, rounded);
        self.raised.d.next = bit_cast::<8, 5>(self.exponent.val()) + self.power.val();
        if self.product.val().get_bit(31) {
            self.rest.d.next = bit_cast::<23, 15>(self.product.val().get_bits::<15>(16)) | 0x8000;
        } else if self.product.val().get_bit(30) {
            self.rest.d.next = bit_cast::<23, 15>(self.product.val().get_bits::<15>(15));
        } else {
            self.rest.d.next = bit_cast::<23, 15>(self.product.val().get_bits::<15>(14)) | 0x7f8000;
        }
        self.place.next = bit_cast::<16, 14>(self.index.val());
        self.dither.d.next = self.dropped.val()
            & (self.noise.val()
                ^ self.place.val()
                ^ (self.place.val() << 4)
                ^ (self.place.val() << 8));
        // A carry out of the fraction raises the exponent, as it should.
        self.rounded.d.next = self.rest.q.val()
            + ((bit_cast::<23, 8>(self.raised.q.val()) << 15)
                | bit_cast::<23, 15>(self.dither.q.val().get_bits::<15>(0)));
        if self.rounded.q.val().get_bit(22) {
            self.weight.next = 0.into();
        } else {
            self.weight.next = self.rounded.q.val().get_bits::<16>(4);
        }
    }
}
