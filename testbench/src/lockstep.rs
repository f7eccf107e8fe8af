//! Compares a simulator with the cycle-accurate model, on every port and every clock.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};
use sbfa_model::{Design, Inputs};

use crate::stimulus::{Move, play};
use crate::{OUTPUTS, Simulator, Traced, output_values};

/// The first difference between a simulator and the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("on clock {clock}, {signal} is {actual} and the model says {expected}")]
pub struct Mismatch {
    /// Counted from 0, the clock of the first reset. Each is 10 ns in a trace.
    pub clock: u64,
    /// The port.
    pub signal: &'static str,
    /// The simulator's value.
    pub actual: u64,
    /// The model's value.
    pub expected: u64,
}

/// Resets `simulator`, plays `script`, and returns the number of clocks compared.
pub fn compare(
    design: &Design,
    script: &[Move],
    simulator: &mut impl Simulator,
) -> Result<u64, Mismatch> {
    simulator.clock(Inputs { reset: true, ..Inputs::default() });
    let mut clock = 0;
    play(design, script, |inputs, predicted| {
        clock += 1;
        let values =
            output_values(simulator.clock(inputs)).into_iter().zip(output_values(predicted));
        match OUTPUTS.iter().zip(values).find(|(_, (actual, expected))| actual != expected) {
            Some((&(signal, _), (actual, expected))) => {
                Err(Mismatch { clock, signal, actual, expected })
            }
            None => Ok(()),
        }
    })?;
    Ok(clock)
}

/// A mismatch, shrunk to the smallest case that shows it.
#[derive(Debug, thiserror::Error)]
#[error("{mismatch}\ntrace: {}\ndesign: {design}\nscript: {script:#?}", .trace.display())]
pub struct Failure {
    /// What differs.
    pub mismatch: Mismatch,
    /// The core.
    pub design: Design,
    /// What the host did.
    pub script: Vec<Move>,
    /// A VCD of the simulator up to the mismatch.
    pub trace: PathBuf,
}

/// Compares `count` cases from a fixed seed, and returns the number of clocks compared. A failure
/// leaves a VCD at `trace`.
///
/// # Panics
/// If the strategy gives no cases, or the trace cannot be written.
pub fn search<S: Simulator>(
    count: u32,
    cases: impl Strategy<Value = (Design, Vec<Move>)>,
    simulator: impl Fn(&Design) -> S,
    trace: &Path,
) -> Result<u64, Box<Failure>> {
    let config = Config {
        cases: count,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 4000,
        max_shrink_time: 60_000,
        ..Config::default()
    };
    let clocks = Cell::new(0);
    let outcome = TestRunner::new(config).run(&cases, |(design, script)| {
        let compared = compare(&design, &script, &mut simulator(&design));
        clocks
            .set(clocks.get() + compared.map_err(|error| TestCaseError::fail(error.to_string()))?);
        Ok(())
    });
    match outcome {
        Ok(()) => Ok(clocks.get()),
        Err(TestError::Abort(reason)) => panic!("{reason}"),
        Err(TestError::Fail(reason, (design, mut script))) => {
            // proptest drops moves only before it simplifies them, which makes more of them idle.
            for index in (0..script.len()).rev() {
                let dropped = script.remove(index);
                if compare(&design, &script, &mut simulator(&design)).is_ok() {
                    script.insert(index, dropped);
                }
            }
            let mut traced = Traced::new(simulator(&design), &design, trace).expect("a trace file");
            let mismatch = compare(&design, &script, &mut traced).expect_err(reason.message());
            traced.finish().expect("a trace file");
            Err(Box::new(Failure { mismatch, design, script, trace: trace.into() }))
        }
    }
}
