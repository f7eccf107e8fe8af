//! A core's ports as lists, for the code that treats them all alike.

use sbfa_model::{Inputs, Outputs, Reply, Status};

/// A port's name in the Verilog, and its width.
pub type Port = (&'static str, u32);

/// The inputs, apart from `clock`.
pub const INPUTS: [Port; 6] = [
    ("reset", 1),
    ("command_valid", 1),
    ("command_opcode", 3),
    ("command_address", 16),
    ("command_data", 16),
    ("reply_ready", 1),
];

/// The outputs.
pub const OUTPUTS: [Port; 4] =
    [("command_ready", 1), ("reply_valid", 1), ("reply_status", 3), ("reply_data", 16)];

/// The values of the [`INPUTS`].
pub fn input_values(inputs: Inputs) -> [u64; 6] {
    let Inputs { reset, command_valid, command, reply_ready } = inputs;
    [
        reset.into(),
        command_valid.into(),
        (command.opcode & 7).into(),
        command.address.into(),
        command.data.into(),
        reply_ready.into(),
    ]
}

/// The values of the [`OUTPUTS`].
pub fn output_values(outputs: Outputs) -> [u64; 4] {
    let Outputs { command_ready, reply_valid, reply } = outputs;
    [command_ready.into(), reply_valid.into(), reply.status as u64, reply.data.into()]
}

/// The ports' values in one word, the first lowest.
pub fn pack<const N: usize>(ports: [Port; N], values: [u64; N]) -> u64 {
    ports.iter().zip(values).rev().fold(0, |word, ((_, width), value)| word << width | value)
}

pub(crate) fn unpack_outputs(mut word: u64) -> Outputs {
    let [ready, valid, status, data] = OUTPUTS.map(|(_, width)| {
        let value = word & ((1 << width) - 1);
        word >>= width;
        value
    });
    let reply = Reply { status: Status::from_code(status as u8), data: data as u16 };
    Outputs { command_ready: ready == 1, reply_valid: valid == 1, reply }
}
