use rust_hdl::prelude::*;

use super::{Parameter, Window, constant};

/// Long division, one bit per clock, with a `W`-bit remainder and a `Q`-bit quotient.
///
/// The dividend is `head`, followed by the bits of `tail` from the highest, then zeros. `head`
/// must be below twice `divisor`, which must be below `2^(W − 1)`. The operands are taken on
/// `start`. `Q + 1` clocks later `quotient` is `⌊dividend / divisor⌋` for the first `Q − 1` bits
/// after `head`, and the quotient before it has moved on to `earlier`. Both then hold,
/// and the next start may come.
///
/// ```
/// use sbfa_hdl::{blocks::Divider, clock_once};
///
/// // One third, to seven binary places.
/// let mut divider = Divider::<4, 8>::new();
/// divider.head.next = 1.into();
/// divider.divisor.next = 3.into();
/// for clock in 0..=8 {
///     divider.start.next = clock == 0;
///     clock_once(&mut divider, |d| &mut d.clock, |_| ());
/// }
/// assert_eq!(divider.quotient.val().to_u8(), 0b0010_1010);
/// ```
#[derive(Default, LogicBlock)]
pub struct Divider<const W: usize, const Q: usize> {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    pub head: Signal<In, Bits<W>>,
    pub tail: Signal<In, Bits<Q>>,
    pub divisor: Signal<In, Bits<W>>,
    pub quotient: Signal<Out, Bits<Q>>,
    pub earlier: Signal<Out, Bits<Q>>,
    sign_bit: Parameter<Bits<6>>,
    top_bit: Parameter<Bits<6>>,
    difference: Signal<Local, Bits<W>>,
    fits: Signal<Local, Bit>,
    reduced: Signal<Local, Bits<W>>,
    busy: Window,
    /// Inverted on its way in, so that the subtraction needs no inverters.
    divisor_inverted: DFF<Bits<W>>,
    remainder: DFF<Bits<W>>,
    /// The tail leaves at the top as the quotient enters at the bottom.
    newer: DFF<Bits<Q>>,
    older: DFF<Bits<Q>>,
}

impl<const W: usize, const Q: usize> Divider<W, Q> {
    pub fn new() -> Self {
        Self {
            sign_bit: constant(W as u64 - 1),
            top_bit: constant(Q as u64 - 1),
            busy: Window::new(Q as u32),
            ..Default::default()
        }
    }
}

impl<const W: usize, const Q: usize> Logic for Divider<W, Q> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, divisor_inverted, remainder, newer, older);
        self.busy.clock.next = self.clock.val();
        self.busy.reset.next = self.reset.val();
        self.busy.start.next = self.start.val();

        self.difference.next = self.remainder.q.val() - !self.divisor_inverted.q.val();
        self.fits.next = !self.difference.val().get_bit(self.sign_bit.val().index());
        if self.fits.val() {
            self.reduced.next = self.difference.val();
        } else {
            self.reduced.next = self.remainder.q.val();
        }

        self.remainder.d.next = (self.reduced.val() << 1)
            | bit_cast::<W, 1>(self.newer.q.val().get_bits::<1>(self.top_bit.val().index()));
        if self.start.val() || self.reset.val() {
            self.divisor_inverted.d.next = !self.divisor.val();
            self.remainder.d.next = self.head.val();
            self.newer.d.next = self.tail.val();
            self.older.d.next = self.newer.q.val();
        } else if self.busy.open.val() {
            self.newer.d.next =
                (self.newer.q.val() << 1) | bit_cast::<Q, 1>(self.fits.val().into());
        }
        self.quotient.next = self.newer.q.val();
        self.earlier.next = self.older.q.val();
    }
}
