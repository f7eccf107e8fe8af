//! What every engine promises about its commands.

use std::assert_matches;

use proptest::prelude::*;
use sbfa_model::registers::Table;
use sbfa_model::{
    Advance, Automaton, Command, Config, Error, Feedback, HORIZON, Model, Reply, Status, Stop,
};

use crate::common::{configs, engines, feedbacks, next_action, seeded};

type Outcome = (Vec<Option<u16>>, Vec<f64>);

/// Answers each action with the next feedback. `meddle` is told whether feedback is owed.
fn play(
    automaton: &mut dyn Automaton,
    script: &[Feedback],
    limit: u16,
    meddle: impl Fn(&mut dyn Automaton, bool),
) -> Outcome {
    let mut actions = Vec::new();
    for &feedback in script {
        let action = next_action(automaton, limit);
        meddle(automaton, action.is_some());
        if action.is_some() {
            automaton.feedback(feedback).unwrap();
            meddle(automaton, false);
        }
        actions.push(action);
    }
    (actions, automaton.weights().unwrap())
}

fn play_plainly(config: &Config, script: &[Feedback]) -> [Outcome; 2] {
    engines(config).map(|mut engine| play(&mut *engine, script, HORIZON, |_, _| ()))
}

fn refusal<T>(result: Result<T, Error>) -> Option<Status> {
    if let Err(Error::Refused { status, .. }) = result { Some(status) } else { None }
}

fn break_every_rule(automaton: &mut dyn Automaton, feedback_owed: bool) {
    if feedback_owed {
        assert_eq!(refusal(automaton.advance(1)), Some(Status::OutOfOrder));
        assert_eq!(refusal(automaton.restart()), Some(Status::OutOfOrder));
        for reward in [-0.1, 1.1, f64::NAN] {
            assert_matches!(automaton.feedback(Feedback::hit(reward)), Err(Error::Reward(_)));
        }
    } else {
        assert_eq!(refusal(automaton.advance(0)), Some(Status::BadValue));
        assert_eq!(refusal(automaton.feedback(Feedback::Miss)), Some(Status::OutOfOrder));
        assert_eq!(refusal(automaton.feedback(Feedback::hit(1.0))), Some(Status::OutOfOrder));
    }
}

/// Any bits, but mostly near a register and with data that it might take.
fn commands() -> impl Strategy<Value = Command> {
    let address = prop_oneof![0..0x18_u16, 0x4000..0x4048_u16, 0x8000..0x8048_u16, any::<u16>()];
    (0..8_u8, address, prop_oneof![0..8_u16, any::<u16>()])
        .prop_map(|(opcode, address, data)| Command { opcode, address, data })
}

fn visible_state(model: &mut Model) -> (Vec<Reply>, bool) {
    let table = Table::new(model.design());
    let rows = table.rows().iter();
    let addresses = rows.flat_map(|row| (row.register.address()..).take(row.count.into()));
    let registers = addresses.map(|address| model.respond(Command::read(address)).0).collect();
    (registers, model.feedback_owed())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn splitting_advances_changes_nothing(
        config in configs(), script in feedbacks(), limit in prop_oneof![Just(1), 2..300_u16],
    ) {
        let split = engines(&config).map(|mut one| play(&mut *one, &script, limit, |_, _| ()));
        prop_assert_eq!(split, play_plainly(&config, &script));
    }

    #[test]
    fn refusals_change_nothing(config in configs(), script in feedbacks()) {
        let meddled =
            engines(&config).map(|mut one| play(&mut *one, &script, HORIZON, break_every_rule));
        prop_assert_eq!(meddled, play_plainly(&config, &script));
    }

    #[test]
    fn refused_raw_commands_change_no_register(
        config in configs(), commands in prop::collection::vec(commands(), 1..100),
    ) {
        let mut model = Model::new(&config.design().unwrap());
        for command in commands {
            let before = visible_state(&mut model);
            if model.respond(command).0.status.is_refusal() {
                prop_assert_eq!(visible_state(&mut model), before, "{:?}", command);
            }
        }
    }

    #[test]
    fn begin_forgets_the_last_run(config in configs(), script in feedbacks(), seed: u32) {
        let reused = engines(&config).map(|mut engine| {
            play(&mut *engine, &script, HORIZON, |_, _| ());
            next_action(&mut *engine, HORIZON);
            engine.begin(seed).unwrap();
            play(&mut *engine, &script, HORIZON, |_, _| ())
        });
        prop_assert_eq!(reused, play_plainly(&Config { seed, ..config }, &script));
    }
}

/// A lone oscillator has all the weight, so it acts on every beat.
fn lone(period: &str) -> [Box<dyn Automaton>; 2] {
    engines(&Config::new(period.parse().unwrap()))
}

#[test]
fn the_horizon_restarts_the_oscillators() {
    for mut engine in lone("40000") {
        for _ in 0..2 {
            assert_eq!(next_action(&mut *engine, HORIZON), Some(40_000));
            engine.feedback(Feedback::Miss).unwrap();
            // The limit falls on the horizon too, and the horizon is what is reported.
            let expected = Advance { steps: 25_535, stop: Stop::Horizon };
            assert_eq!(engine.advance(25_535).unwrap(), expected);
        }
    }
}

#[test]
fn an_action_on_the_horizon_is_reported_and_any_feedback_restarts() {
    for mut engine in lone("65535") {
        for feedback in [Feedback::Miss, Feedback::hit(1.0), Feedback::Miss] {
            assert_eq!(next_action(&mut *engine, HORIZON), Some(HORIZON));
            engine.feedback(feedback).unwrap();
        }
    }
}

#[test]
fn a_restart_goes_back_to_step_zero() {
    for mut engine in lone("10") {
        assert_eq!(engine.advance(7).unwrap(), Advance { steps: 7, stop: Stop::Limit });
        engine.restart().unwrap();
        assert_eq!(engine.advance(10).unwrap(), Advance { steps: 10, stop: Stop::Acted });
    }
}
