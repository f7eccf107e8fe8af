//! Each block alone, against plain arithmetic and the latency that its documentation promises.

/// Simulates one clock, and gives what `sample` sees before the rising edge.
macro_rules! clock {
    ($block:expr) => {
        clock!($block, |_| ())
    };
    ($block:expr, $sample:expr) => {
        sbfa_hdl::clock_once(&mut $block, |block| &mut block.clock, $sample)
    };
}

mod arithmetic;
mod lfsr;
mod link;
mod parallel;
mod sequencing;
mod shell;
mod sieve;
mod tracker;
mod update;

use proptest::{prelude::*, test_runner::RngSeed};
use rust_hdl::prelude::{Bits, Block, bits, simulate};
use sbfa_model::{Config, Design};

/// The same cases on every run.
fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// A number of `width` bits, and often an extreme, where carries run furthest.
fn unsigned(width: u32) -> impl Strategy<Value = u64> + Clone {
    let max = u64::MAX >> (64 - width);
    prop_oneof![1 => Just(0), 1 => Just(max), 4 => 0..=max]
}

/// The lowest `N` bits of `value`.
fn low<const N: usize>(value: impl Into<u64>) -> Bits<N> {
    bits(value.into() & (u64::MAX >> (64 - N)))
}

/// Lets a combinational block's outputs follow its inputs.
fn settle(block: &mut impl Block) {
    assert!(simulate(block, 50), "the block does not settle");
}

/// What went in `delay` clocks before `now`, if anything did.
fn before<T>(inputs: &[T], now: usize, delay: u32) -> Option<&T> {
    inputs.get(now.checked_sub(delay as usize)?)
}

fn design(periods: &str) -> Design {
    Config::new(periods.parse().unwrap()).design().unwrap()
}
