use rust_hdl::prelude::*;

use super::Scaler;
use crate::Word;
use crate::blocks::{Delay, Divider, Mux4, Parameter, constant};

/// Works out each group's `g` and `b`, and gives the [`Scaler`] its factor and offset.
///
/// On `received`, `result / count` becomes the next `b`; on `kept`, `result / sum` becomes the next
/// `g`. The active group comes first. Each `by_*` input chooses the factor for this clock; with
/// none, the slot is empty.
#[derive(Default, LogicBlock)]
pub struct Coefficients {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub alpha: Signal<In, Word>,
    pub beta: Signal<In, Word>,
    /// PCR, which has no `b`.
    pub proportional: Signal<In, Bit>,
    pub result: Signal<In, Word>,
    pub received: Signal<In, Bit>,
    pub count: Signal<In, Bits<7>>,
    pub kept: Signal<In, Bit>,
    pub sum: Signal<In, Word>,
    pub by_alpha: Signal<In, Bit>,
    pub by_beta: Signal<In, Bit>,
    pub by_result: Signal<In, Bit>,
    /// The result with its fraction inverted. If it was made with `borrow`, that is 1 less the
    /// product.
    pub by_complement: Signal<In, Bit>,
    /// The `g` and `b` of the group that `active` names.
    pub by_group: Signal<In, Bit>,
    pub active: Signal<In, Bit>,
    /// The offset is −1 in the result's last place.
    pub borrow: Signal<In, Bit>,
    pub factor: Signal<Out, Word>,
    pub offset_low: Signal<Out, Bits<13>>,
    pub offset_top: Signal<Out, Bits<7>>,
    count_mask: Parameter<Bits<8>>,
    with_offset: Signal<Local, Bit>,
    stored: Mux4,
    pub(crate) g: Divider<17, 15>,
    b: Divider<8, 19>,
    borrow_late: Delay<Bit>,
    with_offset_late: Delay<Bit>,
    active_late: Delay<Bit>,
}

impl Coefficients {
    pub fn new(oscillators: u16) -> Self {
        Self {
            count_mask: constant((oscillators + 1).next_power_of_two() - 1),
            g: Divider::new(),
            b: Divider::new(),
            borrow_late: Delay::new(Scaler::OFFSET_TOP),
            with_offset_late: Delay::new(Scaler::OFFSET_TOP),
            active_late: Delay::new(Scaler::OFFSET_TOP),
            ..Default::default()
        }
    }
}

impl Logic for Coefficients {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, g, b, borrow_late, with_offset_late, active_late);
        self.g.reset.next = self.reset.val();
        self.g.start.next = self.kept.val();
        self.g.head.next = bit_cast::<17, 15>(self.result.val().get_bits::<15>(0));
        self.g.tail.next = 0.into();
        self.g.divisor.next = bit_cast::<17, 16>(self.sum.val());
        self.b.reset.next = self.reset.val();
        self.b.start.next = self.received.val();
        self.b.head.next = bit_cast::<8, 1>(self.result.val().get_bits::<1>(14));
        self.b.tail.next = bit_cast::<19, 14>(self.result.val().get_bits::<14>(0)) << 5;
        self.b.divisor.next = bit_cast::<8, 7>(self.count.val()) & self.count_mask.val();

        self.stored.option[0].next = self.alpha.val();
        self.stored.option[1].next = self.beta.val();
        // Forcing the last bit to 1 centres the error of the division.
        self.stored.option[2].next = (bit_cast::<16, 15>(self.g.quotient.val()) << 1) | 1;
        self.stored.option[3].next = (bit_cast::<16, 15>(self.g.earlier.val()) << 1) | 1;
        self.stored.upper.next = self.by_group.val();
        self.stored.odd.next = self.by_beta.val() || (self.by_group.val() && self.active.val());
        if !(self.by_alpha.val()
            || self.by_beta.val()
            || self.by_group.val()
            || self.by_result.val()
            || self.by_complement.val())
        {
            self.factor.next = 0.into();
        } else if self.by_result.val() {
            self.factor.next = self.result.val();
        } else if self.by_complement.val() {
            self.factor.next = self.result.val() ^ 0x7fff;
        } else {
            self.factor.next = self.stored.chosen.val();
        }

        self.with_offset.next = self.by_group.val() && !self.proportional.val();
        if self.borrow.val() {
            self.offset_low.next = 0x1ff0.into();
        } else if !self.with_offset.val() {
            self.offset_low.next = 0.into();
        } else if self.active.val() {
            self.offset_low.next = self.b.earlier.val().get_bits::<13>(0);
        } else {
            self.offset_low.next = self.b.quotient.val().get_bits::<13>(0);
        }
        self.borrow_late.early.next = self.borrow.val();
        self.with_offset_late.early.next = self.with_offset.val();
        self.active_late.early.next = self.active.val();
        if self.borrow_late.late.val() {
            self.offset_top.next = 0x7f.into();
        } else if !self.with_offset_late.late.val() {
            self.offset_top.next = 0.into();
        } else if self.active_late.late.val() {
            self.offset_top.next = bit_cast::<7, 6>(self.b.earlier.val().get_bits::<6>(13));
        } else {
            self.offset_top.next = bit_cast::<7, 6>(self.b.quotient.val().get_bits::<6>(13));
        }
    }
}
