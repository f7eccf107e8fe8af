use rust_hdl::prelude::*;

use super::AddIf;
use crate::Word;

/// `product = x · y + addend`, [`Multiplier::LATENCY`] clocks later, with new operands on every
/// clock.
///
/// The iCE40 has no multipliers. Each byte of `y` has its own ladder of shift-and-add rows, two
/// to a clock, and one last adder joins the two. The addend fills inputs of those adders that
/// would be zero, so it is free; but its top byte must come on the last clock, as `addend_top`.
///
/// ```
/// use sbfa_hdl::{blocks::Multiplier, clock_once};
///
/// let mut multiplier = Multiplier::default();
/// multiplier.x.next = 300.into();
/// multiplier.y.next = 500.into();
/// multiplier.addend.next = 7.into();
/// for _ in 0..Multiplier::LATENCY {
///     clock_once(&mut multiplier, |m| &mut m.clock, |_| ());
/// }
/// assert_eq!(multiplier.product.val().to_u32(), 150_007);
/// ```
#[derive(Default, LogicBlock)]
pub struct Multiplier {
    pub clock: Signal<In, Clock>,
    pub x: Signal<In, Word>,
    pub y: Signal<In, Word>,
    pub addend: Signal<In, Bits<24>>,
    pub addend_top: Signal<In, Bits<8>>,
    pub product: Signal<Out, Bits<32>>,
    low: Ladder,
    high: Ladder,
    upper_bits: DFF<Bits<24>>,
    low_byte: DFF<Bits<8>>,
}

impl Multiplier {
    /// Clocks from the operands to their product.
    pub const LATENCY: u32 = 5;
}

impl Logic for Multiplier {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, low, high, upper_bits, low_byte);
        self.low.x.next = self.x.val();
        self.low.y.next = self.y.val().get_bits::<8>(0);
        self.low.addend.next = self.addend.val().get_bits::<16>(0);
        self.high.addend.next = self.addend.val().get_bits::<16>(8) & 0xff00;
        self.high.x.next = self.x.val();
        self.high.y.next = self.y.val().get_bits::<8>(8);
        self.upper_bits.d.next = self.high.product.val()
            + ((bit_cast::<24, 8>(self.addend_top.val()) << 16)
                | bit_cast::<24, 16>(self.low.product.val().get_bits::<16>(8)));
        self.low_byte.d.next = self.low.product.val().get_bits::<8>(0);
        self.product.next = (bit_cast::<32, 24>(self.upper_bits.q.val()) << 8)
            | bit_cast::<32, 8>(self.low_byte.q.val());
    }
}

/// A word times a byte, plus a word, in four clocks.
#[derive(Default, LogicBlock)]
struct Ladder {
    clock: Signal<In, Clock>,
    x: Signal<In, Word>,
    y: Signal<In, Bits<8>>,
    addend: Signal<In, Word>,
    product: Signal<Out, Bits<24>>,
    rung: [Rung; 4],
}

impl Logic for Ladder {
    #[hdl_gen]
    fn update(&mut self) {
        self.rung[0].x.next = self.x.val();
        self.rung[0].y.next = self.y.val();
        self.rung[0].partial.next = bit_cast::<24, 16>(self.addend.val()) << 8;
        for i in 1..self.rung.len() {
            self.rung[i].x.next = self.rung[i - 1].x_after.val();
            self.rung[i].y.next = self.rung[i - 1].y_after.val();
            self.rung[i].partial.next = self.rung[i - 1].partial_after.val();
        }
        for i in 0..self.rung.len() {
            self.rung[i].clock.next = self.clock.val();
        }
        self.product.next = self.rung[3].partial_after.val();
    }
}

/// One clock of a ladder. For each of the two low bits of `y`, it adds `x` or nothing to the top
/// of the partial product and shifts that right.
#[derive(Default, LogicBlock)]
struct Rung {
    clock: Signal<In, Clock>,
    x: Signal<In, Word>,
    y: Signal<In, Bits<8>>,
    partial: Signal<In, Bits<24>>,
    x_after: Signal<Out, Word>,
    y_after: Signal<Out, Bits<8>>,
    partial_after: Signal<Out, Bits<24>>,
    first: AddIf,
    second: AddIf,
    x_held: DFF<Word>,
    y_held: DFF<Bits<8>>,
    partial_held: DFF<Bits<24>>,
}

impl Logic for Rung {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, x_held, y_held, partial_held);
        self.first.enable.next = self.y.val().get_bit(0);
        self.first.base.next = self.partial.val().get_bits::<16>(8);
        self.first.term.next = self.x.val();
        self.second.enable.next = self.y.val().get_bit(1);
        self.second.base.next =
            (bit_cast::<16, 1>(self.first.carry.val().into()) << 15) | (self.first.sum.val() >> 1);
        self.second.term.next = self.x.val();
        self.partial_held.d.next = (bit_cast::<24, 1>(self.second.carry.val().into()) << 23)
            | (bit_cast::<24, 16>(self.second.sum.val()) << 7)
            | (bit_cast::<24, 1>(self.first.sum.val().get_bits::<1>(0)) << 6)
            | bit_cast::<24, 6>(self.partial.val().get_bits::<6>(2));
        self.x_held.d.next = self.x.val();
        self.y_held.d.next = self.y.val() >> 2;
        self.x_after.next = self.x_held.q.val();
        self.y_after.next = self.y_held.q.val();
        self.partial_after.next = self.partial_held.q.val();
    }
}
