use rust_hdl::prelude::*;
use sbfa_model::Design;
use sbfa_model::protocol::RESET_OPCODE;
use sbfa_model::registers::Table;

use crate::Word;
use crate::blocks::{Parameter, constant};
use crate::shell::{Decoder, Rows};
use crate::stream::{CommandPort, CommandSource, Opcodes, ReplyPort, ReplySink, Statuses};

/// Adds the board's registers and the reset command to a core.
///
/// Every command goes on to the core, which refuses those that are not its own; the monitor then
/// puts its own reply in place of the refusal. So a command must hold until its reply is taken.
/// While the autopilot is at work, only reads reach the core as they are.
#[derive(Default, LogicBlock)]
pub struct Monitor {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub command: CommandPort,
    pub reply: ReplyPort,
    pub core_command: CommandSource,
    pub core_reply: ReplySink,
    pub reset_core: Signal<Out, Bit>,
    pub autopilot: Signal<Out, Bit>,
    pub polling: Signal<In, Bit>,
    /// Zeroes the counts of steps, actions and hits. The other inputs are strobes to count.
    pub clear: Signal<In, Bit>,
    pub advanced: Signal<In, Bit>,
    pub steps: Signal<In, Word>,
    pub acted: Signal<In, Bit>,
    pub was_hit: Signal<In, Bit>,
    pub rejected: Signal<In, Bit>,
    op: Opcodes,
    code: Statuses,
    row: Rows,
    reset_opcode: Parameter<Bits<3>>,
    standalone: Parameter<Bit>,
    fixed_row: Vec<Parameter<Bits<5>>>,
    fixed_value: Vec<Parameter<Word>>,
    counter: Signal<Local, Bits<32>>,
    taken: Signal<Local, Bit>,
    decoder: Decoder,
    enabled: DFF<Bit>,
    flying: DFF<Bit>,
    answers: DFF<Bit>,
    status: DFF<Bits<3>>,
    value: DFF<Word>,
    step_count: DFF<Bits<32>>,
    action_count: DFF<Bits<32>>,
    hit_count: DFF<Bits<32>>,
    rejected_count: DFF<Word>,
}

impl Monitor {
    /// The autopilot of a `standalone` board is on after a reset.
    pub fn new(design: &Design, standalone: bool) -> Self {
        let table = Table::board(design, standalone);
        let (fixed_row, fixed_value) = table
            .fixed()
            .map(|(register, value)| (constant(register.slot()), constant(value)))
            .unzip();
        Self {
            reset_opcode: constant(RESET_OPCODE),
            standalone: Parameter::new(standalone),
            fixed_row,
            fixed_value,
            decoder: Decoder::new(&table),
            ..Default::default()
        }
    }
}

impl Logic for Monitor {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, enabled, step_count, action_count, hit_count, rejected_count);
        clock!(self, clock, decoder, flying, answers, status, value);
        self.decoder.address.next = self.command.address.val();
        self.decoder.data.next = self.command.data.val();
        self.decoder.enable.next = self.command.opcode.val() == self.op.read.val();
        self.flying.d.next = self.enabled.q.val() || self.polling.val();

        // Whose reply it is.
        self.answers.d.next = true;
        self.status.d.next = self.code.done.val();
        if self.command.opcode.val() == self.op.read.val() {
            self.answers.d.next = self.decoder.readable.val();
        } else if (self.command.opcode.val() == self.op.write.val()) && self.decoder.writable.val()
        {
            if self.decoder.out_of_range.val() {
                self.status.d.next = self.code.bad_value.val();
            }
        } else if self.flying.q.val() {
            self.status.d.next = self.code.out_of_order.val();
        } else {
            self.answers.d.next = self.command.opcode.val() == self.reset_opcode.val();
        }

        // What a read finds.
        self.counter.next = bit_cast::<32, 16>(self.rejected_count.q.val());
        if self.decoder.selected.val().get_bit(self.row.steps.val().index()) {
            self.counter.next = self.step_count.q.val();
        } else if self.decoder.selected.val().get_bit(self.row.actions.val().index()) {
            self.counter.next = self.action_count.q.val();
        } else if self.decoder.selected.val().get_bit(self.row.hits.val().index()) {
            self.counter.next = self.hit_count.q.val();
        } else if !self.decoder.selected.val().get_bit(self.row.rejected.val().index()) {
            self.counter.next = 0.into();
        }
        self.value.d.next = self.counter.val().get_bits::<16>(0);
        if self.command.address.val().get_bit(0) {
            self.value.d.next = self.counter.val().get_bits::<16>(16);
        }
        if self.decoder.selected.val().get_bit(self.row.autopilot.val().index()) {
            self.value.d.next = bit_cast::<16, 1>(self.flying.q.val().into());
        }
        for i in 0..self.fixed_row.len() {
            if self.decoder.selected.val().get_bit(self.fixed_row[i].val().index()) {
                self.value.d.next = self.fixed_value[i].val();
            }
        }

        self.core_command.valid.next = self.command.valid.val();
        self.core_command.opcode.next = self.command.opcode.val();
        if self.flying.q.val() && (self.command.opcode.val() != self.op.read.val()) {
            self.core_command.opcode.next = 0.into();
        }
        self.core_command.address.next = self.command.address.val();
        self.core_command.data.next = self.command.data.val();
        self.command.ready.next = self.core_command.ready.val();
        self.core_reply.ready.next = self.reply.ready.val();
        self.reply.valid.next = self.core_reply.valid.val();
        if self.answers.q.val() {
            self.reply.status.next = self.status.q.val();
        } else {
            self.reply.status.next = self.core_reply.status.val();
        }
        self.reply.data.next = self.core_reply.data.val() | self.value.q.val();

        // The monitor's commands take effect as their reply is taken.
        self.taken.next = self.core_reply.valid.val()
            && self.reply.ready.val()
            && self.answers.q.val()
            && !self.status.q.val().any();
        self.reset_core.next =
            self.taken.val() && (self.command.opcode.val() == self.reset_opcode.val());
        if self.taken.val() && (self.command.opcode.val() == self.op.write.val()) {
            self.enabled.d.next = self.command.data.val().get_bit(0) && self.standalone.val();
        }
        self.autopilot.next = self.enabled.q.val();

        if self.advanced.val() {
            self.step_count.d.next = self.step_count.q.val() + bit_cast::<32, 16>(self.steps.val());
        }
        if self.acted.val() {
            self.action_count.d.next = self.action_count.q.val() + 1;
        }
        if self.was_hit.val() {
            self.hit_count.d.next = self.hit_count.q.val() + 1;
        }
        if self.rejected.val() {
            self.rejected_count.d.next = self.rejected_count.q.val() + 1;
        }
        if self.clear.val() {
            self.step_count.d.next = 0.into();
            self.action_count.d.next = 0.into();
            self.hit_count.d.next = 0.into();
        }
        if self.reset.val() {
            self.enabled.d.next = self.standalone.val();
            self.rejected_count.d.next = 0.into();
        }
    }
}
