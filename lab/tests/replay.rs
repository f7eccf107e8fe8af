//! Replays and their scores, worked out on paper.

mod scripted;

use sbfa_lab::{EventLog, ReplayError, Score, Timeline, replay};
use sbfa_model::{Feedback, HORIZON};
use scripted::Scripted;

fn timeline(seconds: &str) -> Timeline {
    Timeline::new(&EventLog::read(seconds.as_bytes()).unwrap(), "1s".parse().unwrap()).unwrap()
}

fn play(automaton: &mut Scripted, timeline: &Timeline) -> (Score, Vec<u64>) {
    let mut actions = Vec::new();
    let score = replay(automaton, 1, timeline, |tick| {
        actions.push(tick);
        Ok(())
    });
    (score.unwrap(), actions)
}

#[test]
fn an_action_collects_all_that_waits_and_is_rewarded_for_the_oldest() {
    // The events are on ticks 1, 3, 13 and 23, so the median gap is 10.
    let mut automaton = Scripted::acting_on(&[4, 11]);
    let (score, actions) = play(&mut automaton, &timeline("0\n2\n12\n22\n"));
    assert_eq!(actions, [4, 8, 15, 19, 26]);
    let late = |ticks: f64| Feedback::hit((-ticks / 10.0).exp());
    let miss = Feedback::Miss;
    assert_eq!(automaton.feedback, [late(3.0), miss, late(2.0), miss, late(3.0)]);
    assert_eq!(automaton.restarts, 0);

    let mean_delay = (3.5 + 1.5 + 2.5 + 3.5) / 4.0;
    assert_eq!(score, Score { events: 4, actions: 5, span: 26, mean_delay });
    assert_eq!(score.gain(), 2.6 / mean_delay);
}

#[test]
fn acting_on_every_tick_ties_with_the_timer() {
    let (score, _) = play(&mut Scripted::acting_on(&[1, 2, 3]), &timeline("0\n3\n5\n"));
    assert_eq!(score.gain(), 1.0);
}

#[test]
fn time_runs_on_across_horizons() {
    let timeline = timeline("0\n100000\n");
    assert_eq!(play(&mut Scripted::acting_on(&[1]), &timeline).1, [1, 2, 65_537, 131_072]);
    assert_eq!(play(&mut Scripted::acting_on(&[HORIZON]), &timeline).1, [65_535, 131_070]);
}

#[test]
fn a_miss_on_the_horizon_loses_no_time() {
    let (_, actions) = play(&mut Scripted::acting_on(&[HORIZON]), &timeline("0\n150000\n"));
    assert_eq!(actions, [65_535, 131_070, 196_605]);
}

#[test]
fn an_automaton_that_never_acts_is_given_up_on() {
    let result = replay(&mut Scripted::acting_on(&[]), 1, &timeline("0\n5\n"), |_| Ok(()));
    assert!(matches!(result, Err(ReplayError::StoppedActing { uncollected: 2 })));
}
