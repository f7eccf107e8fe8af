use rust_hdl::prelude::*;
use sbfa_model::Fraction;

use super::{Pacing, Scout, Timer};
use crate::Word;
use crate::blocks::{Delay, Parameter, constant};
use crate::stream::{CommandSource, Opcodes, ReplySink, Statuses};

/// Drives a core with no host.
///
/// While `enabled`, it advances one step for each tick. On an action it raises `poll`, waits,
/// samples the asynchronous `hit`, and gives the feedback; `polling` covers all of that. Ticks that
/// it cannot serve at once are made up later, 4,095 at most. In between, each `scan` reads one weight
/// for `leader`. It starts no command while asked to `give_way`.
#[derive(Default, LogicBlock)]
pub struct Pilot {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub enabled: Signal<In, Bit>,
    pub give_way: Signal<In, Bit>,
    pub idle: Signal<Out, Bit>,
    pub polling: Signal<Out, Bit>,
    pub poll: Signal<Out, Bit>,
    pub hit: Signal<In, Bit>,
    pub scan: Signal<In, Bit>,
    pub leader: Signal<Out, Word>,
    pub command: CommandSource,
    pub reply: ReplySink,
    op: Opcodes,
    code: Statuses,
    paced: Parameter<Bit>,
    full_reward: Parameter<Word>,
    may_start: Signal<Local, Bit>,
    starts_step: Signal<Local, Bit>,
    answered: Signal<Local, Bit>,
    microsecond: Timer,
    tick: Timer,
    sample: Timer,
    synchroniser: Delay<Bit>,
    scout: Scout,
    ticks_owed: DFF<Bits<12>>,
    tick_waiting: DFF<Bit>,
    scan_owed: DFF<Bit>,
    waiting: DFF<Bit>,
    feedback_owed: DFF<Bit>,
    sampled: DFF<Bit>,
    offering: DFF<Bit>,
    busy: DFF<Bit>,
    stepping: DFF<Bit>,
    teaching: DFF<Bit>,
}

impl Pilot {
    /// Without `pacing`, it only scans.
    pub fn new(oscillators: u16, pacing: Option<Pacing>) -> Self {
        let timer = |period: fn(Pacing) -> u64| Timer::new(pacing.map_or(1, period));
        Self {
            paced: Parameter::new(pacing.is_some()),
            full_reward: constant(Fraction::ONE.to_bits()),
            microsecond: timer(|pacing| pacing.clocks_per_microsecond - 2),
            tick: timer(|pacing| pacing.tick_microseconds),
            // The poll begins within a microsecond, which does not count.
            sample: timer(|pacing| pacing.sample_microseconds + 1),
            synchroniser: Delay::new(2),
            scout: Scout::new(oscillators),
            ..Default::default()
        }
    }
}

impl Logic for Pilot {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, microsecond, tick, sample, synchroniser, scout, tick_waiting);
        dff_setup!(self, clock, ticks_owed, scan_owed, waiting, feedback_owed, sampled);
        dff_setup!(self, clock, offering, busy, stepping, teaching);
        self.microsecond.clear.next = self.reset.val();
        self.microsecond.count.next = true;
        self.tick.clear.next = self.reset.val();
        self.tick.count.next = self.microsecond.due.val();
        self.sample.clear.next = !self.waiting.q.val();
        self.sample.count.next = self.microsecond.due.val();
        self.synchroniser.early.next = self.hit.val();

        // Feedback goes before a step, and a step before a scan.
        self.tick_waiting.d.next =
            self.paced.val() && self.enabled.val() && self.ticks_owed.q.val().any();
        self.may_start.next = !self.busy.q.val() && !self.give_way.val();
        self.starts_step.next = self.may_start.val()
            && self.tick_waiting.q.val()
            && !self.waiting.q.val()
            && !self.feedback_owed.q.val();
        if self.may_start.val() {
            self.teaching.d.next = self.feedback_owed.q.val();
            self.stepping.d.next = self.starts_step.val();
            if self.feedback_owed.q.val() || self.starts_step.val() || self.scan_owed.q.val() {
                self.busy.d.next = true;
                self.offering.d.next = true;
            }
        }
        if self.tick.due.val() && !self.starts_step.val() && !self.ticks_owed.q.val().all() {
            self.ticks_owed.d.next = self.ticks_owed.q.val() + 1;
        } else if self.starts_step.val() && !self.tick.due.val() {
            self.ticks_owed.d.next = self.ticks_owed.q.val() - 1;
        }

        self.command.valid.next = self.offering.q.val();
        self.command.address.next = self.scout.address.val();
        self.command.data.next = 1.into();
        self.command.opcode.next = self.op.read.val();
        if self.stepping.q.val() {
            self.command.opcode.next = self.op.advance.val();
        } else if self.teaching.q.val() && self.sampled.q.val() {
            self.command.opcode.next = self.op.hit.val();
            self.command.address.next = 0.into();
            self.command.data.next = self.full_reward.val();
        } else if self.teaching.q.val() {
            self.command.opcode.next = self.op.miss.val();
        }
        if self.offering.q.val() && self.command.ready.val() {
            self.offering.d.next = false;
        }
        self.reply.ready.next = self.busy.q.val();
        self.answered.next = self.busy.q.val() && self.reply.valid.val();
        self.scout.reset.next = self.reset.val();
        self.scout.valid.next =
            self.answered.val() && !self.stepping.q.val() && !self.teaching.q.val();
        self.scout.weight.next = self.reply.data.val();
        if self.scan.val() || self.scout.valid.val() {
            self.scan_owed.d.next = !self.scout.valid.val();
        }
        if self.answered.val() {
            self.busy.d.next = false;
            if self.teaching.q.val() {
                self.feedback_owed.d.next = false;
            }
            // An advance is out of order if a host has left an action without its feedback.
            if self.stepping.q.val()
                && ((self.reply.status.val() == self.code.acted.val())
                    || (self.reply.status.val() == self.code.out_of_order.val()))
            {
                self.waiting.d.next = true;
            }
        }
        if self.sample.due.val() {
            self.waiting.d.next = false;
            self.feedback_owed.d.next = true;
            self.sampled.d.next = self.synchroniser.late.val();
        }

        if self.reset.val() || !self.paced.val() {
            self.ticks_owed.d.next = 0.into();
            self.waiting.d.next = false;
            self.feedback_owed.d.next = false;
        }
        if self.reset.val() {
            self.offering.d.next = false;
            self.busy.d.next = false;
        }
        self.idle.next = !self.busy.q.val();
        self.polling.next = self.waiting.q.val() || self.feedback_owed.q.val();
        self.poll.next = self.waiting.q.val();
        self.leader.next = self.scout.leader.val();
    }
}
