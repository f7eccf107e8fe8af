use rust_hdl::prelude::*;

use super::{Parameter, constant};

/// One control line of a fixed schedule. With `count` going up by one on each clock, `now` is
/// high on the clocks when it holds one of the given values, each of which must be at least 1.
#[derive(Default, LogicBlock)]
pub struct Cue {
    pub clock: Signal<In, Clock>,
    pub count: Signal<In, Bits<6>>,
    pub now: Signal<Out, Bit>,
    count_before: Vec<Parameter<Bits<6>>>,
    due: DFF<Bit>,
}

impl Cue {
    /// A line that is high at `times`.
    pub fn at(times: impl IntoIterator<Item = u32>) -> Self {
        Self {
            count_before: times.into_iter().map(|time| constant(time - 1)).collect(),
            ..Default::default()
        }
    }
}

impl Logic for Cue {
    #[hdl_gen]
    fn update(&mut self) {
        self.due.clock.next = self.clock.val();
        self.due.d.next = false;
        for i in 0..self.count_before.len() {
            if self.count.val() == self.count_before[i].val() {
                self.due.d.next = true;
            }
        }
        self.now.next = self.due.q.val();
    }
}
