//! The paper's claim about the cost of an update, measured against LinUCB.

mod learner;
mod linucb;
mod series;

use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use sbfa_model::HORIZON;

use learner::{Learner, Update};
pub use linucb::{Inversion, LinUcb};
pub use series::{Point, Series};

/// The fastest of these counts, since other work on the machine can only add time.
const ROUNDS: usize = 5;

/// About what the naive regime gives: one hit in a trial of six actions.
const HIT_CHANCE: f64 = 1.0 / 6.0;

/// Times an update of UR-MS, PCR-MS, LinUCB with matrix inversion and LinUCB with the rank-one
/// update, in that order, on this thread. It takes about 3 s, or under 1 s if `quick`.
pub fn measure(quick: bool) -> Vec<Series> {
    let round = Duration::from_millis(if quick { 1 } else { 10 });
    let actions = actions();
    let series = Learner::ALL.map(|learner| {
        let points = learner.sizes(quick).map(|size| Point {
            size: size.into(),
            seconds_per_update: seconds_per_update(learner.start(size), &actions, round),
            multiplications: learner.multiplications(size),
        });
        Series { name: learner.name(), points: points.collect() }
    });
    series.into()
}

/// The steps and rewards that every learner is given, drawn ahead so that drawing is not timed.
fn actions() -> Vec<(u16, f64)> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let action = |_| {
        let reward = if random.random_bool(HIT_CHANCE) { random.random() } else { 0.0 };
        (random.random_range(1..=HORIZON), reward)
    };
    (0..HORIZON).map(action).collect()
}

fn seconds_per_update(mut update: Update, actions: &[(u16, f64)], round: Duration) -> f64 {
    let mut actions = actions.iter().cycle();
    let mut time = |updates: usize| {
        let start = Instant::now();
        actions.by_ref().take(updates).for_each(|&(step, reward)| update(step, reward));
        start.elapsed()
    };
    // Finding how many updates fill a round also warms the caches.
    let mut updates = 1;
    while time(updates) < round / 2 {
        updates *= 2;
    }
    let rounds = (0..ROUNDS).map(|_| time(updates).as_secs_f64());
    rounds.fold(f64::INFINITY, f64::min) / updates as f64
}
