use rust_hdl::prelude::*;

use crate::blocks::{Parameter, constant};

/// `due` is a strobe, two clocks after every so many strobes of `count` since `clear`. Those must
/// be at least three clocks apart, unless `count` stays high, when each period has two more.
#[derive(Default, LogicBlock)]
pub struct Timer {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub count: Signal<In, Bit>,
    pub due: Signal<Out, Bit>,
    period: Parameter<Bits<38>>,
    reach: Parameter<Bits<38>>,
    elapsed: DFF<Bits<38>>,
    reached: DFF<Bit>,
}

impl Timer {
    pub fn new(period: u64) -> Self {
        let reach = constant((period + 1).next_power_of_two() - 1);
        Self { period: constant(period), reach, ..Default::default() }
    }
}

impl Logic for Timer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, elapsed, reached);
        // Counting up from 0, the period is the first value to have all of its ones.
        self.reached.d.next = ((self.elapsed.q.val() & self.period.val()) == self.period.val())
            && !self.reached.q.val()
            && !self.clear.val();
        if self.clear.val() || self.reached.q.val() {
            self.elapsed.d.next = 0.into();
        } else if self.count.val() {
            self.elapsed.d.next = (self.elapsed.q.val() + 1) & self.reach.val();
        }
        self.due.next = self.reached.q.val();
    }
}
