//! The ports of an export's top module.

use sbfa_model::{BusInputs, BusOutputs, Inputs, Outputs};

use super::Bus;

/// A port other than the clock.
#[derive(Clone, Copy)]
pub(super) struct Port {
    pub name: &'static str,
    pub is_input: bool,
    pub bits: u32,
    pub meaning: &'static str,
}

const fn input(name: &'static str, bits: u32, meaning: &'static str) -> Port {
    Port { name, is_input: true, bits, meaning }
}

const fn output(name: &'static str, bits: u32, meaning: &'static str) -> Port {
    Port { name, is_input: false, bits, meaning }
}

const RESET: Port = input("reset", 1, "Synchronous, active high. One clock is enough.");
const IRQ: Port = output("irq", 1, "High from an action until its feedback, if enabled.");

const STREAMS: [Port; 10] = [
    RESET,
    input("command_valid", 1, "A command is offered."),
    output("command_ready", 1, "The core is idle, and takes the command if it is valid."),
    input("command_opcode", 3, "See below."),
    input("command_address", 16, "The register of a read or a write, or the age in a hit."),
    input("command_data", 16, "The limit, the reward, or the value to write."),
    output("reply_valid", 1, "A reply is offered. It holds until it is taken."),
    input("reply_ready", 1, "The host takes the reply if it is valid."),
    output("reply_status", 3, "See below. Zero unless valid."),
    output("reply_data", 16, "The steps taken, or the value read. Otherwise zero."),
];

const WISHBONE: [Port; 10] = [
    RESET,
    input("wb_cyc", 1, "`CYC_I`."),
    input("wb_stb", 1, "`STB_I`. A request is this and `wb_cyc`."),
    input("wb_we", 1, "`WE_I`."),
    input("wb_adr", 16, "`ADR_I`, in words: bits 17 to 2 of the offset."),
    input("wb_dat_w", 32, "`DAT_I`."),
    output("wb_dat_r", 32, "`DAT_O`."),
    output("wb_ack", 1, "`ACK_O`."),
    output("wb_err", 1, "`ERR_O`. It ends a refused transfer in place of `wb_ack`."),
    IRQ,
];

const APB: [Port; 10] = [
    RESET,
    input("psel", 1, "`PSEL`."),
    input("penable", 1, "`PENABLE`. A request is this and `psel`."),
    input("pwrite", 1, "`PWRITE`."),
    input("paddr", 18, "`PADDR`, in bytes. The two low bits are ignored."),
    input("pwdata", 32, "`PWDATA`."),
    output("prdata", 32, "`PRDATA`."),
    output("pready", 1, "`PREADY`."),
    output("pslverr", 1, "`PSLVERR`. It is high with `pready` if the transfer is refused."),
    IRQ,
];

/// The value of each port during one clock, in the order of [`ports`].
pub(super) type Values = [u32; 10];

pub(super) fn ports(bus: Option<Bus>) -> [Port; 10] {
    match bus {
        None => STREAMS,
        Some(Bus::Wishbone) => WISHBONE,
        Some(Bus::Apb) => APB,
    }
}

pub(super) fn stream_values(inputs: Inputs, outputs: Outputs) -> Values {
    [
        inputs.reset.into(),
        inputs.command_valid.into(),
        outputs.command_ready.into(),
        (inputs.command.opcode & 7).into(),
        inputs.command.address.into(),
        inputs.command.data.into(),
        outputs.reply_valid.into(),
        inputs.reply_ready.into(),
        outputs.reply.status as u32,
        outputs.reply.data.into(),
    ]
}

/// `selected` is `wb_cyc` or `psel`, which may rise ahead of a request.
pub(super) fn bus_values(
    bus: Bus,
    selected: bool,
    inputs: BusInputs,
    outputs: BusOutputs,
) -> Values {
    let (address, ready) = match bus {
        Bus::Wishbone => (inputs.transfer.address.into(), outputs.done && !outputs.failed),
        Bus::Apb => (4 * u32::from(inputs.transfer.address), outputs.done),
    };
    [
        inputs.reset.into(),
        selected.into(),
        inputs.request.into(),
        inputs.transfer.write.is_some().into(),
        address,
        inputs.transfer.write.unwrap_or(0),
        outputs.read_data.into(),
        ready.into(),
        outputs.failed.into(),
        outputs.irq.into(),
    ]
}
