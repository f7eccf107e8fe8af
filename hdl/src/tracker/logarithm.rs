use rust_hdl::prelude::*;

use super::{Log, Votes};

/// Mitchell's base-2 logarithm of `value`, two clocks later: the place of its leading one, then
/// the four bits after that. The logarithm of 0 is 0.
///
/// ```
/// use sbfa_hdl::{clock_once, tracker::Logarithm};
///
/// let mut logarithm = Logarithm::default();
/// logarithm.value.next = 1536.into();
/// for _ in 0..2 {
///     clock_once(&mut logarithm, |l| &mut l.clock, |_| ());
/// }
/// assert_eq!(logarithm.log.val().to_u16(), 10 * 16 + 8);
/// ```
#[derive(Default, LogicBlock)]
pub struct Logarithm {
    pub clock: Signal<In, Clock>,
    pub value: Signal<In, Votes>,
    pub log: Signal<Out, Log>,
    in_upper_nibble: Signal<Local, Bit>,
    nibbles: Signal<Local, Bits<8>>,
    in_upper_pair: Signal<Local, Bit>,
    pairs: Signal<Local, Bits<6>>,
    fraction: Signal<Local, Bits<4>>,
    /// The highest byte that is not zero, and the four bits after it.
    leading: DFF<Bits<12>>,
    byte_place: DFF<Bits<2>>,
    result: DFF<Log>,
}

impl Logic for Logarithm {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, leading, byte_place, result);
        if self.value.val().get_bits::<8>(16).any() {
            self.leading.d.next = self.value.val().get_bits::<12>(12);
            self.byte_place.d.next = 2.into();
        } else if self.value.val().get_bits::<8>(8).any() {
            self.leading.d.next = self.value.val().get_bits::<12>(4);
            self.byte_place.d.next = 1.into();
        } else {
            self.leading.d.next = self.value.val().get_bits::<12>(0) << 4;
            self.byte_place.d.next = 0.into();
        }

        self.in_upper_nibble.next = self.leading.q.val().get_bits::<4>(8).any();
        self.nibbles.next = self.leading.q.val().get_bits::<8>(0);
        if self.in_upper_nibble.val() {
            self.nibbles.next = self.leading.q.val().get_bits::<8>(4);
        }
        self.in_upper_pair.next = self.nibbles.val().get_bits::<2>(6).any();
        self.pairs.next = self.nibbles.val().get_bits::<6>(0);
        if self.in_upper_pair.val() {
            self.pairs.next = self.nibbles.val().get_bits::<6>(2);
        }
        self.fraction.next = self.pairs.val().get_bits::<4>(0);
        if self.pairs.val().get_bit(5) {
            self.fraction.next = self.pairs.val().get_bits::<4>(1);
        }
        self.result.d.next = (bit_cast::<9, 2>(self.byte_place.q.val()) << 7)
            | (bit_cast::<9, 1>(self.in_upper_nibble.val().into()) << 6)
            | (bit_cast::<9, 1>(self.in_upper_pair.val().into()) << 5)
            | (bit_cast::<9, 1>(self.pairs.val().get_bits::<1>(5)) << 4)
            | bit_cast::<9, 4>(self.fraction.val());
        self.log.next = self.result.q.val();
    }
}
