//! What the tracker must do on made-up sources, with and without ages.

use std::fmt::Debug;

use sbfa_lab::{Answer, Score, replay};
use sbfa_model::{Automaton, Config, Driver, Reference, Thrift};

use crate::sources::{from_gaps, poisson, repeating, ticks, uniform};

const ANSWERS: [Answer; 2] = [Answer::HitOrMiss, Answer::Age];

/// The longest delay, in ticks, of an event that was expected.
const PROMPT: f64 = 2.5;

struct Outcome {
    score: Score,
    polls: Vec<u64>,
    /// Of each event.
    delays: Vec<f64>,
}

fn tracker() -> Config {
    Config::preset("tracker").unwrap()
}

fn limited(min_sleep: u16, max_sleep: u16) -> Config {
    let thrift = Thrift::new(Thrift::default().price(), min_sleep, max_sleep).unwrap();
    Config { thrift, ..tracker() }
}

fn play(automaton: &mut dyn Automaton, times: &[f64], answer: Answer) -> Outcome {
    let (mut polls, mut delays) = (Vec::new(), Vec::new());
    let score = replay(automaton, 1, &ticks(times), answer, |poll, _| {
        polls.push(poll.tick);
        delays.extend(poll.found.iter().map(|event| (poll.tick - event) as f64 + 0.5));
        Ok(())
    });
    Outcome { score: score.unwrap(), polls, delays }
}

fn on_model(config: &Config, times: &[f64], answer: Answer) -> Outcome {
    play(&mut Driver::model(&config.design().unwrap()), times, answer)
}

/// Tries every case with each answer, and lists all complaints.
#[track_caller]
fn check<C: Copy + Debug>(
    cases: impl IntoIterator<Item = C>,
    judge: impl Fn(C, Answer) -> Result<(), String>,
) {
    let runs: Vec<_> = cases.into_iter().flat_map(|case| ANSWERS.map(|it| (case, it))).collect();
    let complaints = runs.iter().filter_map(|&(case, answer)| {
        Some(format!("{case:?}, {answer:?}: {}", judge(case, answer).err()?))
    });
    let complaints: Vec<_> = complaints.collect();
    let (failed, tried) = (complaints.len(), runs.len());
    assert!(complaints.is_empty(), "{failed} of {tried} fail:\n{}", complaints.join("\n"));
}

fn pairs<A: Copy, B: Copy>(firsts: &[A], seconds: &[B]) -> Vec<(A, B)> {
    firsts.iter().flat_map(|&a| seconds.iter().map(move |&b| (a, b))).collect()
}

impl Outcome {
    /// Events count from 0.
    fn is_prompt_for(&self, events: impl IntoIterator<Item = usize>) -> Result<(), String> {
        let delays = events.into_iter().map(|event| (event, self.delays[event]));
        let late: Vec<_> = delays.filter(|&(_, delay)| delay > PROMPT).collect();
        match late.iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((event, delay)) => Err(format!("{} late, event {event} by {delay}", late.len())),
            None => Ok(()),
        }
    }

    fn is_prompt_from(&self, first: usize) -> Result<(), String> {
        self.is_prompt_for(first..self.delays.len())
    }

    fn gains_over(&self, least: f64) -> Result<(), String> {
        let gain = self.score.gain();
        if gain > least { Ok(()) } else { Err(format!("a gain of {gain:.3}, not {least:.3}")) }
    }

    fn sleeps_within(&self, config: &Config) -> Result<(), String> {
        let limits = u64::from(config.thrift.min_sleep())..=config.thrift.max_sleep().into();
        let mut sleeps = self.polls.iter().zip([&0].into_iter().chain(&self.polls));
        match sleeps.find(|&(to, from)| !limits.contains(&(to - from))) {
            Some((to, from)) => Err(format!("a sleep from {from} to {to}")),
            None => Ok(()),
        }
    }
}

fn nearly_matches_a_timer_on_poisson_events(
    (mean_gap, least): (f64, f64),
    answer: Answer,
) -> Result<(), String> {
    let gain = |seed| on_model(&tracker(), &poisson(mean_gap, 1000, seed), answer).score.gain();
    let mean = (0..20).map(gain).sum::<f64>() / 20.0;
    println!("mean gap {mean_gap}, {answer:?}: {mean:.3}");
    if mean >= least { Ok(()) } else { Err(format!("a mean gain of {mean:.3}")) }
}

#[test]
fn poisson_events_cost_little_against_a_timer() {
    check([(30.0, 0.87)], nearly_matches_a_timer_on_poisson_events);
}

#[test]
fn poisson_events_at_other_rates_cost_a_little_more() {
    check([(15.0, 0.85), (60.0, 0.85)], nearly_matches_a_timer_on_poisson_events);
}

#[test]
fn a_period_just_off_a_whole_tick_is_followed() {
    check(pairs(&[37.0, 60.0, 64.0, 100.0, 250.0], &[0.02, -0.02]), |(whole, off), answer| {
        let outcome = on_model(&tracker(), &repeating(&[whole + off], 1000), answer);
        // No gain can exceed the period, so the bar for 60 ticks is scaled down for fewer.
        outcome.gains_over(25.0 * f64::min(whole / 60.0, 1.0)).and(outcome.is_prompt_from(50))
    });
}

#[test]
fn a_period_between_two_ticks_is_followed() {
    check([7.5, 12.25, 20.5, 45.7, 90.33], |period, answer| {
        on_model(&tracker(), &repeating(&[period], 500), answer).is_prompt_from(50)
    });
}

/// Loses so many events in a row, out of every so many, from `phase` on.
fn is_prompt_after_losses(
    period: u32,
    lost: u32,
    every: u32,
    phase: u32,
    answer: Answer,
) -> Result<(), String> {
    let kept = (0..600).filter(|beat| (beat + every - phase) % every >= lost);
    let times: Vec<_> = kept.map(|beat| f64::from(beat * period)).collect();
    let follows_a_loss = |&event: &usize| times[event] - times[event - 1] > f64::from(period);
    on_model(&tracker(), &times, answer).is_prompt_for((50..times.len()).filter(follows_a_loss))
}

#[test]
fn the_event_after_a_lost_one_is_caught() {
    check(pairs(&[16, 25, 40, 77, 128], &[1, 5, 9]), |(period, phase), answer| {
        is_prompt_after_losses(period, 1, 10, phase, answer)
    });
}

#[test]
fn the_event_after_two_lost_ones_is_caught() {
    check(pairs(&[25, 60, 128, 200], &[10, 37, 100]), |(period, every), answer| {
        is_prompt_after_losses(period, 2, every, every - 3, answer)
    });
}

/// Each change, from an old period to a new one, comes after several numbers of events.
#[track_caller]
fn check_changes(changes: &[(u32, u32)]) {
    check(pairs(changes, &[100, 205, 300, 500]), |((old, new), before), answer| {
        let gaps = [vec![f64::from(old); before], vec![f64::from(new); 200]].concat();
        on_model(&tracker(), &from_gaps(gaps), answer).is_prompt_from(before + 31)
    });
}

#[test]
fn a_new_period_is_learned_within_thirty_events() {
    check_changes(&[(113, 71), (71, 113), (100, 60), (60, 97), (50, 100)]);
    check_changes(&[(40, 25), (200, 130), (120, 60)]);
}

/// A silence follows the first event and so many more.
fn recovers_from_silence(
    period: u32,
    before: usize,
    silence: u32,
    answer: Answer,
) -> Result<(), String> {
    let gaps = [vec![period.into(); before], vec![silence.into()], vec![period.into(); 200]];
    let (config, times) = (tracker(), from_gaps(gaps.concat()));
    let outcome = on_model(&config, &times, answer);
    outcome.sleeps_within(&config).and(outcome.is_prompt_from(before + 31))
}

const SILENCES: [u32; 4] = [1_000_000, 1_000_037, 1_048_570, 200_001];

#[test]
fn a_long_silence_at_the_start_does_no_harm() {
    check(pairs(&[30, 60, 100, 171], &SILENCES), |(period, silence), answer| {
        recovers_from_silence(period, 0, silence, answer)
    });
}

#[test]
fn a_long_silence_in_the_middle_does_no_harm() {
    check(
        pairs(&pairs(&[30, 60, 100, 171], &[100, 305]), &SILENCES),
        |((period, before), silence), answer| {
            recovers_from_silence(period, before, silence, answer)
        },
    );
}

#[test]
fn an_event_on_every_tick_is_soon_polled_on_every_tick() {
    check([1.0, 2.0, 3.0], |period, answer| {
        on_model(&tracker(), &repeating(&[period], 2000), answer).is_prompt_from(1000)
    });
}

#[test]
fn the_limits_on_sleep_are_hard() {
    let silent = from_gaps([vec![60.0; 100], vec![200_000.0], vec![60.0; 100]].concat());
    let sources = [silent, poisson(30.0, 300, 1), repeating(&[1.0], 300), repeating(&[900.0], 50)];
    let limits = [(1, 1), (5, 40), (7, 7), (100, 500), (1, 20), (40_000, 65_535)];
    check(pairs(&limits, &[0, 1, 2, 3]), |((least, most), source), answer| {
        let (config, times) = (limited(least, most), &sources[source]);
        on_model(&config, times, answer).sleeps_within(&config)?;
        play(&mut Reference::new(&config), times, answer).sleeps_within(&config)
    });
}

#[test]
fn the_model_gains_about_as_much_as_the_float_reference() {
    let jittered = |period: f64, jitter: f64| {
        from_gaps(uniform(1).take(2000).map(|draw| period + jitter * (2.0 * draw - 1.0)))
    };
    let lossy = from_gaps(uniform(2).take(2000).map(|draw| 50.3 * (1.0 - draw.log(4.0)).floor()));
    let sources = [
        jittered(60.4, 0.0),
        jittered(40.0, 4.0),
        jittered(200.0, 40.0),
        lossy,
        poisson(30.0, 2000, 3),
    ];
    check(0..sources.len(), |source, answer| {
        let model = on_model(&tracker(), &sources[source], answer).score.gain();
        let float = play(&mut Reference::new(&tracker()), &sources[source], answer).score.gain();
        if (model / float - 1.0).abs() < 0.1 { Ok(()) } else { Err(format!("{model} and {float}")) }
    });
}
