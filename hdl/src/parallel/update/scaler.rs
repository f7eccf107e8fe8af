use rust_hdl::prelude::*;

use crate::Word;
use crate::blocks::Multiplier;

/// A product with four more fraction bits than a [`Word`].
pub type Fine = Bits<20>;

/// The pipeline that does all of the update's arithmetic but division:
/// `result = (operand << shift) · factor + offset`, one per clock.
///
/// Each result is rounded down, and its `remainder` is added to the next, so no weight leaks. With
/// `accumulate`, the whole of the previous result is added too. A factor and an offset of 0 give
/// an empty slot, which leaves the remainder as it is.
///
/// | Clock | Signals |
/// |---|---|
/// | 0 | `operand`, `shift` |
/// | [`FACTOR`](Self::FACTOR) | `factor` |
/// | [`SHIFTED`](Self::SHIFTED) | `shifted` |
/// | [`OFFSET`](Self::OFFSET) | `offset` |
/// | [`LATENCY`](Self::LATENCY) − 1 | `accumulate` |
/// | [`LATENCY`](Self::LATENCY) | `result`, `remainder` |
#[derive(Default, LogicBlock)]
pub struct Scaler {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub operand: Signal<In, Word>,
    pub shift: Signal<In, Bits<4>>,
    pub shifted: Signal<Out, Word>,
    pub factor: Signal<In, Word>,
    pub offset: Signal<In, Fine>,
    pub accumulate: Signal<In, Bit>,
    pub result: Signal<Out, Word>,
    pub remainder: Signal<Out, Bits<4>>,
    pub write_remainder: Signal<In, Bit>,
    pub new_remainder: Signal<In, Bits<4>>,
    carried: Signal<Local, Fine>,
    multiplier: Multiplier,
    operand_held: DFF<Word>,
    shift_held: DFF<Bits<4>>,
    shift_left: DFF<Bits<2>>,
    coarse: DFF<Word>,
    fine: DFF<Word>,
    factor_held: DFF<Word>,
    offset_held: DFF<Fine>,
    exact: DFF<Fine>,
    total: DFF<Fine>,
}

impl Scaler {
    pub const FACTOR: u32 = 2;
    pub const SHIFTED: u32 = 3;
    pub const OFFSET: u32 = Self::FACTOR + Multiplier::LATENCY;
    pub const LATENCY: u32 = Self::OFFSET + 3;
    /// Clocks from one operand to another that has the first one's result as its factor.
    pub const FEEDBACK: u32 = Self::LATENCY - Self::FACTOR;
}

impl Logic for Scaler {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, multiplier, operand_held, shift_held, shift_left, coarse, fine);
        clock!(self, clock, factor_held, offset_held, exact, total);
        self.operand_held.d.next = self.operand.val();
        self.shift_held.d.next = self.shift.val();
        self.coarse.d.next = self.operand_held.q.val() << (self.shift_held.q.val() & 12);
        self.shift_left.d.next = self.shift_held.q.val().get_bits::<2>(0);
        self.fine.d.next = self.coarse.q.val() << self.shift_left.q.val();
        self.shifted.next = self.fine.q.val();

        self.factor_held.d.next = self.factor.val();
        self.multiplier.x.next = self.fine.q.val();
        self.multiplier.y.next = self.factor_held.q.val();
        self.offset_held.d.next = self.offset.val();
        self.exact.d.next =
            self.multiplier.product.val().get_bits::<20>(11) + self.offset_held.q.val();

        self.carried.next = self.total.q.val() & 15;
        if self.accumulate.val() {
            self.carried.next = self.total.q.val();
        }
        self.total.d.next = self.exact.q.val() + self.carried.val();
        if self.write_remainder.val() {
            self.total.d.next = bit_cast::<20, 4>(self.new_remainder.val());
        }
        if self.reset.val() {
            self.total.d.next = 0.into();
        }
        self.result.next = self.total.q.val().get_bits::<16>(4);
        self.remainder.next = self.total.q.val().get_bits::<4>(0);
    }
}
