//! Random configurations and feedback, and both software engines.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use sbfa_model::{
    Automaton, Config, Driver, Feedback, HORIZON, Periods, Rate, Reference, Rule, Stop,
};

/// The same cases on every run.
pub fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// A number from 0 to 1, and often one of those two.
fn unit() -> impl Strategy<Value = f64> {
    let steps = prop_oneof![Just(0), Just(32768), 1..64, 0..=32768];
    steps.prop_map(|steps| f64::from(steps) / 32768.0)
}

pub fn configs() -> impl Strategy<Value = Config> {
    let periods = prop::collection::btree_set(0..80_u16, 1..=64)
        .prop_filter_map("no period acts", |periods| Periods::new(periods).ok());
    let rate = || unit().prop_map(|rate| Rate::new(rate).unwrap());
    (periods, select(&Rule::PAPER), rate(), rate(), any::<u32>()).prop_map(
        |(periods, rule, alpha, beta, seed)| Config {
            rule,
            alpha,
            beta,
            seed,
            ..Config::new(periods)
        },
    )
}

pub fn feedbacks() -> impl Strategy<Value = Vec<Feedback>> {
    prop::collection::vec(prop_oneof![Just(Feedback::Miss), unit().prop_map(Feedback::hit)], 1..30)
}

/// The reference, then the bit-exact model.
pub fn engines(config: &Config) -> [Box<dyn Automaton>; 2] {
    [Box::new(Reference::new(config)), Box::new(Driver::model(&config.design().unwrap()))]
}

/// Advances by `limit` at a time. Returns the steps to the next action, or `None` if the horizon
/// comes first.
pub fn next_action(automaton: &mut dyn Automaton, limit: u16) -> Option<u16> {
    let mut steps = 0_u16;
    loop {
        let advance = automaton.advance(limit).unwrap();
        assert!((1..=limit).contains(&advance.steps));
        steps = steps.checked_add(advance.steps).expect("it ran past the horizon");
        match advance.stop {
            Stop::Acted => return Some(steps),
            Stop::Horizon => return None,
            Stop::Limit => assert!(advance.steps == limit && steps < HORIZON),
        }
    }
}
