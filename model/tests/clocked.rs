//! The cycle-accurate models by themselves, with no hardware to agree with.

use std::iter;

use sbfa_model::registers::Register;
use sbfa_model::{
    BusInputs, BusOutputs, ClockedBus, ClockedModel, Command, Config, Design, Fraction, Inputs,
    Model, Transfer,
};

/// More clocks than any command here takes.
const PATIENCE: usize = 1000;

fn toy() -> Design {
    Config::preset("toy").unwrap().design().unwrap()
}

fn request(transfer: Transfer) -> BusInputs {
    BusInputs { reset: false, request: true, transfer }
}

/// Holds a request until the transfer ends.
fn complete(bus: &mut ClockedBus, transfer: Transfer) -> BusOutputs {
    let mut outputs = iter::repeat_with(|| bus.clock(request(transfer))).take(PATIENCE);
    outputs.find(|it| it.done).unwrap()
}

#[test]
fn a_reply_comes_after_the_latency_of_its_command() {
    let (mut clocked, command) = (ClockedModel::new(&toy()), Command::advance(100));
    let (reply, latency) = Model::new(&toy()).respond(command);
    (0..PATIENCE).for_each(|_| clocked.clock(Inputs::default()));
    clocked.clock(Inputs { command_valid: true, command, ..Inputs::default() });
    for _ in 1..latency {
        assert!(!clocked.outputs().reply_valid);
        clocked.clock(Inputs::default());
    }
    assert!(clocked.outputs().reply_valid);
    assert_eq!(clocked.outputs().reply, reply);
}

#[test]
fn a_bus_refuses_a_word_that_is_wider_than_its_register() {
    let mut bus = ClockedBus::new(&toy());
    assert!(!complete(&mut bus, Transfer::write(Register::Alpha, 0x1000)).failed);
    assert!(complete(&mut bus, Transfer::write(Register::Alpha, 0x1_2000)).failed);
    assert_eq!(complete(&mut bus, Transfer::read(Register::Alpha)).read_data, 0x1000);
}

#[test]
fn the_end_of_a_dropped_transfer_is_not_given_to_the_next() {
    let mut bus = ClockedBus::new(&toy());
    bus.clock(request(Transfer::read(Register::Taken)));
    bus.clock(BusInputs::default());
    assert_eq!(complete(&mut bus, Transfer::read(Register::IrqEnable)).read_data, 1);
}

#[test]
fn an_action_raises_the_interrupt() {
    let mut bus = ClockedBus::new(&toy());
    assert!(!complete(&mut bus, Transfer::write(Register::Advance, 100)).irq);
    assert!((0..PATIENCE).any(|_| bus.clock(BusInputs::default()).irq));
}

#[test]
fn a_hits_word_has_its_age_above_its_reward() {
    let hit = Command::aged_hit(Fraction::ONE, Some(5));
    let word = u32::from(hit.address) * 0x1_0000 + 0x8000;
    assert_eq!(Transfer::of(hit), Some(Transfer::write(Register::Hit, word)));
}
