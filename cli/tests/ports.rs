//! Ports with no board on them. Pseudo-terminals stand in for the devices.

#![cfg(unix)]

use std::io::Write;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use serialport::{SerialPort, TTYPort};

use crate::common::{Sandbox, assert_fails};

/// Checks that `status` soon gives up on a device that sends its `chatter` again and again.
fn gives_up_on(chatter: &'static [u8], cause: &str) {
    let (mut device, host_end) = TTYPort::pair().unwrap();
    let port = host_end.name().unwrap();
    let (_until_the_end, ended) = mpsc::channel::<()>();
    thread::spawn(move || {
        while ended.recv_timeout(Duration::from_millis(20)) == Err(RecvTimeoutError::Timeout) {
            let _ = device.write_all(chatter);
        }
    });
    let (sandbox, start) = (Sandbox::with(&[]), Instant::now());
    assert_fails(&mut sandbox.sbfa(&format!("board status --port {port}")), 1, &[&port, cause]);
    assert!(start.elapsed() < Duration::from_secs(8), "{:?}", start.elapsed());
}

#[test]
fn a_silent_device_is_given_up() {
    gives_up_on(b"", "nothing answers");
}

#[test]
fn a_chattering_device_is_given_up() {
    gives_up_on(b"temperature 21.5\r\n\0", "not an sbfa board");
}

#[test]
fn endless_zeros_are_not_taken_for_keep_alives() {
    gives_up_on(b"\0", "not an sbfa board");
}

#[test]
fn a_port_that_cannot_be_used_is_named_with_the_cause() {
    let sandbox = Sandbox::with(&[("file", "mine")]);
    sandbox.refuse("run --engine board --port none", &["no port none"]);
    sandbox.refuse("board status --port file", &["file is not a serial port"]);
    assert_eq!(sandbox.read("file"), "mine");

    let (_device, host_end) = TTYPort::pair().unwrap();
    let port = host_end.name().unwrap();
    let _other_program = serialport::new(&port, 9600).open().unwrap();
    sandbox.refuse(&format!("board status --port {port}"), &[&port, "busy"]);
}

#[test]
fn flags_that_do_not_suit_the_engine_are_refused() {
    let sandbox = Sandbox::with(&[]);
    sandbox.refuse("run --engine bitstream --vcd trace", &["bitstream", "--vcd"]);
    sandbox.refuse("run --port none --vcd trace", &["board", "--vcd"]);
    sandbox.refuse("run --engine model --port none", &["model", "--port"]);
    sandbox.refuse("run --baud 115200", &["model", "--baud"]);
    sandbox.refuse("board status --port none --baud 5", &["5 baud", "9600"]);
}
