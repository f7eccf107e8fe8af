use rust_hdl::prelude::*;

use super::{Parameter, constant};
use crate::Word;

/// `holds = value <= bound`, for a constant bound. Combinational.
///
/// A value is larger exactly when it has one of the bound's zeros set, and all of the bound's ones
/// above that. Those tests fold into a few gates, where `<=` would cost a whole carry chain.
#[derive(Default, LogicBlock)]
pub struct AtMost {
    pub value: Signal<In, Word>,
    pub holds: Signal<Out, Bit>,
    excess: Vec<Parameter<Word>>,
}

impl AtMost {
    /// A comparator with `bound`, or none if every value is within it.
    pub fn needed_for(bound: u16) -> Vec<Self> {
        (bound < u16::MAX).then(|| Self::new(bound)).into_iter().collect()
    }

    /// A comparator with `bound`, which must be below 65,535.
    pub fn new(bound: u16) -> Self {
        assert!(bound < u16::MAX, "a block of constants alone is X in four-state simulators");
        let zeros = (0..16).filter(|bit| bound >> bit & 1 == 0);
        Self {
            excess: zeros.map(|bit| constant((bound >> bit | 1) << bit)).collect(),
            ..Default::default()
        }
    }
}

impl Logic for AtMost {
    #[hdl_gen]
    fn update(&mut self) {
        self.holds.next = true;
        for i in 0..self.excess.len() {
            if (self.value.val() & self.excess[i].val()) == self.excess[i].val() {
                self.holds.next = false;
            }
        }
    }
}
