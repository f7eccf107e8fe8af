//! The command and reply streams. A beat moves on a clock when `valid` and `ready` are both high.
//! [`sbfa_model::Inputs`] and [`sbfa_model::Outputs`] describe the signals.

use rust_hdl::prelude::*;
use sbfa_model::{Opcode, Status};

use crate::Word;

/// Declares the two ends of a bundle of signals: the first drives those `onward`, and the second
/// those `back`. rust-hdl wants the other end's name as a string, so each is named twice.
macro_rules! ends {
    (
        $(#[$first_doc:meta])* $first:ident $first_name:tt,
        $(#[$second_doc:meta])* $second:ident $second_name:tt,
        onward { $($(#[$onward_doc:meta])* $onward:ident: $onward_type:ty,)+ }
        back { $($(#[$back_doc:meta])* $back:ident: $back_type:ty,)* }
    ) => {
        $(#[$first_doc])*
        #[derive(Default, LogicInterface)]
        #[join = $second_name]
        pub struct $first {
            $($(#[$onward_doc])* pub $onward: Signal<Out, $onward_type>,)+
            $($(#[$back_doc])* pub $back: Signal<In, $back_type>,)*
        }

        $(#[$second_doc])*
        #[derive(Default, LogicInterface)]
        #[join = $first_name]
        pub struct $second {
            $($(#[$onward_doc])* pub $onward: Signal<In, $onward_type>,)+
            $($(#[$back_doc])* pub $back: Signal<Out, $back_type>,)*
        }
    };
}
pub(crate) use ends;

ends! {
    /// A host's end of the command stream.
    CommandSource "CommandSource",
    /// A core's end of the command stream.
    CommandPort "CommandPort",
    onward { valid: Bit, opcode: Bits<3>, address: Word, data: Word, }
    back { ready: Bit, }
}

ends! {
    /// A core's end of the reply stream.
    ReplyPort "ReplyPort",
    /// A host's end of the reply stream.
    ReplySink "ReplySink",
    onward { valid: Bit, status: Bits<3>, data: Word, }
    back { ready: Bit, }
}

crate::constants! {
    /// The codes of [`Opcode`].
    pub struct Opcodes: 3 {
        advance = Opcode::Advance,
        miss = Opcode::Miss,
        hit = Opcode::Hit,
        restart = Opcode::Restart,
        read = Opcode::Read,
        write = Opcode::Write,
    }
}

crate::constants! {
    /// The codes of [`Status`].
    pub struct Statuses: 3 {
        done = Status::Done,
        acted = Status::Acted,
        limit = Status::Limit,
        horizon = Status::Horizon,
        bad_opcode = Status::BadOpcode,
        out_of_order = Status::OutOfOrder,
        bad_address = Status::BadAddress,
        bad_value = Status::BadValue,
    }
}
