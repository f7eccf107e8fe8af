//! What a tracker promises whatever its source does: its limits, and a state that is all in its
//! registers.

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use sbfa_model::registers::Register;
use sbfa_model::{
    Automaton, Config, Driver, Feedback, HORIZON, Model, Periods, Reference, Rule, Snapshot, Stop,
    Thrift,
};

/// From `sbfa run --rule track --periods 1..40 --price 1/64 --min-sleep 2 --max-sleep 500
/// --criterion 24 --trials 50 --save`.
const VERSION_1: &[u8] = include_bytes!("data/version-1-tracker.sbfa");

fn config(oscillators: u16, words: [u16; 3]) -> Config {
    let thrift = Thrift::from_words(words).unwrap();
    Config { rule: Rule::Track, thrift, ..Config::new(Periods::new(1..=oscillators).unwrap()) }
}

fn configs() -> impl Strategy<Value = Config> {
    let oscillators = prop_oneof![1..100_u16, Just(1024)];
    let price = prop_oneof![Just(128), 0..=Thrift::CHEAPEST];
    let min_sleep = prop_oneof![3 => Just(1), 3 => 1..50_u16, 1 => 30_000..=u16::MAX];
    let leeway = prop_oneof![Just(0), 0..100_u16, Just(u16::MAX)];
    (oscillators, price, min_sleep, leeway).prop_map(|(oscillators, price, least, leeway)| {
        config(oscillators, [price, least, least.saturating_add(leeway)])
    })
}

/// The ticks of events: stretches with a period and some jitter, around a silence that outlasts
/// the horizon.
fn sources() -> impl Strategy<Value = Vec<u64>> {
    let stretch = (1..150_u64, 0..4_u64).prop_flat_map(|(gap, more)| vec(gap..=gap + more, 5..30));
    (stretch.clone(), 65_000..70_000_u64, stretch).prop_map(|(before, silence, after)| {
        let mut tick = 0;
        let gaps = before.into_iter().chain([silence]).chain(after);
        Vec::from_iter(gaps.map(|gap| {
            tick += gap;
            tick
        }))
    })
}

/// Polls until every event is collected, and returns the tick of each action. The advances take
/// their `limits` in turn, and each is followed by its feedback and then by `after`.
fn poll<A: Automaton>(
    automaton: &mut A,
    mut events: &[u64],
    with_ages: bool,
    limits: &[u16],
    mut after: impl FnMut(&mut A),
) -> Vec<u64> {
    let (mut now, mut actions) = (0, Vec::new());
    for &limit in limits.iter().cycle() {
        let advance = automaton.advance(limit).unwrap();
        now += u64::from(advance.steps);
        if advance.stop == Stop::Acted {
            let found = events.split_off(..events.partition_point(|&tick| tick <= now)).unwrap();
            let feedback = match found.last() {
                Some(newest) if with_ages => Feedback::aged_hit(1.0, now - newest),
                Some(_) => Feedback::hit(1.0),
                None => Feedback::Miss,
            };
            automaton.feedback(feedback).unwrap();
            actions.push(now);
        }
        after(automaton);
        if events.is_empty() {
            break;
        }
    }
    actions
}

fn model(config: &Config) -> Driver<Model> {
    Driver::model(&config.design().unwrap())
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn no_sleep_is_outside_the_limits(config in configs(), events in sources(), ages: bool) {
        let limits = u64::from(config.thrift.min_sleep())..=config.thrift.max_sleep().into();
        for actions in [
            poll(&mut model(&config), &events, ages, &[HORIZON], |_| ()),
            poll(&mut Reference::new(&config), &events, ages, &[HORIZON], |_| ()),
        ] {
            for (before, action) in [0].iter().chain(&actions).zip(&actions) {
                prop_assert!(limits.contains(&(action - before)), "{before}, then {action}");
            }
        }
    }

    #[test]
    fn splitting_advances_changes_nothing(
        config in configs(),
        events in sources(),
        ages: bool,
        limits in vec(prop_oneof![Just(1), 1..40_u16, 1..=HORIZON], 1..5),
    ) {
        let [whole, split] = [&[HORIZON][..], &limits].map(|limits| {
            let (mut model, mut float) = (model(&config), Reference::new(&config));
            (
                (poll(&mut model, &events, ages, limits, |_| ()), model.save().unwrap()),
                (poll(&mut float, &events, ages, limits, |_| ()), float.weights().unwrap()),
            )
        });
        prop_assert!(whole == split);
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_fresh_core_after_every_stop_equals_an_unbroken_run(
        config in configs(),
        events in sources(),
        ages: bool,
        limit in 1..20_u16,
    ) {
        // With the default settings, so that these too must come from the file.
        let blank = Driver::model(&config.design().unwrap().shape().example().unwrap());
        let (mut unbroken, mut moved) = (model(&config), model(&config));
        let expected = poll(&mut unbroken, &events, ages, &[HORIZON], |_| ());
        let actions = poll(&mut moved, &events, ages, &[limit, HORIZON], |core| {
            let file = core.save().unwrap().to_bytes();
            *core = blank.clone();
            core.restore(&Snapshot::from_bytes(&file).unwrap()).unwrap();
        });
        prop_assert!(actions == expected);
        prop_assert!(moved.save().unwrap() == unbroken.save().unwrap());
    }
}

#[test]
fn a_file_of_version_1_opens_whole() {
    let (snapshot, saved) = (Snapshot::from_bytes(VERSION_1).unwrap(), config(40, [96, 2, 500]));
    assert_eq!(snapshot.config().unwrap().design(), saved.design());
    assert_eq!(snapshot.values(Register::Experience), [51]);

    let mut automaton = model(&config(40, Thrift::default().words()));
    automaton.restore(&snapshot).unwrap();
    assert_eq!(automaton.save().unwrap().to_bytes(), VERSION_1);
    let weights = automaton.weights().unwrap();
    assert!(weights[23] > 2.0 * weights[22].max(weights[24]), "period 24 was learned");
    assert!(model(&config(41, [96, 2, 500])).restore(&snapshot).is_err());
}
