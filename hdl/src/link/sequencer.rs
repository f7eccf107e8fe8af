use rust_hdl::prelude::*;
use sbfa_model::protocol::NO_SESSION;

use super::receiver::OVERHEAD_WORDS;
use super::{Byte, FrameReceiver, FrameSender, UartIn, UartOut};
use crate::Word;
use crate::blocks::{Parameter, constant};
use crate::stream::{CommandSource, Opcodes, ReplySink};

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Phase {
    Listen,
    Judge,
    PutSequence,
    TakeAddress,
    Claim,
    Offer,
    PutHigh,
    PutLow,
    TakeReply,
    Next,
    Fetch,
    PutStatus,
    Close,
    Send,
}

/// Carries out each request from the serial line exactly once, and answers it.
///
/// A request with the sequence number of the one before gets that one's response again. The link
/// does not listen while it works or sends. It raises `claiming` before a burst, and waits for
/// `granted`; the command's address and data hold until its reply is taken.
#[derive(Default, LogicBlock)]
pub struct SerialLink {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub serial_in: Signal<In, Bit>,
    pub serial_out: Signal<Out, Bit>,
    /// Strobe: a damaged frame has been dropped.
    pub rejected: Signal<Out, Bit>,
    pub claiming: Signal<Out, Bit>,
    pub granted: Signal<In, Bit>,
    pub command: CommandSource,
    pub reply: ReplySink,
    op: Opcodes,
    overhead: Parameter<Bits<6>>,
    no_session: Parameter<Byte>,
    uart_in: UartIn,
    uart_out: UartOut,
    receiver: FrameReceiver,
    sender: FrameSender,
    phase: DFF<Phase>,
    index: DFF<Bits<7>>,
    /// The request's word at `index`, two clocks later.
    word: DFF<Word>,
    repeated: DFF<Bit>,
    in_session: DFF<Bit>,
    claimed: DFF<Bit>,
    sequence_number: DFF<Byte>,
    opcode: DFF<Bits<3>>,
    address: DFF<Word>,
    /// The commands left, this one included; 64 is 0.
    left: DFF<Bits<6>>,
    status: DFF<Bits<3>>,
}

impl SerialLink {
    pub fn new(clocks_per_bit: u16) -> Self {
        Self {
            overhead: constant(OVERHEAD_WORDS),
            no_session: constant(NO_SESSION),
            uart_in: UartIn::new(clocks_per_bit),
            uart_out: UartOut::new(clocks_per_bit),
            receiver: FrameReceiver::new(),
            sender: FrameSender::new(),
            ..Default::default()
        }
    }
}

impl Logic for SerialLink {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, uart_in, uart_out, receiver, sender, word, repeated);
        dff_setup!(self, clock, phase, index, in_session, claimed, sequence_number, opcode);
        dff_setup!(self, clock, address, left, status);
        self.uart_in.reset.next = self.reset.val();
        self.uart_in.line.next = self.serial_in.val();
        self.receiver.reset.next = self.reset.val();
        self.receiver.valid.next = self.uart_in.valid.val();
        self.receiver.data.next = self.uart_in.data.val();
        self.receiver.listening.next = self.phase.q.val() == Phase::Listen;
        self.receiver.index.next = self.index.q.val();
        self.rejected.next = self.receiver.rejected.val();
        self.word.d.next = self.receiver.word.val();
        self.repeated.d.next = self.in_session.q.val()
            && !self.word.q.val().get_bit(7)
            && (self.word.q.val().get_bits::<8>(8) == self.sequence_number.q.val());

        self.sender.reset.next = self.reset.val();
        self.sender.begin_frame.next = false;
        self.sender.put.next = false;
        self.sender.data.next = self.sequence_number.q.val();
        self.sender.close.next = false;
        self.sender.resend.next = false;
        self.sender.out_ready.next = self.uart_out.ready.val();
        self.uart_out.reset.next = self.reset.val();
        self.uart_out.valid.next = self.sender.out_valid.val();
        self.uart_out.data.next = self.sender.out_data.val();
        self.serial_out.next = self.uart_out.line.val();

        self.claiming.next = self.claimed.q.val();
        self.command.valid.next = self.phase.q.val() == Phase::Offer;
        self.command.opcode.next = self.opcode.q.val();
        self.command.address.next = self.address.q.val();
        self.command.data.next = self.word.q.val();
        self.reply.ready.next = self.phase.q.val() == Phase::TakeReply;

        match self.phase.q.val() {
            Phase::Listen => {
                self.index.d.next = 0.into();
                self.left.d.next = self.receiver.words.val().get_bits::<6>(0) - self.overhead.val();
                if self.receiver.arrived.val() {
                    self.phase.d.next = Phase::Judge;
                }
            }
            Phase::Judge => {
                self.sequence_number.d.next = self.word.q.val().get_bits::<8>(8);
                self.opcode.d.next = self.word.q.val().get_bits::<3>(0);
                self.in_session.d.next = self.in_session.q.val() || self.word.q.val().get_bit(7);
                self.index.d.next = 1.into();
                self.sender.resend.next = self.repeated.q.val();
                self.sender.begin_frame.next = !self.repeated.q.val();
                if self.repeated.q.val() {
                    self.phase.d.next = Phase::Send;
                } else {
                    self.phase.d.next = Phase::PutSequence;
                }
            }
            // The sender takes nine clocks over a byte, which is time enough to fetch a word.
            Phase::PutSequence => {
                self.sender.put.next = true;
                self.phase.d.next = Phase::TakeAddress;
            }
            Phase::TakeAddress => {
                self.address.d.next = self.word.q.val();
                if self.sender.ready.val() && self.in_session.q.val() {
                    self.index.d.next = 2.into();
                    self.claimed.d.next = true;
                    self.phase.d.next = Phase::Claim;
                } else if self.sender.ready.val() {
                    self.phase.d.next = Phase::PutStatus;
                }
            }
            // The grant takes at least two clocks, as the first word of data does.
            Phase::Claim => {
                if self.granted.val() {
                    if self.opcode.q.val() == self.op.read.val() {
                        self.left.d.next = self.word.q.val().get_bits::<6>(0);
                    }
                    self.phase.d.next = Phase::Offer;
                }
            }
            Phase::Offer => {
                if self.command.ready.val() && (self.opcode.q.val() == self.op.write.val()) {
                    self.phase.d.next = Phase::TakeReply;
                } else if self.command.ready.val() {
                    self.phase.d.next = Phase::PutHigh;
                }
            }
            Phase::PutHigh => {
                self.sender.data.next = self.reply.data.val().get_bits::<8>(8);
                if self.reply.valid.val() && self.sender.ready.val() {
                    self.sender.put.next = true;
                    self.phase.d.next = Phase::PutLow;
                }
            }
            Phase::PutLow => {
                self.sender.data.next = self.reply.data.val().get_bits::<8>(0);
                if self.sender.ready.val() {
                    self.sender.put.next = true;
                    self.phase.d.next = Phase::TakeReply;
                }
            }
            Phase::TakeReply => {
                self.status.d.next = self.reply.status.val();
                if self.reply.valid.val() {
                    self.index.d.next = self.index.q.val() + 1;
                    self.phase.d.next = Phase::Next;
                }
            }
            Phase::Next => {
                self.address.d.next = self.address.q.val() + 1;
                self.left.d.next = self.left.q.val() - 1;
                if (self.left.q.val() == 1) || self.status.q.val().get_bit(2) {
                    self.phase.d.next = Phase::PutStatus;
                } else {
                    self.phase.d.next = Phase::Fetch;
                }
            }
            Phase::Fetch => self.phase.d.next = Phase::Offer,
            Phase::PutStatus => {
                self.claimed.d.next = false;
                self.sender.data.next = self.no_session.val();
                if self.in_session.q.val() {
                    self.sender.data.next = bit_cast::<8, 3>(self.status.q.val());
                }
                if self.sender.ready.val() {
                    self.sender.put.next = true;
                    self.phase.d.next = Phase::Close;
                }
            }
            Phase::Close => {
                self.sender.close.next = true;
                if self.sender.ready.val() {
                    self.phase.d.next = Phase::Send;
                }
            }
            Phase::Send => {
                if self.sender.sent.val() {
                    self.phase.d.next = Phase::Listen;
                }
            }
        }
        if self.reset.val() {
            self.phase.d.next = Phase::Listen;
            self.in_session.d.next = false;
            self.claimed.d.next = false;
        }
    }
}
