use rust_hdl::prelude::*;

use super::{Exponent, Whole};
use crate::Word;
use crate::blocks::{Parameter, constant, several};

/// A whole number above 0 as `mantissa · 2^exponent`, six clocks later. The mantissa is its top 16
/// bits, from 1 to 2.
#[derive(Default, LogicBlock)]
pub struct ToFloat {
    pub clock: Signal<In, Clock>,
    pub value: Signal<In, Whole>,
    pub mantissa: Signal<Out, Word>,
    pub exponent: Signal<Out, Exponent>,
    distance: Vec<Parameter<Exponent>>,
    headroom: Vec<Parameter<Whole>>,
    shifted: Vec<DFF<Whole>>,
    top_bit: Vec<DFF<Exponent>>,
}

impl ToFloat {
    pub const LATENCY: u32 = 6;

    pub fn new() -> Self {
        let distances = [16_u8, 8, 4, 2, 1];
        Self {
            distance: distances.map(constant).into(),
            headroom: distances.map(|distance| constant(u32::MAX << (32 - distance))).into(),
            shifted: several(6),
            top_bit: several(6),
            ..Default::default()
        }
    }
}

impl Logic for ToFloat {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..self.shifted.len() {
            self.shifted[i].clock.next = self.clock.val();
            self.top_bit[i].clock.next = self.clock.val();
        }
        self.shifted[0].d.next = self.value.val();
        self.top_bit[0].d.next = 31.into();
        for i in 0..self.distance.len() {
            if (self.shifted[i].q.val() & self.headroom[i].val()).any() {
                self.shifted[i + 1].d.next = self.shifted[i].q.val();
                self.top_bit[i + 1].d.next = self.top_bit[i].q.val();
            } else {
                self.shifted[i + 1].d.next = self.shifted[i].q.val() << self.distance[i].val();
                self.top_bit[i + 1].d.next = self.top_bit[i].q.val() ^ self.distance[i].val();
            }
        }
        self.mantissa.next = self.shifted[5].q.val().get_bits::<16>(16);
        self.exponent.next = self.top_bit[5].q.val();
    }
}
