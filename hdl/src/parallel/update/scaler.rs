use rust_hdl::prelude::*;

use crate::Word;
use crate::blocks::Multiplier;

/// A product with four more fraction bits than a [`Word`].
type Fine = Bits<20>;

/// `result = value · factor + offset`, one per clock.
///
/// Each result is rounded down, and its `remainder` is added to the next, so no weight leaks. With
/// `accumulate`, the whole of the previous result is added too. A factor and an offset of 0 give
/// an empty slot, which leaves the remainder as it is.
///
/// | Clock | Signals |
/// |---|---|
/// | 0 | `factor`, `offset_low` |
/// | 1 | `value` |
/// | [`OFFSET_TOP`](Self::OFFSET_TOP) | `offset_top` |
/// | [`LATENCY`](Self::LATENCY) − 1 | `accumulate` |
/// | [`LATENCY`](Self::LATENCY) | `result`, `remainder` |
#[derive(Default, LogicBlock)]
pub struct Scaler {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub value: Signal<In, Word>,
    pub factor: Signal<In, Word>,
    /// The offset has 20 bits, 19 of them fraction.
    pub offset_low: Signal<In, Bits<13>>,
    pub offset_top: Signal<In, Bits<7>>,
    pub accumulate: Signal<In, Bit>,
    pub result: Signal<Out, Word>,
    pub remainder: Signal<Out, Bits<4>>,
    pub write_remainder: Signal<In, Bit>,
    pub new_remainder: Signal<In, Bits<4>>,
    carried: Signal<Local, Fine>,
    sum: Signal<Local, Fine>,
    multiplier: Multiplier,
    factor_held: DFF<Word>,
    low_held: DFF<Bits<13>>,
    top_held: DFF<Bits<7>>,
    total: DFF<Fine>,
}

impl Scaler {
    pub const OFFSET_TOP: u32 = Multiplier::LATENCY - 1;
    pub const LATENCY: u32 = Multiplier::LATENCY + 2;
}

impl Logic for Scaler {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, multiplier, factor_held, low_held, top_held, total);
        self.factor_held.d.next = self.factor.val();
        self.low_held.d.next = self.offset_low.val();
        self.top_held.d.next = self.offset_top.val();
        self.multiplier.x.next = self.value.val();
        self.multiplier.y.next = self.factor_held.q.val();
        self.multiplier.addend.next = bit_cast::<24, 13>(self.low_held.q.val()) << 11;
        self.multiplier.addend_top.next = bit_cast::<8, 7>(self.top_held.q.val());

        self.carried.next = self.total.q.val() & 15;
        if self.accumulate.val() {
            self.carried.next = self.total.q.val();
        }
        self.sum.next = self.multiplier.product.val().get_bits::<20>(11) + self.carried.val();
        self.total.d.next = self.sum.val();
        if self.write_remainder.val() {
            self.total.d.next =
                (self.sum.val() & 0xffff0) | bit_cast::<20, 4>(self.new_remainder.val());
        }
        if self.reset.val() {
            self.total.d.next = 0.into();
        }
        self.result.next = self.total.q.val().get_bits::<16>(4);
        self.remainder.next = self.total.q.val().get_bits::<4>(0);
    }
}
