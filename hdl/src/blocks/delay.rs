use rust_hdl::prelude::*;

use super::several;

/// `late` is `early`, a fixed number of clocks later. It has no reset: hold `early` to flush it.
#[derive(Default, LogicBlock)]
pub struct Delay<T: Synth> {
    pub clock: Signal<In, Clock>,
    pub early: Signal<In, T>,
    pub late: Signal<Out, T>,
    /// The last stage comes first.
    stage: Vec<DFF<T>>,
}

impl<T: Synth> Delay<T> {
    /// A delay of `clocks`, at least 1.
    pub fn new(clocks: u32) -> Self {
        Self { stage: several(clocks as usize), ..Default::default() }
    }
}

impl<T: Synth> Logic for Delay<T> {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..self.stage.len() {
            self.stage[i].clock.next = self.clock.val();
            self.stage[i].d.next = self.early.val();
        }
        for i in 1..self.stage.len() {
            self.stage[i - 1].d.next = self.stage[i].q.val();
        }
        self.late.next = self.stage[0].q.val();
    }
}
