//! The board's top and the real driver, over a line that damages what it carries.

use std::io;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use sbfa_boards::BuildOptions;
use sbfa_boards::host::{Link, Transport};
use sbfa_model::registers::{Register, Table};
use sbfa_model::{Command, Config, Design, Device, Fraction, Model, Status};
use sbfa_testbench::SimulatedBoard;

/// Damages about one attempt in three, on its way out or back, until its faults are used up.
struct NoisyLine {
    board: SimulatedBoard,
    random: Xoshiro256PlusPlus,
    faults_left: u32,
    /// Keeps the line from failing so often in a row that the driver rightly gives up.
    streak: u32,
    response: Vec<u8>,
}

impl NoisyLine {
    fn damage(&mut self, bytes: &mut Vec<u8>) {
        let place = self.random.random_range(0..bytes.len());
        match self.random.random_range(0..6) {
            0 => bytes[place] ^= 1 << self.random.random_range(0..8),
            1 => bytes[place] ^= self.random.random_range(1..=255),
            2 => drop(bytes.remove(place)),
            3 => bytes.insert(place, self.random.random::<u8>() * self.random.random_range(0..2)),
            4 => bytes.truncate(place),
            _ => bytes.clear(),
        }
    }
}

impl Transport for NoisyLine {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        let faulty = self.faults_left > 0 && self.streak < 6 && self.random.random_ratio(1, 3);
        let outbound = self.random.random::<bool>();
        self.streak = if faulty { self.streak + 1 } else { 0 };
        let mut request = bytes.to_vec();
        if faulty && outbound {
            self.damage(&mut request);
            self.faults_left -= 1;
        }
        self.board.send(&request)?;
        let mut response = Vec::new();
        while !response.ends_with(&[0]) && !self.board.is_overdue() {
            self.board.run(16);
            response.extend(self.board.take_received());
        }
        if faulty && !outbound && !response.is_empty() {
            self.damage(&mut response);
            self.faults_left -= 1;
        }
        self.response = response;
        Ok(())
    }

    fn receive(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let response = std::mem::take(&mut self.response);
        buffer[..response.len()].copy_from_slice(&response);
        Ok(response.len())
    }
}

fn registers(device: &mut impl Device, design: &Design) -> Vec<Vec<u16>> {
    let table = Table::new(design);
    let readable = table.rows().iter().filter(|row| row.readable);
    readable
        .map(|row| {
            let mut values = vec![0; row.count.into()];
            device.read_all(row.register.address(), &mut values).unwrap();
            values
        })
        .collect()
}

/// Learns through `faults` faults. Every reply, the counters and the final state must be those of
/// the model, which has no line: a command that is lost or applied twice would change them.
fn survives(faults: u32, baud_error: f64, seed: u64) {
    let design = Config::preset("toy").unwrap().design().unwrap();
    let mut board = SimulatedBoard::from_verilog(&design, &BuildOptions::default()).unwrap();
    board.detune(baud_error);
    board.set_patience(1500);
    let random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let line = NoisyLine { board, random, faults_left: faults, streak: 0, response: Vec::new() };
    let (mut link, mut model) = (Link::open_for(line, &design).unwrap(), Model::new(&design));

    let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
    let (mut steps, mut actions, mut hits) = (0, 0, 0);
    while link.transport().faults_left > 0 {
        let command = match (model.feedback_owed(), random.random_range(0..10)) {
            (_, 0) => Command::read(random.random_range(0x8000..0x8008)),
            (true, 1..5) => Command::hit(Fraction::from_bits(random.random_range(0..=0x8000))),
            (true, _) => Command::miss(),
            (false, 1) => {
                let weights: Vec<_> = (0..6).map(|_| random.random_range(1..0x2000)).collect();
                link.write_all(Register::Weight.address(), &weights).unwrap();
                model.write_all(Register::Weight.address(), &weights).unwrap();
                assert_eq!(registers(&mut link, &design), registers(&mut model, &design));
                Command::miss()
            }
            (false, _) => Command::advance(random.random_range(1..300)),
        };
        let reply = link.execute(command).unwrap();
        assert_eq!(reply, model.execute(command).unwrap(), "{command:?}");
        if matches!(reply.status, Status::Acted | Status::Limit) {
            steps += u32::from(reply.data);
        }
        actions += u32::from(reply.status == Status::Acted);
        hits += u32::from(command.opcode == Command::hit(Fraction::ONE).opcode);
    }
    assert_eq!(registers(&mut link, &design), registers(&mut model, &design));
    let counted = link.counters().unwrap();
    assert_eq!([counted.steps, counted.actions, counted.hits], [steps, actions, hits]);
    assert!(u32::from(counted.rejected) > faults / 8, "{counted:?}");
    println!("{faults} faults at {baud_error:+} of the baud rate: {counted:?}");
}

/// `SBFA_LINE_FAULTS` sets the number at each of the three baud rates.
#[test]
#[ignore = "needs Verilator"]
fn no_command_is_lost_or_applied_twice() {
    let faults = std::env::var("SBFA_LINE_FAULTS").map_or(200, |text| text.parse().unwrap());
    for (seed, baud_error) in [(1, 0.0), (2, 0.02), (3, -0.02)] {
        survives(faults, baud_error, seed);
    }
}
