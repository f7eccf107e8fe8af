use rust_hdl::prelude::*;
use sbfa_model::HORIZON;

use crate::Word;
use crate::blocks::{Parameter, constant};

/// Counts the steps since the last restart. `nearing_horizon` says that one more step reaches
/// the horizon, and `at_horizon` that it has been taken.
#[derive(Default, LogicBlock)]
pub struct Timeline {
    pub clock: Signal<In, Clock>,
    pub restart: Signal<In, Bit>,
    pub stepped: Signal<In, Bit>,
    /// Strobe: go to `rewound_step`, which must be before the horizon.
    pub rewind: Signal<In, Bit>,
    pub rewound_step: Signal<In, Word>,
    pub step: Signal<Out, Word>,
    pub nearing_horizon: Signal<Out, Bit>,
    pub at_horizon: Signal<Out, Bit>,
    two_before_horizon: Parameter<Word>,
    count: DFF<Word>,
    nearing: DFF<Bit>,
    reached: DFF<Bit>,
}

impl Timeline {
    pub fn new() -> Self {
        Self { two_before_horizon: constant(HORIZON - 2), ..Default::default() }
    }
}

impl Logic for Timeline {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, count, nearing, reached);
        if self.restart.val() {
            self.count.d.next = 0.into();
            self.nearing.d.next = false;
            self.reached.d.next = false;
        } else if self.rewind.val() {
            self.count.d.next = self.rewound_step.val();
            self.nearing.d.next = self.rewound_step.val().get_bits::<15>(1).all();
            self.reached.d.next = false;
        } else if self.stepped.val() {
            self.count.d.next = self.count.q.val() + 1;
            self.nearing.d.next = self.count.q.val() == self.two_before_horizon.val();
            self.reached.d.next = self.nearing.q.val();
        }
        self.step.next = self.count.q.val();
        self.nearing_horizon.next = self.nearing.q.val();
        self.at_horizon.next = self.reached.q.val();
    }
}
