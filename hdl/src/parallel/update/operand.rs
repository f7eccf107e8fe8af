use rust_hdl::prelude::*;

use crate::Word;

/// Picks what is to be multiplied, and gives it a clock later as `value`.
///
/// That is the active share, which is `sum` kept below 1; with `take_reward` the reward, likewise;
/// with `complement` the largest fraction less either. `take_sum` and `take_weight` pass those as
/// they are.
#[derive(Default, LogicBlock)]
pub struct Operand {
    pub clock: Signal<In, Clock>,
    pub take_reward: Signal<In, Bit>,
    pub complement: Signal<In, Bit>,
    pub take_sum: Signal<In, Bit>,
    pub take_weight: Signal<In, Bit>,
    pub hit: Signal<In, Bit>,
    /// The size of a reward counts. Otherwise every hit is worth 1.
    pub sensitive: Signal<In, Bit>,
    pub reward: Signal<In, Word>,
    pub sum: Signal<In, Word>,
    pub weight: Signal<In, Word>,
    pub value: Signal<Out, Word>,
    source: Signal<Local, Word>,
    full: Signal<Local, Bit>,
    picked: DFF<Word>,
}

impl Logic for Operand {
    #[hdl_gen]
    fn update(&mut self) {
        self.picked.clock.next = self.clock.val();
        if self.take_reward.val() {
            self.full.next =
                self.reward.val().get_bit(15) || !self.hit.val() || !self.sensitive.val();
        } else {
            self.full.next = self.sum.val().get_bit(15) && !self.take_sum.val();
        }
        if self.full.val() {
            self.source.next = 0x7fff.into();
        } else if self.take_reward.val() {
            self.source.next = self.reward.val();
        } else {
            self.source.next = self.sum.val();
        }
        // A miss is a full reward, complemented.
        if self.take_weight.val() {
            self.picked.d.next = self.weight.val();
        } else if self.complement.val() ^ (self.take_reward.val() && !self.hit.val()) {
            self.picked.d.next = self.source.val() ^ 0x7fff;
        } else {
            self.picked.d.next = self.source.val();
        }
        self.value.next = self.picked.q.val();
    }
}
