//! The signals inside a core that are worth a place in a trace.

use rust_hdl::prelude::*;

use crate::Core;

/// A signal inside a core, and its value now.
#[derive(Clone, Copy, Debug)]
pub struct Watched {
    /// The part of the core that it is shown under.
    pub group: &'static str,
    /// Its name there.
    pub name: &'static str,
    /// The oscillator that it belongs to, if any.
    pub oscillator: Option<usize>,
    /// Its path in Rust from the [`Core`], with `i` for the oscillator.
    pub source: &'static str,
    pub width: usize,
    pub value: u64,
}

impl Watched {
    /// An oscillator's weight, from a simulator that is not made of the modules.
    pub fn weight(oscillator: usize, value: u16) -> Self {
        let (oscillator, value) = (Some(oscillator), value.into());
        Self { group: "bank", name: "weight", oscillator, source: "", width: 16, value }
    }

    pub fn is_weight(&self) -> bool {
        self.name == "weight"
    }

    /// Its hierarchical name in the Verilog, below the top module.
    pub fn path(&self) -> String {
        let index = format!("_{}", self.oscillator.unwrap_or(0));
        let path = self.source.replace(char::is_whitespace, "");
        path.trim_end_matches(".q").replace("[i]", &index).replace("[0]", "_0")
    }
}

/// A signal's value as a width and a number.
trait Sample {
    fn sample(self) -> (usize, u64);
}

impl Sample for Bit {
    fn sample(self) -> (usize, u64) {
        (1, self.into())
    }
}

impl<const N: usize> Sample for Bits<N> {
    fn sample(self) -> (usize, u64) {
        (N, self.to_u64())
    }
}

impl Core {
    /// The signals to trace, always in the same order.
    pub fn watch(&self) -> Vec<Watched> {
        let mut all = Vec::new();
        macro_rules! watch {
            ($group:literal, $name:literal, $oscillator:expr, $($path:tt)+) => {
                let (width, value) = self.$($path)+.val().sample();
                let (oscillator, source) = ($oscillator, stringify!($($path)+));
                all.push(Watched { group: $group, name: $name, oscillator, source, width, value });
            };
        }
        for body in &self.parallel {
            watch!("bank", "step", None, parallel[0].bank.step);
            watch!("bank", "restart", None, parallel[0].bank.restart);
            watch!("bank", "shifting", None, parallel[0].bank.shift_weights.q);
            for i in 0..body.bank.oscillator.len() {
                watch!("bank", "active", Some(i), parallel[0].bank.active[i].q);
            }
            for i in 0..body.bank.oscillator.len() {
                watch!("bank", "weight", Some(i), parallel[0].bank.oscillator[i].weight);
            }
            watch!("executive", "stepped", None, parallel[0].executive.stepped);
            watch!("executive", "probability", None, parallel[0].bank.sum);
            watch!("executive", "draw", None, parallel[0].executive.draw);
            watch!("executive", "stopped", None, parallel[0].executive.stopped);
            watch!("executive", "acted", None, parallel[0].executive.acted);
            watch!("update", "feedback", None, parallel[0].updater.feedback);
            watch!("update", "hit", None, parallel[0].updater.hit);
            watch!("update", "active_factor", None, parallel[0].updater.coefficients.g.earlier);
            watch!("update", "inactive_factor", None, parallel[0].updater.coefficients.g.quotient);
            watch!("update", "storing", None, parallel[0].updater.storing);
            watch!("update", "new_weight", None, parallel[0].updater.new_weight);
            watch!("update", "remainder", None, parallel[0].updater.remainder);
        }
        for _ in &self.sieve {
            watch!("bank", "step", None, shell.timeline.step);
            watch!("bank", "restart", None, sieve[0].walk.restart);
            watch!("bank", "present", None, sieve[0].walk.present);
            watch!("bank", "index", None, sieve[0].walk.index);
            watch!("bank", "total", None, sieve[0].control.total);
            watch!("bank", "shifting", None, sieve[0].control.shifting);
            watch!("executive", "stepped", None, sieve[0].executive.stepped);
            watch!("executive", "probability", None, sieve[0].executive.probability);
            watch!("executive", "draw", None, sieve[0].executive.draw);
            watch!("executive", "stopped", None, sieve[0].executive.stopped);
            watch!("executive", "acted", None, sieve[0].executive.acted);
            watch!("update", "feedback", None, sieve[0].control.feedback);
            watch!("update", "hit", None, sieve[0].ratio.hit);
            watch!("update", "quotient", None, sieve[0].divider.quotient);
            watch!("update", "power", None, sieve[0].ratio.power);
            watch!("update", "storing", None, sieve[0].weights.write);
            watch!("update", "stored_index", None, sieve[0].weights.write_index);
            watch!("update", "new_weight", None, sieve[0].weights.write_data);
        }
        for _ in &self.tracker {
            watch!("bank", "step", None, shell.timeline.step);
            watch!("bank", "frame", None, tracker[0].control.frame);
            watch!("bank", "index", None, tracker[0].bank.index);
            watch!("bank", "votes", None, tracker[0].voter.votes);
            watch!("executive", "stepped", None, tracker[0].control.stepped);
            watch!("executive", "gap", None, tracker[0].gap.value);
            watch!("executive", "waiting", None, tracker[0].tally.waiting);
            watch!("executive", "stopped", None, tracker[0].control.stopped);
            watch!("executive", "acted", None, tracker[0].control.acted);
            watch!("update", "feedback", None, tracker[0].control.feedback);
            watch!("update", "hit", None, tracker[0].control.hit);
            watch!("update", "found", None, tracker[0].locator.found);
            watch!("update", "mean", None, tracker[0].habits.mean);
            watch!("update", "calm", None, tracker[0].habits.calm);
            watch!("update", "storing", None, tracker[0].bank.storing.q);
            watch!("update", "stored_index", None, tracker[0].bank.stored_index.q);
            watch!("update", "new_weight", None, tracker[0].bank.new_weight.q);
        }
        all
    }
}
