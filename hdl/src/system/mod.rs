//! A core with all that a board needs around it: the serial link, the board's registers, and an
//! autopilot.

mod monitor;
mod pilot;
mod scout;
mod timer;

pub use monitor::Monitor;
pub use pilot::Pilot;
use rust_hdl::prelude::*;
use sbfa_model::Design;
pub use scout::Scout;
pub use timer::Timer;

use crate::Core;
use crate::link::SerialLink;
use crate::stream::{CommandSource, Opcodes, ReplySink, Statuses};

/// The timing of an autopilot.
#[derive(Clone, Copy, Debug)]
pub struct Pacing {
    pub clocks_per_microsecond: u64,
    pub tick_microseconds: u64,
    pub sample_microseconds: u64,
}

/// Shares a core between a host on the serial line and the [`Pilot`].
///
/// The host has the core to itself for a whole frame. `advanced`, `acted` and `was_hit` are
/// strobes, whoever caused them. `reset` must last 16 clocks.
#[derive(Default, LogicBlock)]
pub struct System {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub serial_in: Signal<In, Bit>,
    pub serial_out: Signal<Out, Bit>,
    pub poll: Signal<Out, Bit>,
    pub hit: Signal<In, Bit>,
    /// Strobe: look at one more weight.
    pub scan: Signal<In, Bit>,
    /// The heaviest oscillator.
    pub leader: Signal<Out, Bits<16>>,
    pub advanced: Signal<Out, Bit>,
    pub acted: Signal<Out, Bit>,
    pub was_hit: Signal<Out, Bit>,
    op: Opcodes,
    code: Statuses,
    replied: Signal<Local, Bit>,
    link: SerialLink,
    monitor: Monitor,
    pilot: Pilot,
    automaton: Core,
    core_reset: DFF<Bit>,
    host_chosen: DFF<Bit>,
    granted: DFF<Bit>,
    giving_hit: DFF<Bit>,
    advance_seen: DFF<Bit>,
    action_seen: DFF<Bit>,
    hit_seen: DFF<Bit>,
    steps_seen: DFF<Bits<16>>,
}

impl System {
    /// Without `pacing`, only a host makes it step.
    pub fn new(design: &Design, clocks_per_bit: u16, pacing: Option<Pacing>) -> Self {
        Self {
            link: SerialLink::new(clocks_per_bit),
            monitor: Monitor::new(design, pacing.is_some()),
            pilot: Pilot::new(design.oscillators(), pacing),
            automaton: Core::new(design),
            ..Default::default()
        }
    }
}

impl Logic for System {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, link, monitor, pilot, automaton, core_reset, host_chosen, granted);
        clock!(self, clock, advance_seen, action_seen, hit_seen, steps_seen);
        dff_setup!(self, clock, giving_hit);
        self.link.reset.next = self.reset.val();
        self.link.serial_in.next = self.serial_in.val();
        self.serial_out.next = self.link.serial_out.val();
        CommandSource::join(&mut self.link.command, &mut self.monitor.command);
        ReplySink::join(&mut self.link.reply, &mut self.monitor.reply);
        self.monitor.reset.next = self.reset.val();
        self.monitor.rejected.next = self.link.rejected.val();
        self.monitor.polling.next = self.pilot.polling.val();
        self.core_reset.d.next = self.reset.val() || self.monitor.reset_core.val();
        self.automaton.reset.next = self.core_reset.q.val();

        self.pilot.reset.next = self.core_reset.q.val();
        self.pilot.enabled.next = self.monitor.autopilot.val();
        self.pilot.give_way.next = self.link.claiming.val();
        self.pilot.hit.next = self.hit.val();
        self.pilot.scan.next = self.scan.val();
        self.poll.next = self.pilot.poll.val();
        self.leader.next = self.pilot.leader.val();

        self.host_chosen.d.next = self.link.claiming.val() && self.pilot.idle.val();
        self.granted.d.next = self.host_chosen.q.val();
        self.link.granted.next = self.granted.q.val();
        if self.host_chosen.q.val() {
            self.automaton.command.valid.next = self.monitor.core_command.valid.val();
            self.automaton.command.opcode.next = self.monitor.core_command.opcode.val();
            self.automaton.command.address.next = self.monitor.core_command.address.val();
            self.automaton.command.data.next = self.monitor.core_command.data.val();
            self.automaton.reply.ready.next = self.monitor.core_reply.ready.val();
        } else {
            self.automaton.command.valid.next = self.pilot.command.valid.val();
            self.automaton.command.opcode.next = self.pilot.command.opcode.val();
            self.automaton.command.address.next = self.pilot.command.address.val();
            self.automaton.command.data.next = self.pilot.command.data.val();
            self.automaton.reply.ready.next = self.pilot.reply.ready.val();
        }
        // Each looks at these only while it is the one that is served.
        self.monitor.core_command.ready.next = self.automaton.command.ready.val();
        self.monitor.core_reply.valid.next = self.automaton.reply.valid.val();
        self.monitor.core_reply.status.next = self.automaton.reply.status.val();
        self.monitor.core_reply.data.next = self.automaton.reply.data.val();
        self.pilot.command.ready.next = self.automaton.command.ready.val();
        self.pilot.reply.valid.next = self.automaton.reply.valid.val();
        self.pilot.reply.status.next = self.automaton.reply.status.val();
        self.pilot.reply.data.next = self.automaton.reply.data.val();

        // Watch the core's streams.
        if self.automaton.command.ready.val() {
            self.giving_hit.d.next = self.automaton.command.opcode.val() == self.op.hit.val();
        }
        self.replied.next = self.automaton.reply.valid.val()
            && self.automaton.reply.ready.val()
            && !self.automaton.reply.status.val().get_bit(2);
        self.advance_seen.d.next =
            self.replied.val() && (self.automaton.reply.status.val() != self.code.done.val());
        self.action_seen.d.next =
            self.replied.val() && (self.automaton.reply.status.val() == self.code.acted.val());
        self.hit_seen.d.next = self.replied.val() && self.giving_hit.q.val();
        self.steps_seen.d.next = self.automaton.reply.data.val();
        self.monitor.clear.next = self.core_reset.q.val();
        self.monitor.advanced.next = self.advance_seen.q.val();
        self.monitor.steps.next = self.steps_seen.q.val();
        self.monitor.acted.next = self.action_seen.q.val();
        self.monitor.was_hit.next = self.hit_seen.q.val();
        self.advanced.next = self.advance_seen.q.val();
        self.acted.next = self.action_seen.q.val();
        self.was_hit.next = self.hit_seen.q.val();
    }
}
