//! The four tasks' rewards and deadlines.

use sbfa_lab::{Session, Task, Trial};
use sbfa_model::{Feedback, HORIZON};

use crate::scripted::Scripted;

fn play<const N: usize>(task: Task, criterion: u16, automaton: &mut Scripted) -> [Trial; N] {
    let mut session = Session::new(task, criterion.try_into().unwrap());
    std::array::from_fn(|_| session.trial(automaton).unwrap())
}

fn lost(actions: u16, steps: u16) -> Trial {
    Trial { delay: None, reward: 0.0, actions, steps }
}

#[test]
fn a_late_hit_loses_value_only_where_rewards_decay() {
    let decayed = (-0.1_f64).exp();
    for (task, reward) in Task::ALL.into_iter().zip([1.0, 1.0, decayed, decayed]) {
        let mut automaton = Scripted::acting_on(&[19, 22]);
        let [trial] = play(task, 20, &mut automaton);
        assert_eq!(trial, Trial { delay: Some(2), reward, actions: 2, steps: 22 }, "{task}");
        assert_eq!(automaton.feedback, [Feedback::Miss, Feedback::hit(reward)]);
    }
}

#[test]
fn a_closed_window_restarts_without_feedback() {
    let mut automaton = Scripted::acting_on(&[10, 32]);
    assert_eq!(play(Task::Windowed, 29, &mut automaton), [lost(1, 31); 2]);
    assert_eq!((automaton.feedback, automaton.restarts), (vec![Feedback::Miss; 2], 2));
}

#[test]
fn non_resetting_rewards_keep_their_own_clock() {
    // Hits on 25, 50 and 75 collect the rewards from 10, 30 and 60 on.
    let trials = play(Task::NonResetting, 10, &mut Scripted::acting_on(&[25]));
    assert_eq!(trials.map(|trial| trial.delay), [15, 20, 15].map(Some));
}

#[test]
fn a_non_resetting_reward_outlasts_the_horizon() {
    let mut session = Session::new(Task::NonResetting, 10.try_into().unwrap());
    assert_eq!(session.trial(&mut Scripted::acting_on(&[])).unwrap(), lost(0, HORIZON));
    assert_eq!(session.trial(&mut Scripted::acting_on(&[1])).unwrap().delay, Some(65_526));
}

#[test]
fn the_horizon_ends_a_trial_and_needs_no_restart() {
    for task in Task::ALL {
        let mut automaton = Scripted::acting_on(&[5]);
        assert_eq!(play(task, HORIZON, &mut automaton), [lost(1, HORIZON)], "{task}");
        assert_eq!(automaton.restarts, 0);
    }
}

#[test]
fn a_hit_on_the_horizon_counts() {
    for task in Task::ALL {
        let hit = Trial { delay: Some(0), reward: 1.0, actions: 1, steps: HORIZON };
        assert_eq!(play(task, HORIZON, &mut Scripted::acting_on(&[HORIZON])), [hit; 2], "{task}");
    }
}
