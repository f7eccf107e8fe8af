//! Parsing configurations, and fitting them to a core.

use proptest::{collection::btree_set, prelude::*, sample::select, test_runner::RngSeed};
use sbfa_model::{Config, ConfigError, CoreKind, PRESETS, Periods, Rate, Rule, Thrift};

fn on(periods: &str) -> Config {
    Config::new(periods.parse().unwrap())
}

#[test]
fn periods_parse_and_print_back() {
    for (text, expected) in [
        ("12, 3,6", &[12, 3, 6][..]),
        ("0..4", &[0, 1, 2, 3, 4]),
        ("0..35:10", &[0, 10, 20, 30]),
        ("1..2,65535", &[1, 2, 65535]),
    ] {
        let periods: Periods = text.parse().unwrap();
        assert_eq!(&periods[..], expected);
        assert_eq!(periods.to_string().parse(), Ok(periods));
    }
}

#[test]
fn ranges_and_rules_print_as_they_are_typed() {
    for text in ["1,2,3", "1..4", "0..90:10"] {
        assert_eq!(text.parse::<Periods>().unwrap().to_string(), text);
    }
    for rule in Rule::ALL {
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
}

#[test]
fn bad_periods_are_named() {
    use ConfigError::*;
    for (text, expected) in [
        ("", EmptyPeriod),
        ("3,,6", EmptyPeriod),
        ("3..", EmptyPeriod),
        ("3,-6", NotAPeriod("-6".into())),
        ("2.5", NotAPeriod("2.5".into())),
        ("0..65536", PeriodTooLarge("65536".into())),
        ("9..3", EmptyRange("9..3".into())),
        ("3..9:0", EmptyRange("3..9:0".into())),
        ("1..5,4", RepeatedPeriod(4)),
        ("0", NoActingPeriod),
    ] {
        assert_eq!(text.parse::<Periods>(), Err(expected), "{text:?}");
    }
}

#[test]
fn rates_are_decimals_or_fractions_from_zero_to_one() {
    for (text, expected) in [("0", 0.0), ("1", 1.0), ("0.125", 0.125), ("1 / 8", 0.125)] {
        assert_eq!(text.parse().map(Rate::get), Ok(expected));
    }
    for text in ["", "-0.1", "1.01", "9/8", "1/0", "0/0", "nan", "half"] {
        assert_eq!(text.parse::<Rate>(), Err(ConfigError::NotARate(text.into())));
    }
}

#[test]
fn an_unknown_name_comes_with_the_choices() {
    let message = "pcr".parse::<Rule>().unwrap_err().to_string();
    assert!(Rule::ALL.iter().all(|rule| message.contains(rule.name())), "{message}");
    let message = Config::preset("tiny").unwrap_err().to_string();
    assert!(PRESETS.iter().all(|name| message.contains(name)), "{message}");
}

#[test]
fn counters_are_just_wide_enough_by_default() {
    let bits =
        ["1", "255", "256", "65535"].map(|period| on(period).design().unwrap().period_bits());
    assert_eq!(bits, [1, 8, 9, 16]);
}

#[test]
fn what_hardware_cannot_hold_is_refused() {
    use ConfigError::*;
    let rate = Rate::new(1e-6).unwrap();
    let with_bits = |bits| Config { period_bits: Some(bits), ..on("256") };
    for (config, expected) in [
        (Config { core: Some(CoreKind::Parallel), ..on("0..64") }, TooManyOscillators(65)),
        (with_bits(0), PeriodBits(0)),
        (with_bits(17), PeriodBits(17)),
        (with_bits(8), CountersTooNarrow { period: 256, bits: 8, needed: 9 }),
        (
            Config { weight_bits: Some(12), ..on("0..99") },
            WeightBits { kind: CoreKind::Sieve, bits: 12 },
        ),
        (Config { beta: rate, ..on("3") }, RateTooSmall { name: "beta", rate }),
    ] {
        assert_eq!(config.design(), Err(expected));
    }
}

#[test]
fn the_core_and_its_weights_suit_the_number_of_periods() {
    use CoreKind::*;
    for (periods, expected) in [
        ("0..63", (Parallel, 16)),
        ("0..64", (Sieve, 16)),
        ("1..6656", (Sieve, 16)),
        ("0..6656", (Sieve, 8)),
        ("1..13312", (Sieve, 8)),
    ] {
        let shape = on(periods).design().unwrap().shape();
        assert_eq!((shape.kind, shape.weight_bits), expected, "{periods}");
    }
}

#[test]
fn the_nearest_periods_fit_when_rounding_down_adds_one() {
    // Twice as many multiples as a sieve holds, from an odd one.
    let config = Config { core: Some(CoreKind::Sieve), ..on("1,2,26624") };
    let Err(ConfigError::UnevenPeriods(nearest)) = config.design() else { panic!("not refused") };
    Config { periods: nearest, ..config }.design().unwrap();
}

#[test]
fn every_preset_has_an_example_of_its_shape() {
    for name in PRESETS {
        let shape = Config::preset(name).unwrap().design().unwrap().shape();
        assert_eq!(shape.example().unwrap().shape(), shape, "{name}");
    }
    let toy = Config::preset("toy").unwrap().design().unwrap().shape().example().unwrap();
    assert_eq!(toy.periods()[..], [9, 20, 31, 41, 52, 63]);
}

#[test]
fn only_a_tracker_tracks_and_it_holds_the_nearest_periods() {
    use ConfigError::*;
    let tracking = |periods| Config { rule: Rule::Track, ..on(periods) };
    for (refused, nearest) in
        [("0..9", "1..9"), ("2,1", "1,2"), ("2..200:2", "1..200"), ("1..1025", "1..1024")]
    {
        assert_eq!(tracking(refused).design(), Err(TrackerPeriods(nearest.parse().unwrap())));
        assert_eq!(tracking(nearest).design().unwrap().kind(), CoreKind::Tracker);
    }
    for (kind, rule) in CoreKind::ALL.into_iter().flat_map(|kind| Rule::ALL.map(|it| (kind, it))) {
        let design = Config { core: Some(kind), rule, ..on("1..9") }.design();
        assert_eq!(design.is_ok(), kind.rules().contains(&rule), "{kind}, {rule}");
    }
}

#[test]
fn every_price_register_stands_for_a_price_and_no_other_does() {
    for price in 0..=Thrift::CHEAPEST {
        assert_eq!(Thrift::from_words([price, 2, 9]).unwrap().words(), [price, 2, 9]);
    }
    for words in [[Thrift::CHEAPEST + 1, 1, 1], [0, 0, 1], [0, 2, 1]] {
        assert!(Thrift::from_words(words).is_err(), "{words:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_sieve_holds_the_nearest_periods_and_they_span_those_refused(
        periods in btree_set(prop_oneof![0..30_u16, any::<u16>(), Just(u16::MAX)], 3..8),
        weight_bits in select(&[None, Some(8), Some(16)][..]),
    ) {
        let periods = Periods::new(periods).unwrap();
        let config = Config { core: Some(CoreKind::Sieve), weight_bits, ..Config::new(periods) };
        prop_assume!(config.periods.stride().is_none());
        let Err(ConfigError::UnevenPeriods(nearest)) = config.design() else {
            panic!("{} is not refused as uneven", config.periods)
        };
        let design = Config { periods: nearest.clone(), ..config.clone() }.design().unwrap();
        prop_assert!(nearest[0] <= config.periods[0]);
        prop_assert!(config.periods.longest() - nearest.longest() < design.shape().stride);
    }
}

#[test]
fn a_shape_keeps_choices_that_are_not_the_defaults() {
    let wide = Config { period_bits: Some(12), ..on("2..8:2") };
    for config in [wide, Config { core: Some(CoreKind::Sieve), ..on("2..8:2") }] {
        let shape = config.design().unwrap().shape();
        assert_eq!(shape.config(config.periods).design().unwrap().shape(), shape);
    }
}

#[test]
fn presets_have_their_criteria_and_room_for_new_periods() {
    let preset = |name| Config::preset(name).unwrap();
    let criteria = ["toy", "naive-113", "naive-1193", "naive-11939"].map(|it| preset(it).criterion);
    assert_eq!(criteria, [24, 113, 1193, 11_939].map(Some));
    for name in ["parallel-32", "parallel-64"] {
        assert_eq!(preset(name).design().unwrap().shape().period_bits, 8);
    }
}
