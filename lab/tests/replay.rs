//! Replays and their scores, worked out on paper.

use std::assert_matches;

use sbfa_lab::{Answer, ReplayError, Rival, Score, Scorer, replay};
use sbfa_model::{Feedback, HORIZON};

use crate::scripted::Scripted;

fn play(automaton: &mut Scripted, events: &[u64]) -> (Score, Vec<u64>) {
    let mut actions = Vec::new();
    let score = replay(automaton, 1, events, Answer::HitOrMiss, |poll, _| {
        actions.push(poll.tick);
        Ok(())
    });
    (score.unwrap(), actions)
}

#[test]
fn an_action_collects_all_that_waits_and_is_rewarded_for_the_oldest() {
    // The median gap is 10.
    let mut automaton = Scripted::acting_on(&[4, 11]);
    let (score, actions) = play(&mut automaton, &[1, 3, 13, 23]);
    assert_eq!(actions, [4, 8, 15, 19, 26]);
    let late = |ticks: f64| Feedback::hit((-ticks / 10.0).exp());
    let miss = Feedback::Miss;
    assert_eq!(automaton.feedback, [late(3.0), miss, late(2.0), miss, late(3.0)]);
    assert_eq!(automaton.restarts, 0);

    let mean_delay = (3.5 + 1.5 + 2.5 + 3.5) / 4.0;
    assert_eq!(score, Score { events: 4, actions: 5, span: 26, mean_delay, p95_delay: 3.5 });
    assert_eq!(score.gain(), 2.6 / mean_delay);
}

#[test]
fn acting_on_every_tick_ties_with_the_timer() {
    let (score, _) = play(&mut Scripted::acting_on(&[1, 2, 3]), &[1, 4, 6]);
    assert_eq!(score.gain(), 1.0);
}

#[test]
fn time_runs_on_across_horizons() {
    let events = [1, 100_001];
    assert_eq!(play(&mut Scripted::acting_on(&[1]), &events).1, [1, 2, 65_537, 131_072]);
    assert_eq!(play(&mut Scripted::acting_on(&[HORIZON]), &events).1, [65_535, 131_070]);
}

#[test]
fn a_miss_on_the_horizon_loses_no_time() {
    let (_, actions) = play(&mut Scripted::acting_on(&[HORIZON]), &[1, 150_001]);
    assert_eq!(actions, [65_535, 131_070, 196_605]);
}

#[test]
fn an_automaton_that_never_acts_is_given_up_on() {
    let result = replay(&mut Scripted::acting_on(&[]), 1, &[1, 6], Answer::Age, |_, _| Ok(()));
    assert_matches!(result, Err(ReplayError::StoppedActing { uncollected: 2 }));
}

#[test]
fn the_age_is_that_of_the_newest_event() {
    let mut automaton = Scripted::acting_on(&[4]);
    replay(&mut automaton, 1, &[1, 3], Answer::Age, |_, _| Ok(())).unwrap();
    assert_eq!(automaton.feedback, [Feedback::aged_hit((-1.5_f64).exp(), 1)]);
}

#[test]
fn the_95th_percentile_leaves_out_one_wait_in_twenty() {
    let events: Vec<_> = (1..=40).collect();
    let mut scorer = Scorer::new(&events);
    scorer.act(40);
    assert_eq!(scorer.score().unwrap().p95_delay, 37.5);
}

#[test]
fn the_rivals_poll_as_worked_out_on_paper() {
    // Nutch sleeps 32, 25.6, 35.84 and 50.176 ticks.
    let nutch = Rival::Nutch.score(&[1, 100]).unwrap();
    assert_eq!((nutch.actions, nutch.span), (4, 32 + 26 + 36 + 50));
    // The phase lock polls on 32, on 33, 34, 36, 40 and 48, and then on each event.
    let lock = Rival::PhaseLock.score(&[1, 45, 89, 133]).unwrap();
    assert_eq!((lock.actions, lock.span, lock.mean_delay), (8, 133, (31.0 + 3.0) / 4.0 + 0.5));
}
