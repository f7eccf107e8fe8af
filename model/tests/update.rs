//! Each update against the paper's equations.

use proptest::prelude::*;
use sbfa_model::{Config, Feedback, HORIZON, Rate, Rule};

use crate::common::{configs, engines, feedbacks, next_action, seeded};

/// The last bit of a stored weight.
const LAST_BIT: f64 = 1.0 / 32768.0;

/// The weights that follow `before`, as `g·w + b` with one `(g, b)` for each group.
fn by_the_equations(config: &Config, before: &[f64], step: u16, feedback: Feedback) -> Vec<f64> {
    let reward = match feedback {
        Feedback::Miss => 0.0,
        Feedback::Hit { reward, .. } if config.rule.is_sensitive() => reward,
        Feedback::Hit { .. } => 1.0,
    };
    let (gain, loss) = (reward * config.alpha.get(), (1.0 - reward) * config.beta.get());
    let oscillators = || config.periods.iter().map(|&p| step.is_multiple_of(p)).zip(before);
    let members = |group| oscillators().filter(move |&(active, _)| active == group);
    let [p, q] = [true, false].map(|group| members(group).map(|(_, w)| w).sum::<f64>());
    let [active, inactive] = [true, false].map(|group| members(group).count() as f64);
    let maps = match config.rule.is_proportional() {
        true if q > 0.0 => [(1.0 - gain + loss * p / q, 0.0), (1.0 - loss + gain * q / p, 0.0)],
        false if inactive > 0.0 => {
            [(1.0 - gain, loss * p / inactive), (1.0 - loss, gain * q / active)]
        }
        _ => [(1.0, 0.0); 2],
    };
    let updated = oscillators().map(|(active, w)| (maps[usize::from(active)], w));
    updated.map(|((g, b), w)| g * w + b).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn each_update_follows_the_equations(config in configs(), script in feedbacks()) {
        // Raising every other weight to the floor can cost one weight a last bit for each.
        let rounding = (config.periods.len() + 8) as f64 * LAST_BIT;
        for (mut engine, tolerance) in engines(&config).into_iter().zip([1e-12, rounding]) {
            let mut step = 0;
            for &feedback in &script {
                let Some(steps) = next_action(&mut *engine, HORIZON) else { break };
                step += steps;
                let before = engine.weights().unwrap();
                engine.feedback(feedback).unwrap();
                let expected = by_the_equations(&config, &before, step, feedback);
                for (weight, expected) in engine.weights().unwrap().iter().zip(expected) {
                    prop_assert!((weight - expected).abs() <= tolerance, "{weight} for {expected}");
                }
                if feedback != Feedback::Miss || step == HORIZON {
                    step = 0;
                }
            }
        }
    }

    #[test]
    fn zero_rates_freeze_the_weights(config in configs(), script in feedbacks()) {
        let zero = Rate::new(0.0).unwrap();
        for mut engine in engines(&Config { alpha: zero, beta: zero, ..config }) {
            let before = engine.weights().unwrap();
            for &feedback in &script {
                if next_action(&mut *engine, HORIZON).is_some() {
                    engine.feedback(feedback).unwrap();
                }
            }
            prop_assert_eq!(engine.weights().unwrap(), before);
        }
    }
}

#[test]
fn a_rate_of_one_moves_all_the_weight_at_once() {
    let one = Rate::new(1.0).unwrap();
    for rule in Rule::PAPER {
        let config = Config { rule, alpha: one, beta: one, ..Config::new("0,1".parse().unwrap()) };
        for (feedback, loser) in [(Feedback::hit(1.0), 0), (Feedback::Miss, 1)] {
            let [float, model] = engines(&config).map(|mut engine| {
                next_action(&mut *engine, HORIZON).unwrap();
                engine.feedback(feedback).unwrap();
                engine.weights().unwrap()[loser]
            });
            assert_eq!(float, 0.0, "{rule}");
            assert!(0.0 < model && model < 3.0 * LAST_BIT, "{rule} left {model}");
        }
    }
}
