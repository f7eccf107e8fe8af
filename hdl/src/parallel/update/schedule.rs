use rust_hdl::prelude::*;

use super::{Normaliser, Scaler};
use crate::blocks::{Cue, Window};
use crate::parallel::Vote;

/// When the passes for the active and for the inactive group begin, in clocks after the start.
/// They are as far apart as the slower division takes.
const PASSES: [u32; 2] = [2, 2 + OFFSET_DIVISION];
const OFFSET_DIVISION: u32 = 20;

/// Clocks from the choice of an operand to that of its factor, and to their product.
const FACTOR: u32 = Normaliser::LATENCY;
const PRODUCT: u32 = FACTOR + Scaler::LATENCY;

/// When, within a pass, each operand is chosen. The first two, times the rates, give the parts that
/// the groups give away; those are the factors of the next two.
const OTHER_BLAME: u32 = 0;
const OWN_BLAME: u32 = 1;
const OTHER_SHARE: u32 = OTHER_BLAME + Scaler::LATENCY;
const OWN_SHARE: u32 = OWN_BLAME + Scaler::LATENCY;
const RECEIVED: u32 = OTHER_SHARE + PRODUCT;
/// The group's sum meets the last product at the divider.
const OWN_SUM: u32 = OWN_SHARE + PRODUCT - Normaliser::LATENCY - 1;

/// The first weight is chosen just in time for the last offset.
const SWEEP: u32 = PASSES[1] + RECEIVED + OFFSET_DIVISION - FACTOR;

/// The update's control lines. Every update takes the same clocks, whatever the rule and the data.
#[derive(Default, LogicBlock)]
pub struct Schedule {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    /// The operand is the reward.
    pub take_reward: Signal<Out, Bit>,
    /// The operand is 1 less the reward, or 1 less the active share.
    pub complement: Signal<Out, Bit>,
    /// The operand is a group's whole sum, to be normalised.
    pub take_sum: Signal<Out, Bit>,
    pub by_alpha: Signal<Out, Bit>,
    pub by_beta: Signal<Out, Bit>,
    /// The factor is the rate at which the other group gives, just computed.
    pub by_taken: Signal<Out, Bit>,
    /// The factor is 1 less the rate at which this group gives, just computed.
    pub by_kept: Signal<Out, Bit>,
    /// The scaler's result is what the group receives.
    pub received: Signal<Out, Bit>,
    /// The scaler's result is what the group keeps.
    pub kept: Signal<Out, Bit>,
    /// Has the bank sum and count the inactive group, in time for the second pass.
    pub invert: Signal<Out, Bit>,
    /// The first weight is chosen on the next clock.
    pub sweep: Signal<Out, Bit>,
    /// The offset is −1 in the last place, so that inverting the result gives 1 less the product.
    pub borrow: Signal<Out, Bit>,
    running: Window,
    elapsed: Signal<Local, Bits<6>>,
    cue: Vec<Cue>,
    after_taken: DFF<Bit>,
    after_received: DFF<Bit>,
}

impl Schedule {
    pub fn new(oscillators: u16) -> Self {
        let [active, inactive] = PASSES;
        let both = |time: u32| vec![active + time, inactive + time];
        let factor = |times: [u32; 2]| times.map(|time| time + FACTOR).to_vec();
        let reward = [active + OTHER_BLAME, inactive + OWN_BLAME];
        let penalty = [active + OWN_BLAME, inactive + OTHER_BLAME];
        let inactive_share = [active + OTHER_SHARE, inactive + OWN_SHARE];
        let before_vote = |time: u32| inactive + time - Vote::latency(oscillators) - 1;
        let lines = [
            [reward, penalty].concat(),
            [penalty, inactive_share].concat(),
            both(OWN_SUM),
            factor(reward),
            factor(penalty),
            both(OTHER_SHARE + FACTOR),
            both(RECEIVED),
            vec![before_vote(OWN_SUM), before_vote(RECEIVED)],
            vec![SWEEP - 1],
            both(OWN_BLAME + FACTOR),
        ];
        // The window opens one clock after the start and counts from 0. It rests at 0 too, so the
        // line of the very first operand is also high while idle, when no factor goes with it.
        let cue = |times: Vec<u32>| Cue::at(times.into_iter().map(|time| time - 1));
        Self { running: Window::new(64), cue: lines.map(cue).into(), ..Default::default() }
    }
}

impl Logic for Schedule {
    #[hdl_gen]
    fn update(&mut self) {
        self.running.clock.next = self.clock.val();
        self.running.reset.next = self.reset.val();
        self.running.start.next = self.start.val();
        self.elapsed.next = self.running.position.val().get_bits::<6>(0);
        for i in 0..self.cue.len() {
            self.cue[i].clock.next = self.clock.val();
            self.cue[i].count.next = self.elapsed.val();
        }
        self.take_reward.next = self.cue[0].now.val();
        self.complement.next = self.cue[1].now.val();
        self.take_sum.next = self.cue[2].now.val();
        self.by_alpha.next = self.cue[3].now.val();
        self.by_beta.next = self.cue[4].now.val();
        self.by_taken.next = self.cue[5].now.val();
        self.received.next = self.cue[6].now.val();
        self.invert.next = self.cue[7].now.val();
        self.sweep.next = self.cue[8].now.val();
        self.borrow.next = self.cue[9].now.val();

        clock!(self, clock, after_taken, after_received);
        self.after_taken.d.next = self.by_taken.val();
        self.after_received.d.next = self.received.val();
        self.by_kept.next = self.after_taken.q.val();
        self.kept.next = self.after_received.q.val();
    }
}
