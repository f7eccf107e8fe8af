//! A board at its pins, with a host's UART on the serial ones.

use std::collections::VecDeque;
use std::io;

use sbfa_boards::host::Transport;
use sbfa_boards::{BuildOptions, CLOCK_HZ};
use sbfa_model::protocol::MAX_BURST;
use sbfa_model::{Design, timing};
use sbfa_synth::{Error, board_sources, cached_build, unpack};

use crate::verilator::{Harness, Verilated};
use crate::{Port, pack};

const INPUTS: [Port; 3] = [("reset_n", 1), ("serial_in", 1), ("hit", 1)];
const OUTPUTS: [Port; 3] = [("serial_out", 1), ("poll", 1), ("leds", 8)];

/// More clocks than the board's reset lasts.
const BOOT_CLOCKS: u64 = 2200;

/// A simulated board. As a [`Transport`] it keeps time in its own clocks, however long they take.
pub struct SimulatedBoard {
    chip: Verilated,
    /// The level on the `hit` pin.
    pub hit: bool,
    button_down: bool,
    outputs: u64,
    now: u64,
    /// The host's bit, in the board's clocks.
    bit_time: f64,
    to_send: VecDeque<u8>,
    /// When the byte being sent began, and its ten bits.
    sending: Option<(f64, u16)>,
    /// When the byte being received began, its bits so far, and their number.
    receiving: Option<(f64, u16, u8)>,
    received: Vec<u8>,
    patience: u64,
    last_traffic: u64,
}

impl SimulatedBoard {
    /// The bitstream of a build, unpacked. The first time for each takes a minute or two.
    pub fn from_bitstream(design: &Design, options: &BuildOptions) -> Result<Self, Error> {
        let (folder, _) = cached_build(design, options)?;
        let bitstream = folder.join("sbfa.bin");
        let bits = std::fs::read(&bitstream)
            .map_err(|cause| Error::Unreadable { path: bitstream, cause })?;
        let harness = Harness { inputs: &INPUTS, outputs: &OUTPUTS, watched: &[] };
        Ok(Self::new(Verilated::new(&harness, bits, || unpack(&folder))?, design, options))
    }

    /// The Verilog that a build starts from, which simulates far faster.
    pub fn from_verilog(design: &Design, options: &BuildOptions) -> Result<Self, Error> {
        let [verilog, _] = board_sources(design, options);
        let harness = Harness { inputs: &INPUTS, outputs: &OUTPUTS, watched: &[] };
        Ok(Self::new(Verilated::new(&harness, &verilog, || Ok(verilog.clone()))?, design, options))
    }

    fn new(chip: Verilated, design: &Design, options: &BuildOptions) -> Self {
        let bit_time = CLOCK_HZ as f64 / f64::from(options.baud.get());
        // A burst of register accesses, after a reset that may still be under way.
        let longest_burst = 100 * MAX_BURST as u64 + u64::from(timing::reset(design));
        let mut board = Self {
            chip,
            hit: false,
            button_down: false,
            outputs: 0,
            now: 0,
            bit_time,
            to_send: VecDeque::new(),
            sending: None,
            receiving: None,
            received: Vec::new(),
            patience: u64::from(timing::longest(design)) + longest_burst + 40 * bit_time as u64,
            last_traffic: 0,
        };
        board.run(BOOT_CLOCKS);
        board
    }

    /// Makes the host's UART too fast by this fraction, or too slow if it is negative.
    pub fn detune(&mut self, error: f64) {
        self.bit_time /= 1.0 + error;
    }

    /// Sets the quiet clocks after which a response is overdue. By default any command fits.
    pub fn set_patience(&mut self, clocks: u64) {
        self.patience = clocks;
    }

    /// Presses the reset button, and waits for the board to come back.
    pub fn press_reset(&mut self) {
        self.button_down = true;
        self.run(10);
        self.button_down = false;
        self.run(BOOT_CLOCKS);
    }

    /// The clocks since power-up.
    pub fn now(&self) -> u64 {
        self.now
    }

    /// The level on the `poll` pin.
    pub fn poll(&self) -> bool {
        self.outputs >> 1 & 1 == 1
    }

    /// The LEDs, number 0 lowest.
    pub fn leds(&self) -> u8 {
        (self.outputs >> 2) as u8
    }

    /// The bytes that the board has sent since the last call.
    pub fn take_received(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.received)
    }

    /// Whether a response to the last `send` would have come by now.
    pub fn is_overdue(&self) -> bool {
        self.now - self.last_traffic > self.patience
    }

    /// Simulates `clocks` more clocks.
    pub fn run(&mut self, clocks: u64) {
        for _ in 0..clocks {
            let inputs = [!self.button_down, self.line_to_board(), self.hit].map(u64::from);
            self.outputs = self.chip.clock(pack(INPUTS, inputs));
            self.sample_line(self.outputs & 1 == 1);
            self.now += 1;
        }
    }

    fn line_to_board(&mut self) -> bool {
        let now = self.now as f64;
        // Bytes follow each other without a gap, so the host's timing error is not forgiven.
        let free_since = match self.sending {
            Some((start, _)) => Some(start + 10.0 * self.bit_time).filter(|&end| end <= now),
            None => Some(now),
        };
        if let Some(start) = free_since {
            self.sending =
                self.to_send.pop_front().map(|byte| (start, u16::from(byte) << 1 | 0x200));
        }
        self.sending.is_none_or(|(start, bits)| {
            self.last_traffic = self.now;
            bits >> ((now - start) / self.bit_time) as u32 & 1 == 1
        })
    }

    fn sample_line(&mut self, high: bool) {
        let now = self.now as f64;
        match &mut self.receiving {
            None if !high => self.receiving = Some((now, 0, 0)),
            Some((start, bits, count))
                if now >= *start + (f64::from(*count) + 0.5) * self.bit_time =>
            {
                *bits |= u16::from(high) << *count;
                *count += 1;
                self.last_traffic = self.now;
                if *count == 10 {
                    self.received.extend(high.then_some((*bits >> 1) as u8));
                    self.receiving = None;
                }
            }
            _ => {}
        }
    }
}

impl Transport for SimulatedBoard {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.to_send.extend(bytes);
        self.last_traffic = self.now;
        Ok(())
    }

    fn receive(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.received.is_empty() && !self.is_overdue() {
            self.run(8);
        }
        let count = self.received.len().min(buffer.len());
        buffer[..count].copy_from_slice(self.received.drain(..count).as_slice());
        Ok(count)
    }
}
