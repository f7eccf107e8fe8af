use rust_hdl::prelude::*;

use super::{Blender, Index, Log};
use crate::Word;
use crate::blocks::{Delay, Window};

/// The weights and their shares of a reward, in block RAM, and the passes over them.
///
/// `weight` follows `index` by two clocks. A pass begins on `start`, and asks for each oscillator
/// in turn with `wanted`, which must come back as `index` a clock later. It is `present` a clock
/// after that. The pass clears the shares, and has `ended` when its last write is made.
#[derive(Default, LogicBlock)]
pub struct Bank {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub index: Signal<In, Index>,
    pub weight: Signal<Out, Word>,
    /// Outside a pass this is `address`.
    pub wanted: Signal<Out, Index>,
    pub address: Signal<In, Index>,
    /// Strobe: put `data` at `address`.
    pub write: Signal<In, Bit>,
    pub data: Signal<In, Word>,
    pub start: Signal<In, Bit>,
    pub present: Signal<Out, Bit>,
    pub ended: Signal<Out, Bit>,
    /// The pass writes `first_weight`, which comes as `weight` does.
    pub filling: Signal<In, Bit>,
    pub first_weight: Signal<In, Word>,
    /// The pass blends the shares into the weights, unless `total` is 0.
    pub blending: Signal<In, Bit>,
    pub experience: Signal<In, Bits<7>>,
    pub total: Signal<In, Log>,
    /// A clock after `index`: that oscillator has a beat. Seven clocks later `index` is the same
    /// again, and `vote` becomes its share if it has none and this is `sharing`.
    pub beating: Signal<In, Bit>,
    pub vote: Signal<In, Log>,
    pub sharing: Signal<In, Bit>,
    weights: RAM<Word, 10>,
    shares: RAM<Log, 10>,
    /// The shares are read this far ahead of the weights.
    lead: Window,
    lead_time: Delay<Bit>,
    lag: Window,
    share_read: DFF<Bit>,
    passing: DFF<Bit>,
    passed: DFF<Bit>,
    weight_read: DFF<Word>,
    first_beat: Delay<Bit>,
    blender: Blender,
    /// The writes follow behind the reads.
    trail: Window,
    trail_time: Delay<Bit>,
    pub(crate) storing: DFF<Bit>,
    pub(crate) stored_index: DFF<Index>,
    pub(crate) new_weight: DFF<Word>,
}

impl Bank {
    pub fn new(oscillators: u16) -> Self {
        Self {
            lead: Window::new(oscillators.into()),
            lead_time: Delay::new(5),
            lag: Window::new(oscillators.into()),
            first_beat: Delay::new(7),
            trail: Window::new(oscillators.into()),
            trail_time: Delay::new(5),
            ..Default::default()
        }
    }
}

impl Logic for Bank {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, lead, lead_time, lag, share_read, passing, passed, weight_read);
        clock!(self, clock, first_beat, blender, trail, trail_time, storing, stored_index);
        clock!(self, clock, new_weight);
        self.lead.reset.next = self.reset.val();
        self.lead.start.next = self.start.val();
        self.lead_time.early.next = self.start.val();
        self.lag.reset.next = self.reset.val();
        self.lag.start.next = self.lead_time.late.val();
        self.wanted.next = self.address.val();
        if self.lag.open.val() {
            self.wanted.next = self.lag.position.val().get_bits::<10>(0);
        }
        self.passing.d.next = self.lag.open.val();
        self.passed.d.next = self.passing.q.val();
        self.present.next = self.passed.q.val();
        self.trail_time.early.next = self.lead_time.late.val();
        self.trail.reset.next = self.reset.val();
        self.trail.start.next = self.trail_time.late.val();
        self.ended.next = self.trail.closed.val();

        self.shares.read_clock.next = self.clock.val();
        self.shares.read_address.next = self.index.val();
        if self.lead.open.val() {
            self.shares.read_address.next = self.lead.position.val().get_bits::<10>(0);
        }
        self.first_beat.early.next = self.beating.val() && !self.shares.read_data.val().any();
        self.shares.write_clock.next = self.clock.val();
        self.shares.write_address.next = self.index.val();
        self.shares.write_enable.next =
            self.passing.q.val() || (self.sharing.val() && self.first_beat.late.val());
        self.shares.write_data.next = self.vote.val();
        if self.passing.q.val() {
            self.shares.write_data.next = 0.into();
        }

        self.weights.read_clock.next = self.clock.val();
        self.weights.read_address.next = self.index.val();
        self.weight_read.d.next = self.weights.read_data.val();
        self.weight.next = self.weight_read.q.val();
        self.share_read.d.next = self.lead.open.val() && self.blending.val();
        self.blender.experience.next = self.experience.val();
        self.blender.total.next = self.total.val();
        self.blender.vote.next = self.shares.read_data.val();
        self.blender.valid.next = self.share_read.q.val();
        self.blender.weight.next = self.weight_read.q.val();
        self.blender.blending.next = self.blending.val();
        self.blender.filling.next = self.filling.val();
        self.blender.first_weight.next = self.first_weight.val();
        self.blender.data.next = self.data.val();

        self.new_weight.d.next = self.blender.blended.val();
        self.stored_index.d.next = self.address.val();
        self.storing.d.next = self.write.val();
        if self.trail.open.val() {
            self.stored_index.d.next = self.trail.position.val().get_bits::<10>(0);
            self.storing.d.next =
                self.filling.val() || (self.blending.val() && self.total.val().any());
        }
        self.weights.write_clock.next = self.clock.val();
        self.weights.write_enable.next = self.storing.q.val();
        self.weights.write_address.next = self.stored_index.q.val();
        self.weights.write_data.next = self.new_weight.q.val();
    }
}
