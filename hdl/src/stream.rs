//! The command and reply streams. A beat moves on a clock when `valid` and `ready` are both high.

use rust_hdl::prelude::*;

use crate::Word;

/// A core's end of the command stream. [`sbfa_model::Inputs`] and [`sbfa_model::Outputs`]
/// describe the signals.
#[derive(Default, LogicInterface)]
pub struct CommandPort {
    pub valid: Signal<In, Bit>,
    pub ready: Signal<Out, Bit>,
    pub opcode: Signal<In, Bits<3>>,
    pub address: Signal<In, Word>,
    pub data: Signal<In, Word>,
}

/// A core's end of the reply stream.
#[derive(Default, LogicInterface)]
pub struct ReplyPort {
    pub valid: Signal<Out, Bit>,
    pub ready: Signal<In, Bit>,
    pub status: Signal<Out, Bits<3>>,
    pub data: Signal<Out, Word>,
}

crate::constants! {
    /// The codes of [`sbfa_model::Opcode`].
    pub struct Opcodes: 3 {
        advance = sbfa_model::Opcode::Advance,
        miss = sbfa_model::Opcode::Miss,
        hit = sbfa_model::Opcode::Hit,
        restart = sbfa_model::Opcode::Restart,
        read = sbfa_model::Opcode::Read,
        write = sbfa_model::Opcode::Write,
    }
}

crate::constants! {
    /// The codes of [`sbfa_model::Status`].
    pub struct Statuses: 3 {
        done = sbfa_model::Status::Done,
        acted = sbfa_model::Status::Acted,
        limit = sbfa_model::Status::Limit,
        horizon = sbfa_model::Status::Horizon,
        bad_opcode = sbfa_model::Status::BadOpcode,
        out_of_order = sbfa_model::Status::OutOfOrder,
        bad_address = sbfa_model::Status::BadAddress,
        bad_value = sbfa_model::Status::BadValue,
    }
}
