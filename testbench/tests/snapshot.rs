//! A state that moves from engine to engine, against a model that is never interrupted.

use std::assert_matches;

use sbfa_boards::{BuildOptions, host::Link};
use sbfa_model::{
    Advance, Automaton, Config, Design, Device, Driver, Feedback, Model, Rule, Snapshot,
    SnapshotError, Stop,
};
use sbfa_testbench::{Host, Rtl, SimulatedBoard, Verilog};

fn shape() -> Design {
    Config::new(Config::preset("toy").unwrap().periods).design().unwrap()
}

/// One advance, and its feedback if it acts. Both vary with the `turn`.
fn play(automaton: &mut Driver<impl Device>, turn: u16) -> Advance {
    let advance = automaton.advance(1 + turn % 13).unwrap();
    if advance.stop == Stop::Acted {
        assert_matches!(automaton.save(), Err(SnapshotError::FeedbackOwed));
        let hit = Feedback::hit(f64::from(turn % 11) / 10.0);
        automaton.feedback(if turn.is_multiple_of(5) { hit } else { Feedback::Miss }).unwrap();
    }
    advance
}

/// Hands the state to the next of the `devices` after every stop.
fn assert_relay_is_seamless(devices: Vec<Box<dyn Device>>, turns: u16) {
    let mut engines: Vec<_> = devices.into_iter().map(|d| Driver::new(d, &shape())).collect();
    for rule in Rule::PAPER {
        let design = Config { rule, ..Config::preset("toy").unwrap() }.design().unwrap();
        let mut unbroken = Driver::model(&design);
        let (mut file, mut stops) = (unbroken.save().unwrap().to_bytes(), Vec::new());
        for (turn, index) in (0..turns).zip((0..engines.len()).cycle()) {
            let engine = &mut engines[index];
            engine.restore(&Snapshot::from_bytes(&file).unwrap()).unwrap();
            let advance = play(engine, turn);
            assert_eq!(advance, play(&mut unbroken, turn), "{rule}, turn {turn}");
            file = engine.save().unwrap().to_bytes();
            assert_eq!(file, unbroken.save().unwrap().to_bytes(), "{rule}, turn {turn}");
            stops.push(advance.stop);
        }
        assert!(stops.contains(&Stop::Acted) && stops.contains(&Stop::Limit));
    }
}

fn model_and_rtl() -> Vec<Box<dyn Device>> {
    vec![Box::new(Model::new(&shape())), Box::new(Host::new(Rtl::new(&shape())).unwrap())]
}

#[test]
fn a_state_moves_between_model_and_rtl() {
    assert_relay_is_seamless(model_and_rtl(), 40);
}

#[test]
#[ignore = "needs Verilator"]
fn a_state_moves_between_model_rtl_verilog_and_board() {
    let board = SimulatedBoard::from_verilog(&shape(), &BuildOptions::default()).unwrap();
    let mut devices = model_and_rtl();
    devices.push(Box::new(Host::new(Verilog::new(&shape()).unwrap()).unwrap()));
    devices.push(Box::new(Link::open(board).unwrap()));
    assert_relay_is_seamless(devices, 120);
}
