use rust_hdl::prelude::*;

use crate::Word;
use crate::blocks::DownCounter;
use crate::stream::{ReplyPort, Statuses};

/// Gathers a command's reply, and offers it from the clock after `finished` until it is taken.
#[derive(Default, LogicBlock)]
pub struct Responder {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub reply: ReplyPort,
    /// A new command begins, with this `verdict`.
    pub checking: Signal<In, Bit>,
    pub verdict: Signal<In, Bits<3>>,
    /// The command replies with data: it is a legal read or advance.
    pub has_data: Signal<In, Bit>,
    pub is_advance: Signal<In, Bit>,
    pub stepped: Signal<In, Bit>,
    pub stopped: Signal<In, Bit>,
    pub acted: Signal<In, Bit>,
    pub at_horizon: Signal<In, Bit>,
    /// A plain register, held while it is selected, or else zero.
    pub read_data: Signal<In, Word>,
    /// An array's element, for one clock, at least a clock before `finished`.
    pub element: Signal<In, Word>,
    pub element_valid: Signal<In, Bit>,
    pub finished: Signal<In, Bit>,
    /// The host takes the reply on this clock.
    pub taken: Signal<Out, Bit>,
    code: Statuses,
    will_reply: Signal<Local, Bit>,
    /// The steps or the element, inverted; all ones for a plain register.
    gathered: DownCounter,
    replying: DFF<Bit>,
    with_data: DFF<Bit>,
    status: DFF<Bits<3>>,
    data: DFF<Word>,
}

impl Logic for Responder {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, with_data, status);
        clock!(self, clock, gathered, replying, data);
        if self.checking.val() || self.reset.val() {
            self.status.d.next = self.verdict.val();
            self.with_data.d.next = self.has_data.val();
        } else if self.stopped.val() && self.is_advance.val() {
            if self.acted.val() {
                self.status.d.next = self.code.acted.val();
            } else if self.at_horizon.val() {
                self.status.d.next = self.code.horizon.val();
            } else {
                self.status.d.next = self.code.limit.val();
            }
        }
        self.gathered.fill.next = self.checking.val() || self.reset.val();
        self.gathered.enable.next = self.stepped.val() || self.element_valid.val();
        self.gathered.count.next = self.is_advance.val();
        self.gathered.load.next = !self.element.val();

        self.taken.next = self.replying.q.val() && self.reply.ready.val();
        self.will_reply.next = !self.reset.val()
            && (self.finished.val() || (self.replying.q.val() && !self.reply.ready.val()));
        self.replying.d.next = self.will_reply.val();
        if self.will_reply.val() && self.with_data.q.val() {
            self.data.d.next = self.read_data.val() | !self.gathered.value.val();
        } else {
            self.data.d.next = 0.into();
        }
        self.reply.valid.next = self.replying.q.val();
        self.reply.data.next = self.data.q.val();
        if self.replying.q.val() {
            self.reply.status.next = self.status.q.val();
        } else {
            self.reply.status.next = 0.into();
        }
    }
}
