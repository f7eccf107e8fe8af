use rust_hdl::prelude::*;
use sbfa_model::registers::Table;
use sbfa_model::{CoreKind, Design};

use super::{Referee, Responder, Rows, Settings, ShellSide, Timeline};
use crate::Word;
use crate::blocks::{Delay, DownCounter, Parameter, Window};
use crate::stream::{CommandPort, Opcodes, ReplyPort};

/// The clocks for which a reset is held inside the core, so that no pipeline needs its own.
const FLUSH_CLOCKS: u32 = 16;

/// Takes one command at a time, has the body carry it out, and replies.
///
/// ```text
/// clock    0       1          2          3        4 or later
///        ready ─ decoding ─ checking ─ strobe ┄┄┄ replying ─ ready
/// ```
#[derive(Default, LogicBlock)]
pub struct Shell {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub command: CommandPort,
    pub reply: ReplyPort,
    pub body: ShellSide,
    op: Opcodes,
    row: Rows,
    /// A hit restarts the oscillators, unless the body rewinds them.
    hit_restarts: Parameter<Bit>,
    on_step: Signal<Local, Bit>,
    seeks: Signal<Local, Bit>,
    step_shown: Signal<Local, Word>,
    finished: Signal<Local, Bit>,
    referee: Referee,
    settings: Settings,
    pub(crate) timeline: Timeline,
    responder: Responder,
    /// Gives the oscillators time to restart before a seek.
    seek_delay: Delay<Bit>,
    flush: Window,
    was_reset: DFF<Bit>,
    flushing: DFF<Bit>,
    waking: DFF<Bit>,
    busy: DFF<Bit>,
    decoding: DFF<Bit>,
    checking: DFF<Bit>,
    advance: DFF<Bit>,
    feedback: DFF<Bit>,
    read: DFF<Bit>,
    write: DFF<Bit>,
    restart_asked: DFF<Bit>,
    refused: DFF<Bit>,
    restart: DFF<Bit>,
    feedback_owed: DFF<Bit>,
    opcode: DFF<Bits<3>>,
    is_hit: DFF<Bit>,
    is_advance: DFF<Bit>,
    address: DFF<Word>,
    /// During an advance or a seek, the steps that are left.
    data: DownCounter,
}

impl Shell {
    pub fn new(design: &Design) -> Self {
        Self {
            hit_restarts: Parameter::new(design.kind() != CoreKind::Tracker),
            referee: Referee::new(&Table::new(design)),
            settings: Settings::new(design),
            timeline: Timeline::new(),
            seek_delay: Delay::new(3),
            flush: Window::new(FLUSH_CLOCKS - 1),
            ..Default::default()
        }
    }
}

impl Logic for Shell {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, referee, timeline, responder, seek_delay, flush, was_reset);
        clock!(self, clock, flushing, decoding, checking, advance, feedback, read, write);
        clock!(self, clock, restart_asked, refused, restart, is_hit, is_advance, data);
        dff_setup!(self, clock, waking, busy, feedback_owed, opcode, address);

        self.was_reset.d.next = self.reset.val();
        self.flush.reset.next = self.reset.val();
        self.flush.start.next = self.was_reset.q.val();
        self.flushing.d.next = self.reset.val() || self.flush.opening.val();

        // Take a command.
        self.command.ready.next = !self.busy.q.val();
        if !self.busy.q.val() {
            self.opcode.d.next = self.command.opcode.val();
            self.address.d.next = self.command.address.val();
            self.busy.d.next = self.command.valid.val();
        }
        self.data.fill.next = self.flushing.q.val();
        self.data.enable.next = self.body.stepped.val() || !self.busy.q.val();
        self.data.count.next = self.busy.q.val();
        self.data.load.next = self.command.data.val();
        self.decoding.d.next = !self.busy.q.val() && self.command.valid.val();
        self.checking.d.next = self.decoding.q.val();
        self.is_hit.d.next = self.opcode.q.val() == self.op.hit.val();
        self.is_advance.d.next = self.opcode.q.val() == self.op.advance.val();

        // Check it, and start the work.
        self.referee.opcode.next = self.opcode.q.val();
        self.referee.address.next = self.address.q.val();
        self.referee.data.next = self.data.value.val();
        self.referee.feedback_owed.next = self.feedback_owed.q.val();
        self.advance.d.next =
            (self.checking.q.val() && self.referee.advance.val()) || self.seek_delay.late.val();
        self.feedback.d.next = self.checking.q.val() && self.referee.feedback.val();
        self.read.d.next = self.checking.q.val() && self.referee.read.val();
        self.write.d.next = self.checking.q.val() && self.referee.write.val();
        self.restart_asked.d.next = self.checking.q.val() && self.referee.restart.val();
        self.refused.d.next = self.checking.q.val() && self.referee.verdict.val().any();

        self.on_step.next = self.referee.selected.val().get_bit(self.row.step.val().index());
        self.seeks.next =
            self.write.q.val() && self.on_step.val() && !self.referee.data_is_zero.val();
        self.seek_delay.early.next = self.seeks.val();
        self.restart.d.next = self.restart_asked.q.val()
            || (self.write.q.val() && self.on_step.val())
            || (self.body.stopped.val()
                && !self.body.acted.val()
                && self.timeline.at_horizon.val())
            || (self.body.done.val()
                && ((self.is_hit.q.val() && self.hit_restarts.val())
                    || ((self.opcode.q.val() == self.op.miss.val())
                        && self.timeline.at_horizon.val())
                    || ((self.opcode.q.val() == self.op.write.val())
                        && self.referee.selected.val().get_bit(self.row.period.val().index()))));
        if self.body.stopped.val() && self.body.acted.val() {
            self.feedback_owed.d.next = true;
        } else if self.feedback.q.val() {
            self.feedback_owed.d.next = false;
        }

        // Finish it.
        self.finished.next = self.refused.q.val()
            || self.restart_asked.q.val()
            || ((self.read.q.val() || self.write.q.val())
                && !self.body.slow.val()
                && !self.seeks.val())
            || self.body.stopped.val()
            || self.body.done.val();
        if self.responder.taken.val() || (self.waking.q.val() && self.body.done.val()) {
            self.busy.d.next = false;
            self.waking.d.next = false;
        }
        if self.reset.val() || self.flushing.q.val() {
            self.busy.d.next = true;
        }
        if self.flushing.q.val() {
            self.waking.d.next = true;
            self.restart.d.next = true;
            self.feedback_owed.d.next = false;
            self.opcode.d.next = 0.into();
            self.address.d.next = 0.into();
        }

        if self.on_step.val() {
            self.step_shown.next = self.timeline.step.val();
        } else {
            self.step_shown.next = 0.into();
        }
        ReplyPort::link(&mut self.reply, &mut self.responder.reply);
        self.responder.reset.next = self.reset.val() || self.flushing.q.val();
        self.responder.checking.next = self.checking.q.val();
        self.responder.verdict.next = self.referee.verdict.val();
        self.responder.has_data.next = self.referee.read.val() || self.referee.advance.val();
        self.responder.is_advance.next = self.is_advance.q.val();
        self.responder.stepped.next = self.body.stepped.val();
        self.responder.stopped.next = self.body.stopped.val();
        self.responder.acted.next = self.body.acted.val();
        self.responder.at_horizon.next = self.timeline.at_horizon.val();
        self.responder.read_data.next =
            self.settings.read_data.val() | self.body.read_data.val() | self.step_shown.val();
        self.responder.element.next = self.body.element.val();
        self.responder.element_valid.next = self.body.element_valid.val();
        self.responder.finished.next = self.finished.val() && !self.waking.q.val();

        self.settings.access.clock.next = self.clock.val();
        self.settings.access.reset.next = self.flushing.q.val();
        self.settings.access.selected.next = self.referee.selected.val();
        self.settings.access.write.next = self.write.q.val();
        self.settings.access.data.next = self.data.value.val();
        self.timeline.restart.next = self.restart.q.val();
        self.timeline.stepped.next = self.body.stepped.val();
        self.timeline.rewind.next = self.body.rewind.val();
        self.timeline.rewound_step.next = self.body.rewound_step.val();

        self.body.reset.next = self.flushing.q.val();
        self.body.may_advance.next = self.checking.q.val() && self.is_advance.q.val();
        self.body.advance.next = self.advance.q.val();
        self.body.last.next = (self.data.value.val() == 1) || self.timeline.nearing_horizon.val();
        self.body.seeking.next = !self.is_advance.q.val();
        self.body.feedback.next = self.feedback.q.val();
        self.body.hit.next = self.is_hit.q.val();
        self.body.restart.next = self.restart.q.val();
        self.body.read.next = self.read.q.val();
        self.body.write.next = self.write.q.val();
        self.body.selected.next = self.referee.selected.val();
        self.body.address.next = self.address.q.val();
        self.body.data.next = self.data.value.val();
        self.body.step.next = self.timeline.step.val();
        self.body.setting_0.next = self.settings.value[0].val().get_bits::<8>(0);
        self.body.setting_1.next = self.settings.value[1].val();
        self.body.setting_2.next = self.settings.value[2].val();
    }
}
