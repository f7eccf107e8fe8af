//! The period that is reported, and the tick that is chosen.

use sbfa_lab::{Rhythm, choose_tick};
use sbfa_model::Config;

use crate::sources::{from_gaps, poisson, repeating, ticks, uniform};

fn rhythm(times: &[f64]) -> Rhythm {
    Rhythm::find(times, "1s".parse().unwrap())
}

#[track_caller]
fn assert_period(times: &[f64], seconds: f64, tolerance: f64) {
    let found = rhythm(times);
    let is_close = found.period.is_some_and(|it| (it.seconds / seconds - 1.0).abs() < tolerance);
    assert!(is_close && found.former_period.is_none(), "not {seconds}: {found:?}");
}

fn on_whole_seconds(times: &[f64]) -> Vec<f64> {
    ticks(times).into_iter().map(|tick| tick as f64).collect()
}

fn count_periods(seeds: u64, log: impl Fn(u64) -> Vec<f64>) -> usize {
    (0..seeds).filter(|&seed| rhythm(&log(seed)).period.is_some()).count()
}

#[test]
fn few_poisson_logs_are_given_a_period() {
    for (mean_gap, events) in [(30.0, 15), (8.0, 15), (30.0, 5), (30.0, 12), (30.0, 60)] {
        let exact = count_periods(100, |seed| poisson(mean_gap, events, seed));
        let rounded = count_periods(100, |seed| on_whole_seconds(&poisson(mean_gap, events, seed)));
        println!("{events} events, mean gap {mean_gap}: {exact} exact, {rounded} rounded");
        assert!(exact.max(rounded) <= 5);
    }
}

#[test]
fn long_logs_with_no_rhythm_are_given_none() {
    let shapes: [fn(f64) -> f64; 4] = [
        |draw| -30.0 * draw.ln(),
        |draw| 60.0 * draw,
        |draw| 10.0 / draw,
        |draw| 30.0 * (draw / (1.0 - draw)).sqrt(),
    ];
    for shape in shapes {
        assert_eq!(count_periods(5, |seed| from_gaps(uniform(seed).take(2000).map(shape))), 0);
    }
    // Neither a coarse clock nor a coarse tick is a rhythm.
    for mean_gap in [1.5, 3.0] {
        assert_eq!(count_periods(5, |seed| on_whole_seconds(&poisson(mean_gap, 2000, seed))), 0);
    }
    for mean_gap in [0.1, 0.3, 1.0] {
        assert_eq!(count_periods(5, |seed| poisson(mean_gap, 2000, seed)), 0);
    }
}

#[test]
fn a_period_is_fractional() {
    for period in [1.0, 4.5, 7.5, 12.25, 20.5, 59.98, 60.02, 333.3] {
        assert_period(&on_whole_seconds(&repeating(&[period], 1001)), period, 1e-4);
    }
    for (scale, events) in [(1.0, 21), (60.0, 101), (1e-3, 101), (86_400.0, 15)] {
        assert_period(&repeating(&[7.0 * scale, 8.0 * scale], events), 7.5 * scale, 1e-9);
    }
}

#[test]
fn jitter_and_losses_leave_the_fundamental() {
    for (seed, jitter) in (0..).zip([0.0, 0.02, 0.1, 0.2]) {
        for lost in [0.0, 0.1, 0.5, 0.7] {
            let beats = (0..1000).zip(uniform(seed)).zip(uniform(seed + 100));
            let kept = beats.filter(|&(_, draw)| draw >= lost);
            let times: Vec<_> =
                kept.map(|((beat, _), late)| 47.3 * (f64::from(beat) + jitter * late)).collect();
            assert_period(&times, 47.3, 0.002);
        }
    }
    assert_period(&repeating(&[&[25.0; 8][..], &[50.0]].concat(), 300), 25.0, 1e-9);
    assert_period(
        &from_gaps([vec![60.0; 100], vec![1e6 + 7.0], vec![60.0; 100]].concat()),
        60.0,
        1e-9,
    );
}

#[test]
fn a_weekly_schedule_is_a_cycle() {
    let days = |gaps: &[f64]| gaps.iter().map(|gap| gap * 86_400.0).collect::<Vec<_>>();
    for gaps in [&[2.0, 2.0, 3.0][..], &[2.0, 5.0], &[1.0, 2.0, 4.0]] {
        let times = repeating(&days(gaps), 100);
        assert_period(&times, 7.0 * 86_400.0, 1e-9);
        assert_eq!(rhythm(&times).cycle.unwrap().events, gaps.len());
    }
    let weekdays = repeating(&days(&[1.0, 1.0, 1.0, 1.0, 3.0]), 100);
    assert_period(&weekdays, 86_400.0, 1e-9);
    assert_eq!(rhythm(&weekdays).cycle.unwrap().seconds, 7.0 * 86_400.0);
}

#[test]
fn two_rates_are_both_listed() {
    let gaps = uniform(1).take(1000).map(|draw| if draw < 0.6 { 1500.0 } else { 400.0 });
    let found = rhythm(&from_gaps(gaps));
    let listed = found.common_gaps.iter().map(|gap| (gap.seconds, (gap.share * 10.0).round()));
    assert_eq!(listed.collect::<Vec<_>>(), [(1500.0, 6.0), (400.0, 4.0)]);
    assert_eq!(found.cycle, None);
}

#[test]
fn two_unrelated_sources_make_no_cycle() {
    let mut times = repeating(&[60.0], 500);
    times.extend(repeating(&[97.0], 300).iter().map(|time| time + 5.5));
    times.sort_by(f64::total_cmp);
    assert_eq!(rhythm(&times).cycle, None);
}

#[test]
fn after_a_change_the_new_period_is_reported() {
    for (old, new) in [(113.0, 71.0), (71.0, 113.0), (120.0, 60.0)] {
        for before in [100, 200, 5000] {
            let found = rhythm(&from_gaps([vec![old; before], vec![new; 200]].concat()));
            assert_eq!(found.period.unwrap().seconds, new, "{found:?}");
            assert!(found.former_period == Some(old) || found.common_gaps.len() == 2, "{found:?}");
        }
    }
}

#[test]
fn a_burst_within_a_tick_is_one_event() {
    let late = uniform(1).take(50).zip(0..).map(|(draw, hour)| (3600.0 * f64::from(hour), draw));
    let times: Vec<_> =
        late.flat_map(|(hour, draw)| [hour, hour + draw, hour + 3.0 * draw]).collect();
    let tick = choose_tick(&times, &Config::preset("tracker").unwrap());
    assert_eq!(tick.to_string(), "10s");
    assert_eq!(Rhythm::find(&times, tick).period.unwrap().seconds, 3600.0);
}

#[test]
fn a_chosen_tick_is_round_and_puts_24_to_60_in_a_gap() {
    let tracker = Config::preset("tracker").unwrap();
    let choose = |gap| choose_tick(&repeating(&[gap], 10), &tracker);
    let usual = [0.1, 1.0, 60.0, 3599.9, 86_400.0, 604_800.0].map(|gap| choose(gap).to_string());
    assert_eq!(usual, ["2ms", "20ms", "2s", "2m", "1h", "6h"]);
    for gap in (-60..80).map(|tenth| 10_f64.powf(f64::from(tenth) / 10.0)) {
        assert!((23.5..60.0).contains(&(gap / choose(gap).seconds())), "{gap}");
    }
}
