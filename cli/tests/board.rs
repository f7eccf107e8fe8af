//! `sbfa board` and `--engine board`, against `sbfa board serve` on a pseudo-terminal.

#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use sbfa_boards::Baud;
use sbfa_boards::host::{Link, Serial};
use sbfa_model::registers::Register;
use sbfa_model::{Command, Device, Status};
use serde_json::Value;

use crate::common::{Sandbox, assert_fails};

/// The toy's shape, with the default settings, so that other tests can share its builds.
const TOY: &str = "--periods 3,6,12,24,36,48";

const STAND_ALONE: &str = "--verilog --standalone --tick 100us --sample-after 10us";

struct Served {
    sandbox: Sandbox,
    server: Child,
    port: String,
}

impl Served {
    fn new(flags: &str) -> Self {
        Self::with_core(TOY, flags)
    }

    fn with_core(core: &str, flags: &str) -> Self {
        let sandbox = Sandbox::with(&[]);
        let mut serve = sandbox.sbfa(&format!("board serve {core} {flags}"));
        let mut server = serve.stdout(Stdio::piped()).spawn().unwrap();
        let port = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { sandbox, server, port }
    }

    fn on_port(&self, arguments: &str) -> String {
        format!("{arguments} --port {}", self.port)
    }

    #[track_caller]
    fn board(&self, arguments: &str) -> String {
        self.sandbox.succeed(&self.on_port(&format!("board {arguments}"))).0
    }

    #[track_caller]
    fn refuse(&self, arguments: &str, words: &[&str]) {
        self.sandbox.refuse(&self.on_port(arguments), words);
    }

    fn link(&self) -> Link<Serial> {
        Link::open(Serial::open(&self.port, Baud::default()).unwrap()).unwrap()
    }

    fn status(&self) -> Value {
        self.sandbox.json(&self.on_port("board status"))
    }

    fn state(&self) -> Vec<u8> {
        self.board("save now");
        self.sandbox.bytes("now")
    }

    fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.server.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Sends the server a signal in mid-run, and checks that the run soon ends with the `cause`.
    fn assert_run_ends_after(&self, signal: &str, cause: &str) {
        let mut run =
            self.sandbox.sbfa(&self.on_port("replay log --preset toy --tick 1s --actions actions"));
        let log: String = (0..100_000).map(|event| format!("{}\n", event * 24)).collect();
        fs::write(self.sandbox.path("log"), log).unwrap();
        thread::scope(|scope| {
            let run = scope.spawn(|| assert_fails(run.args(["--save", "state"]), 1, &[cause]));
            let has_acted =
                || fs::metadata(self.sandbox.path("actions")).is_ok_and(|f| f.len() > 0);
            while !has_acted() && !run.is_finished() {
                thread::sleep(Duration::from_millis(10));
            }
            self.signal(signal);
            let start = Instant::now();
            run.join().unwrap();
            assert!(start.elapsed() < Duration::from_secs(6), "{:?}", start.elapsed());
        });
        assert!(!self.sandbox.path("state").exists());
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

#[test]
#[ignore = "needs the FPGA tools and Verilator"]
fn a_served_bitstream_equals_the_model_and_keeps_its_state() {
    let served = Served::new("");
    let sandbox = &served.sandbox;
    sandbox.assert_like_the_model("run --preset toy --trials 8", &served.on_port("--engine board"));
    let (model, status) = (sandbox.json("run --preset toy --trials 8"), served.status());
    for key in ["periods", "weights", "steps"] {
        assert_eq!(status[key], model[key], "{key}");
    }
    assert_eq!((&status["hits"], &status["rejected"]), (&8.into(), &0.into()));

    assert!(served.board("selftest").starts_with("passed"));
    assert_eq!(served.state(), sandbox.bytes("model.sbfa"));
    sandbox.succeed("run --rule ur-ma --save other");
    served.board("restore other");
    assert_eq!(served.state(), sandbox.bytes("other"));
}

#[test]
#[ignore = "needs Verilator"]
fn a_served_sieve_tells_its_shape_and_passes_its_selftest() {
    let core = "--periods 6..300:3 --weight-bits 8";
    let served = Served::with_core(core, "--verilog");
    let (sandbox, run) = (&served.sandbox, format!("run {core} --criterion 90 --trials 4"));
    sandbox.assert_like_the_model(&run, &served.on_port(""));
    let (model, status) = (sandbox.json(&run), served.status());
    for key in ["periods", "weights", "steps"] {
        assert_eq!(status[key], model[key], "{key}");
    }
    assert_eq!((&status["core"], &status["hits"]), (&"sieve".into(), &4.into()));
    assert!(served.board("status").contains("periods from 6 by 3 and 8-bit weights"));

    assert!(served.board("selftest").starts_with("passed"));
    served.refuse("run --periods 6..300:3 --criterion 90", &["8-bit", "16-bit"]);
    assert_eq!(served.state(), sandbox.bytes("model.sbfa"));
}

#[test]
#[ignore = "needs Verilator"]
fn a_stand_alone_board_is_a_tracker_and_passes_its_selftest() {
    let served = Served::with_core("", STAND_ALONE);
    let status = served.board("status");
    assert!(status.contains("a tracker core of 1024 oscillators"), "{status}");
    assert!(status.contains("track, price 0.003906, sleep 1 to 65535"), "{status}");

    served.board("take");
    let run = "run --preset tracker --price 1/64 --max-sleep 90 --criterion 24 --trials 4";
    served.sandbox.assert_like_the_model(run, &served.on_port(""));
    let status = served.status();
    assert_eq!((&status["price"], &status["max_sleep"]), (&0.015625.into(), &90.into()));
    assert!(served.board("selftest").starts_with("passed"));
    served.refuse("run --rule track --periods 1..200 --criterion 24", &["1024", "200"]);
    assert_eq!(served.state(), served.sandbox.bytes("model.sbfa"));
}

#[test]
#[ignore = "needs Verilator"]
fn refusals_leave_the_state_alone() {
    let served = Served::new("--verilog");
    served.sandbox.succeed(&served.on_port("run --trials 5 --save state"));
    served.sandbox.succeed("run --preset parallel-32 --criterion 24 --save larger");
    let mut damaged = served.sandbox.bytes("state");
    damaged[20] ^= 1;
    fs::write(served.sandbox.path("damaged"), damaged).unwrap();

    let both = ["6 oscillators", "32 oscillators"];
    served.refuse("run --preset parallel-32 --criterion 24", &both);
    served.refuse("board restore larger", &both);
    served.refuse("board restore damaged", &["damaged", "checksum"]);
    served.refuse("board save none/state", &["cannot write none/state"]);
    served.refuse("board release", &["--standalone"]);
    assert!(served.board("status").contains("6 oscillators with 6-bit periods"));
    assert_eq!(served.state(), served.sandbox.bytes("state"));
}

#[test]
#[ignore = "needs Verilator"]
fn a_board_that_a_host_left_in_mid_action_can_be_read_and_restored() {
    let served = Served::new("--verilog");
    served.board("save fresh");
    assert_eq!(served.link().execute(Command::advance(u16::MAX)).unwrap().status, Status::Acted);

    served.refuse("board save state", &["feedback", "restore"]);
    assert_eq!(served.status()["actions"], 1);
    served.board("restore fresh");
    assert_eq!(served.state(), served.sandbox.bytes("fresh"));
}

#[test]
#[ignore = "needs Verilator"]
fn a_stand_alone_board_is_borrowed_and_given_back() {
    let served = Served::new(STAND_ALONE);
    served.refuse("run", &["running by itself", "sbfa board take"]);
    for command in ["save state", "selftest", "restore state"] {
        served.board(command);
        assert_eq!(served.status()["autopilot"], true, "{command}");
    }

    served.board("take");
    served.sandbox.assert_like_the_model("run --trials 5", &served.on_port(""));
    served.board("selftest");
    assert_eq!(served.state(), served.sandbox.bytes("model.sbfa"));
    let taken = served.status();
    assert_eq!((&taken["standalone"], &taken["autopilot"]), (&true.into(), &false.into()));
    served.board("release");
    assert!(served.status()["steps"].as_u64() > taken["steps"].as_u64());
}

#[test]
#[ignore = "needs Verilator"]
fn a_stand_alone_board_is_given_back_after_a_failure() {
    let served = Served::new(STAND_ALONE);
    let mut link = served.link();
    link.take_control().unwrap();
    // Weights that no save accepts, on oscillators that never act and so never mend them.
    link.write_all(Register::Period.address(), &[0; 6]).unwrap();
    link.write_all(Register::Weight.address(), &[1; 6]).unwrap();
    link.release_control().unwrap();
    drop(link);

    for command in ["board save state", "board selftest"] {
        served.refuse(command, &["weights sum to 0.000"]);
        assert_eq!(served.status()["autopilot"], true, "{command}");
    }
}

#[test]
#[ignore = "needs Verilator"]
fn a_killed_server_ends_the_run() {
    Served::new("--verilog").assert_run_ends_after("KILL", "unplugged");
}

#[test]
#[ignore = "needs Verilator"]
fn a_frozen_server_ends_the_run() {
    Served::new("--verilog").assert_run_ends_after("STOP", "stopped answering");
}
