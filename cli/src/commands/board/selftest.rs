//! `sbfa board selftest`.

use std::fs;
use std::num::NonZeroU16;

use anyhow::{Context, Result, ensure};
use sbfa_lab::{Session, Task};
use sbfa_model::registers::Register;
use sbfa_model::{Automaton, Design, Device, Driver, Snapshot};
use sbfa_synth::cache_path;

use super::Connection;
use crate::{output, port_args::PortArgs, state_file::Destination};

/// For each rule. A wrong bit anywhere changes the state for good, so few are needed.
const TRIALS: usize = 5;

pub fn execute(line: &PortArgs) -> Result<()> {
    let mut board = Connection::open(line)?;
    board.in_control(|board| {
        let learned = board.save()?;
        // The test overwrites the state, so an interruption must not take the only copy with it.
        let copy = cache_path("selftest", learned.to_bytes())?;
        Destination::new(&copy)?.save(&learned)?;
        output::note(format_args!(
            "if this is cut short, run: sbfa board restore {}",
            copy.display()
        ));
        let verdict = compare_with_model(&mut board.driver, &board.design);
        let restored = put_back(board, &learned).context("the board's state was not put back");
        let restored = restored.and_then(|()| Ok(fs::remove_file(&copy)?));
        match (verdict, restored) {
            (Err(first), Err(second)) => Err(second.context(first)),
            (verdict, restored) => verdict.and(restored),
        }
    })?;
    output::print(|out| {
        writeln!(out, "passed: {TRIALS} trials of each rule equal the model's, bit for bit")
    })
}

fn put_back(board: &mut Connection, learned: &Snapshot) -> Result<()> {
    board.driver.restore(learned)?;
    ensure!(board.save()? == *learned, "it reads back differently");
    Ok(())
}

fn compare_with_model(board: &mut Driver<impl Device>, design: &Design) -> Result<()> {
    let criterion = NonZeroU16::new(design.periods().longest() / 2).unwrap_or(NonZeroU16::MIN);
    let mut model = Driver::model(design);
    let mut sessions = [(); 2].map(|()| Session::new(Task::Decaying, criterion));
    board.begin(design.seed())?;
    for &rule in design.rules() {
        if design.rules().len() > 1 {
            board.write(Register::Rule, &[rule as u16])?;
            model.write(Register::Rule, &[rule as u16])?;
        }
        for trial in 1..=TRIALS {
            let (found, expected) = (sessions[0].trial(board)?, sessions[1].trial(&mut model)?);
            ensure!(
                found == expected,
                "the board differs from the model on trial {trial} of {rule}: {found:?}, not \
                 {expected:?}"
            );
        }
        ensure!(
            board.save()? == model.save()?,
            "the board differs from the model in its state after {rule}"
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use sbfa_model::{Command, Config, Error, Model, Opcode, Reply};

    use super::*;

    /// A core with a bit of its rewards stuck at 1.
    struct Faulty(Model);

    impl Device for Faulty {
        fn reset(&mut self) -> Result<(), Error> {
            self.0.reset()
        }

        fn execute(&mut self, mut command: Command) -> Result<Reply, Error> {
            if command.opcode == Opcode::Hit as u8 && command.data < 0x8000 {
                command.data |= 0x0100;
            }
            self.0.execute(command)
        }

        fn clocks(&self) -> Option<u64> {
            None
        }
    }

    #[test]
    fn a_sound_core_passes_and_a_stuck_bit_does_not() {
        let design = Config::preset("toy").unwrap().design().unwrap();
        compare_with_model(&mut Driver::model(&design), &design).unwrap();
        let mut faulty = Driver::new(Faulty(Model::new(&design)), &design);
        let error = compare_with_model(&mut faulty, &design).unwrap_err();
        assert!(error.to_string().contains("differs from the model"), "{error}");
    }
}
