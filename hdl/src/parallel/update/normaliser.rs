use rust_hdl::prelude::*;

use crate::Word;
use crate::blocks::{Parameter, constant};

/// Shifts a group's sum up to one half or more, and later that group's weights by as much. With
/// that, a 16-bit factor can make a tiny group thousands of times heavier.
///
/// `value` comes out as `shifted` [`Normaliser::LATENCY`] clocks later, and each flag as its
/// `_late` one clock before that. Send the active group's sum, then the inactive group's, with
/// `is_sum`; then weights with `is_weight` and `is_active`. Anything else passes unchanged.
#[derive(Default, LogicBlock)]
pub struct Normaliser {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub value: Signal<In, Word>,
    pub is_sum: Signal<In, Bit>,
    pub is_weight: Signal<In, Bit>,
    pub is_active: Signal<In, Bit>,
    pub shifted: Signal<Out, Word>,
    pub is_weight_late: Signal<Out, Bit>,
    pub is_active_late: Signal<Out, Bit>,
    stage: Vec<Stage>,
}

impl Normaliser {
    pub const LATENCY: u32 = 4;

    pub fn new() -> Self {
        Self { stage: [8, 4, 2, 1].map(Stage::new).into(), ..Default::default() }
    }
}

impl Logic for Normaliser {
    #[hdl_gen]
    fn update(&mut self) {
        self.stage[0].value.next = self.value.val();
        self.stage[0].is_sum.next = self.is_sum.val();
        self.stage[0].is_weight.next = self.is_weight.val();
        self.stage[0].is_active.next = self.is_active.val();
        for i in 1..self.stage.len() {
            self.stage[i].value.next = self.stage[i - 1].shifted.val();
            self.stage[i].is_sum.next = self.stage[i - 1].was_sum.val();
            self.stage[i].is_weight.next = self.stage[i - 1].was_weight.val();
            self.stage[i].is_active.next = self.stage[i - 1].was_active.val();
        }
        for i in 0..self.stage.len() {
            self.stage[i].clock.next = self.clock.val();
            self.stage[i].reset.next = self.reset.val();
        }
        self.shifted.next = self.stage[3].shifted.val();
        self.is_weight_late.next = self.stage[2].was_weight.val();
        self.is_active_late.next = self.stage[2].was_active.val();
    }
}

/// Shifts by a fixed distance or not at all, and remembers its choice for each group.
#[derive(Default, LogicBlock)]
struct Stage {
    clock: Signal<In, Clock>,
    reset: Signal<In, Bit>,
    value: Signal<In, Word>,
    is_sum: Signal<In, Bit>,
    is_weight: Signal<In, Bit>,
    is_active: Signal<In, Bit>,
    shifted: Signal<Out, Word>,
    was_sum: Signal<Out, Bit>,
    was_weight: Signal<Out, Bit>,
    was_active: Signal<Out, Bit>,
    distance: Parameter<Bits<4>>,
    /// The bits that must be clear for a shifted sum to stay below 1.
    headroom: Parameter<Word>,
    fits: Signal<Local, Bit>,
    for_active: DFF<Bit>,
    for_inactive: DFF<Bit>,
    result: DFF<Word>,
    sum_flag: DFF<Bit>,
    weight_flag: DFF<Bit>,
    active_flag: DFF<Bit>,
}

impl Stage {
    fn new(distance: u8) -> Self {
        let headroom = constant(u16::MAX << (15 - distance));
        Self { distance: constant(distance), headroom, ..Default::default() }
    }
}

impl Logic for Stage {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, for_active, for_inactive);
        clock!(self, clock, result, sum_flag, weight_flag, active_flag);
        self.fits.next = !(self.value.val() & self.headroom.val()).any();
        if self.is_sum.val() || self.reset.val() {
            self.for_inactive.d.next = self.fits.val();
            self.for_active.d.next = self.for_inactive.q.val();
        }
        self.result.d.next = self.value.val();
        if (self.is_sum.val() && self.fits.val())
            || (self.is_weight.val() && self.is_active.val() && self.for_active.q.val())
            || (self.is_weight.val() && !self.is_active.val() && self.for_inactive.q.val())
        {
            self.result.d.next = self.value.val() << self.distance.val();
        }
        self.sum_flag.d.next = self.is_sum.val();
        self.weight_flag.d.next = self.is_weight.val();
        self.active_flag.d.next = self.is_active.val();
        self.shifted.next = self.result.q.val();
        self.was_sum.next = self.sum_flag.q.val();
        self.was_weight.next = self.weight_flag.q.val();
        self.was_active.next = self.active_flag.q.val();
    }
}
