//! A board at its pins: frames that the driver never sends, resets, and stand-alone use.

use std::time::Duration;

use sbfa_boards::host::frame::{Request, Response};
use sbfa_boards::host::{Link, Transport};
use sbfa_boards::{BuildOptions, Pace};
use sbfa_model::protocol::{HELLO, MAX_BURST};
use sbfa_model::registers::{Register, Table};
use sbfa_model::{
    Automaton, Command, Config, Design, Device, Driver, Feedback, Model, Opcode, Status, Stop,
};
use sbfa_testbench::SimulatedBoard;

/// A stand-alone board's tick and the time to its sample, in clocks.
const TICK: u64 = 1000;
const BRISK: [u64; 2] = [TICK, 200];

/// Leaves a tracker time for its passes. `cli/tests/board.rs` shares the compiled board.
const SLOW: [u64; 2] = [10_000, 1000];

fn preset(name: &str) -> Design {
    Config::preset(name).unwrap().design().unwrap()
}

fn hosted(design: &Design) -> Link<SimulatedBoard> {
    let board = SimulatedBoard::from_verilog(design, &BuildOptions::default()).unwrap();
    Link::open_for(board, design).unwrap()
}

fn standalone(pace: [u64; 2]) -> BuildOptions {
    let [tick, sample_after] = pace.map(|clocks| Duration::from_nanos(10 * clocks));
    BuildOptions { standalone: Some(Pace::new(tick, sample_after).unwrap()), ..Default::default() }
}

fn exchange(board: &mut SimulatedBoard, request: Request) -> Option<Response> {
    board.send(&request.encode()).unwrap();
    let mut frame = Vec::new();
    while !frame.ends_with(&[0]) && !board.is_overdue() {
        board.run(16);
        frame.extend(board.take_received());
    }
    Response::decode(frame.strip_suffix(&[0])?)
}

#[test]
#[ignore = "needs Verilator"]
fn the_board_has_its_table_of_registers_and_no_others() {
    let design = preset("toy");
    let (mut link, mut model, table) =
        (hosted(&design), Model::new(&design), Table::board(&design, false));
    for address in (0..0x30).chain([0x1000, 0x4020, 0x8006]) {
        let (read, write) = (Command::read(address), Command::write(address, 1));
        let replies = [read, write].map(|command| link.execute(command).unwrap());
        match table.find(address) {
            Some((row, _)) => {
                assert_eq!(
                    (replies[0].status, replies[0].data),
                    (Status::Done, row.fixed.unwrap_or(0))
                );
                let refusal =
                    if row.accepts.is_some() { Status::BadValue } else { Status::BadAddress };
                assert_eq!(replies[1], refusal.into(), "{}", row.name);
            }
            None => assert_eq!(replies, [read, write].map(|command| model.respond(command).0)),
        }
    }
}

#[test]
#[ignore = "needs Verilator"]
fn a_full_burst_is_carried_out_and_a_longer_or_empty_one_is_dropped() {
    let design = preset("parallel-64");
    let mut link = hosted(&design);
    let (address, weights) = (Register::Weight.address(), Vec::from_iter(0x00e0..0x0121));
    link.write_all(address, &weights[1..]).unwrap();
    for words in [&weights[..], &[]] {
        let request = Request { sequence: 99, opcode: Opcode::Write as u8, address, words };
        assert_eq!(exchange(link.transport(), request), None);
    }
    let mut read = [0; MAX_BURST];
    link.read_all(address, &mut read).unwrap();
    assert_eq!(read, weights[1..]);
    assert_eq!(link.counters().unwrap().rejected, 2);

    // The LEDs have the top five bits of the heaviest oscillator's six.
    link.write_all(address + 37, &[0x4000]).unwrap();
    link.transport().run(3 * 64 * 1024);
    assert_eq!(link.transport().leds() >> 3, 37 / 2);
}

#[test]
#[ignore = "needs Verilator"]
fn a_burst_stops_at_a_refusal_and_a_hello_ignores_its_sequence_number() {
    let mut link = hosted(&preset("toy"));
    let address = Register::Alpha.address();
    let write =
        Request { sequence: 7, opcode: Opcode::Write as u8, address, words: &[5, 0x8001, 9] };
    assert_eq!(exchange(link.transport(), write).unwrap().status, Status::BadValue as u8);
    let read = Request { opcode: HELLO | Opcode::Read as u8, words: &[2], ..write };
    assert_eq!(exchange(link.transport(), read).unwrap().words, [5, 512]);
}

#[test]
#[ignore = "needs Verilator"]
fn the_button_resets_the_core_and_ends_the_session() {
    let design = preset("toy");
    let mut link = hosted(&design);
    let first = link.execute(Command::advance(100)).unwrap();
    link.transport().press_reset();
    let error = link.execute(Command::miss()).unwrap_err();
    assert!(error.to_string().contains("was reset"), "{error}");
    let mut link = Link::open(link.into_transport()).unwrap();
    assert_eq!(link.execute(Command::advance(100)).unwrap(), first);
}

/// An event on every 24th tick, which waits until it is collected.
fn is_waiting(tick: u64, collected: &mut u64) -> bool {
    tick / 24 > std::mem::replace(collected, tick / 24)
}

/// The ticks of the model's first `count` polls, and its weights after them.
fn model_polls(design: &Design, count: usize) -> (Vec<u64>, Vec<f64>) {
    let (mut model, mut polls, mut collected) = (Driver::model(design), Vec::new(), 0);
    for tick in 1.. {
        if model.advance(1).unwrap().stop == Stop::Acted {
            let hit = is_waiting(tick, &mut collected);
            model.feedback(if hit { Feedback::hit(1.0) } else { Feedback::Miss }).unwrap();
            polls.push(tick);
            if polls.len() == count {
                break;
            }
        }
    }
    (polls, model.weights().unwrap())
}

/// Plays the source on the pins for `count` polls, and returns their ticks. `hit` is right only
/// around the time when it should be sampled.
fn board_polls(board: &mut SimulatedBoard, pace: [u64; 2], count: usize) -> Vec<u64> {
    let [tick_clocks, sample_after] = pace;
    let (start, mut collected) = (board.now(), 0);
    let mut next_poll = || {
        while !board.poll() {
            board.run(1);
            assert!(board.now() - start < 100 * count as u64 * tick_clocks, "it does not poll");
        }
        let (rise, tick) = (board.now(), (board.now() - start + tick_clocks / 2) / tick_clocks);
        let waiting = is_waiting(tick, &mut collected);
        board.hit = !waiting;
        board.run(sample_after - 5);
        board.hit = waiting;
        while board.poll() {
            board.run(1);
            assert!(board.now() - rise <= sample_after + 105);
        }
        assert!(board.now() - rise >= sample_after);
        board.hit = !waiting;
        tick
    };
    (0..count).map(|_| next_poll()).collect()
}

#[test]
#[ignore = "needs yosys, nextpnr, icestorm and Verilator"]
fn the_standalone_bitstream_polls_a_periodic_source_as_the_model_does() {
    let design = preset("toy");
    let mut board = SimulatedBoard::from_bitstream(&design, &standalone(BRISK)).unwrap();
    let (polls, weights) = model_polls(&design, 120);
    assert_eq!(board_polls(&mut board, BRISK, 120), polls);
    let heaviest = (0..6).max_by(|&a, &b| weights[a].total_cmp(&weights[b])).unwrap();
    assert_eq!(usize::from(board.leds() >> 3), heaviest);
    assert_eq!(board.leds() & 7, 0b110 | (polls[119] % 2) as u8);
}

#[test]
#[ignore = "needs Verilator"]
fn a_standalone_tracker_polls_a_periodic_source_as_the_model_does() {
    let design = preset("tracker");
    let mut board = SimulatedBoard::from_verilog(&design, &standalone(SLOW)).unwrap();
    let (polls, weights) = model_polls(&design, 60);
    assert_eq!(board_polls(&mut board, SLOW, 60), polls);
    let mut link = Link::open(board).unwrap();
    assert!(link.take_control().unwrap());
    assert!(Driver::new(link, &design).weights().unwrap() == weights);
}

#[test]
#[ignore = "needs Verilator"]
fn a_host_can_read_a_standalone_board_take_control_and_give_it_back() {
    let design = preset("toy");
    let board = SimulatedBoard::from_verilog(&design, &standalone(BRISK)).unwrap();
    let mut link = Link::open(board).unwrap();
    assert_eq!(link.execute(Command::restart()).unwrap().status, Status::OutOfOrder);
    assert!(link.reset().unwrap_err().to_string().contains("running by itself"));
    let mut driver = Driver::new(link, &design);
    for _ in 0..20 {
        assert!(driver.weights().unwrap().iter().all(|&weight| weight > 0.0));
    }

    // The reads have disturbed nothing, and cost no tick.
    let link = driver.device();
    let ticks = |link: &mut Link<SimulatedBoard>| (link.transport().now() / TICK) as u32;
    let earliest = ticks(link);
    assert!(link.take_control().unwrap());
    let counted = link.counters().unwrap();
    assert!((earliest..ticks(link)).contains(&counted.steps));
    let mut model = Driver::model(&design);
    for _ in 0..counted.steps {
        if model.advance(1).unwrap().stop == Stop::Acted {
            model.feedback(Feedback::Miss).unwrap();
        }
    }
    assert_eq!(driver.weights().unwrap(), model.weights().unwrap());
    assert_eq!(driver.advance(1000).unwrap(), model.advance(1000).unwrap());

    // The board supplies the feedback that the host left owing, and goes on.
    let link = driver.device();
    let before = link.counters().unwrap();
    link.release_control().unwrap();
    link.transport().run(100 * TICK);
    assert!(link.counters().unwrap().steps > before.steps + 100);
}

#[test]
#[ignore = "needs Verilator"]
fn the_example_in_the_manual_is_what_the_board_says() {
    let bytes = |label: &str| -> Vec<u8> {
        let mut lines = include_str!("../../docs/protocol.md").lines();
        let hex = lines.find_map(|line| line.strip_prefix(label)).unwrap().split_whitespace();
        hex.map(|byte| u8::from_str_radix(byte, 16).unwrap()).collect()
    };
    let mut board = hosted(&preset("toy")).into_transport();
    board.send(&bytes("request  ")).unwrap();
    board.run(10_000);
    assert_eq!(board.take_received(), bytes("response  "));
}
