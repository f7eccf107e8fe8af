//! The reference's shortcuts against the paper's equations, written out with none.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use sbfa_model::{Automaton, Config, Feedback, HORIZON, Rate, Reference, Rule, Stop};

fn is_active(step: u16, period: u16) -> bool {
    period > 0 && step.is_multiple_of(period)
}

/// Tests every period on every step, and updates every weight on every action.
struct Plain {
    config: Config,
    weights: Vec<f64>,
    random: Xoshiro256PlusPlus,
}

impl Plain {
    fn new(config: &Config) -> Self {
        Self {
            config: config.clone(),
            weights: vec![1.0 / config.periods.len() as f64; config.periods.len()],
            random: Xoshiro256PlusPlus::seed_from_u64(config.seed.into()),
        }
    }

    /// The number of active, or inactive, oscillators and the sum of their weights.
    fn group(&self, step: u16, active: bool) -> (f64, f64) {
        (self.config.periods.iter().zip(&self.weights))
            .filter(|&(&period, _)| is_active(step, period) == active)
            .fold((0.0, 0.0), |(count, sum), (_, weight)| (count + 1.0, sum + weight))
    }

    fn acts(&mut self, step: u16) -> bool {
        self.random.random::<f64>() < self.group(step, true).1
    }

    fn learn(&mut self, step: u16, feedback: Feedback) {
        let Config { rule, alpha, beta, .. } = self.config;
        let r = match feedback {
            Feedback::Miss => 0.0,
            Feedback::Hit { reward, .. } if rule.is_sensitive() => reward,
            Feedback::Hit { .. } => 1.0,
        };
        let ((n_active, p), (n_inactive, q)) = (self.group(step, true), self.group(step, false));
        if n_active * n_inactive == 0.0 || (rule.is_proportional() && (p == 0.0 || q == 0.0)) {
            return;
        }
        let (alpha, beta) = (alpha.get(), beta.get());
        for (&period, w) in self.config.periods.iter().zip(&mut self.weights) {
            *w = if is_active(step, period) {
                let c = if rule.is_proportional() { *w / p } else { 1.0 / n_active };
                r * c * q * alpha + *w * (1.0 - (1.0 - r) * beta)
            } else {
                let c = if rule.is_proportional() { *w / q } else { 1.0 / n_inactive };
                (1.0 - r) * c * p * beta + *w * (1.0 - r * alpha)
            };
        }
    }
}

fn config(periods: &str, rule: Rule, rates: [f64; 2]) -> Config {
    let [alpha, beta] = rates.map(|rate| Rate::new(rate).unwrap());
    Config { rule, alpha, beta, ..Config::new(periods.parse().unwrap()) }
}

/// Small weights are held to as many digits as large ones, down to where `f64` loses them.
fn assert_same_weights(reference: &mut Reference, plain: &Plain) {
    for (weight, expected) in reference.weights().unwrap().into_iter().zip(&plain.weights) {
        let is_near = (weight - expected).abs() <= 1e-9 * expected + 1e-290;
        assert!(is_near, "{weight:e} for {expected:e} in {:?}", plain.config);
    }
}

/// Gives both the same feedback, and holds them to the same decision on every step.
fn run_side_by_side(config: &Config, steps: usize, feedback: impl Fn(u16) -> Feedback) {
    let (mut reference, mut plain) = (Reference::new(config), Plain::new(config));
    let mut step = 0;
    for _ in 0..steps {
        step += 1;
        let acted = reference.advance(1).unwrap().stop == Stop::Acted;
        assert_eq!(acted, plain.acts(step), "step {step} of {config:?}");
        if acted {
            reference.feedback(feedback(step)).unwrap();
            plain.learn(step, feedback(step));
            assert_same_weights(&mut reference, &plain);
        }
        if step == HORIZON || (acted && feedback(step) != Feedback::Miss) {
            step = 0;
        }
    }
}

fn decaying_from(criterion: u16) -> impl Fn(u16) -> Feedback {
    move |step| match step.checked_sub(criterion) {
        Some(delay) => Feedback::hit((-f64::from(delay) / f64::from(criterion)).exp()),
        None => Feedback::Miss,
    }
}

#[test]
fn every_rule_decides_and_learns_as_the_equations_do() {
    for rule in Rule::PAPER {
        for (periods, criterion) in [("3,6,12,24,36,48", 24), ("0..111", 113), ("50,0,7,1,9", 50)] {
            for rates in [[0.125, 0.0625], [0.5, 0.0], [0.0, 0.5], [1.0, 0.25], [0.25, 1.0]] {
                run_side_by_side(&config(periods, rule, rates), 30_000, decaying_from(criterion));
            }
        }
    }
}

#[test]
fn activity_holds_up_to_the_horizon_and_past_it() {
    // Cycles of 1, 144, exactly the horizon, and longer than it.
    for periods in ["1", "3,6,12,24,36,48", "3,5,17,257,65535", "0,2,251,65521,65535"] {
        for rule in Rule::PAPER {
            run_side_by_side(&config(periods, rule, [0.125, 0.001]), 140_000, |_| Feedback::Miss);
        }
    }
}

#[test]
fn the_inactive_weights_keep_their_digits_as_they_vanish() {
    let config = config("0..300", Rule::PcrMs, [0.5, 0.25]);
    let (mut reference, mut plain) = (Reference::new(&config), Plain::new(&config));
    // The second series of hits takes them all the way to 0.
    for hits in [100, 1200] {
        for feedback in [vec![Feedback::hit(1.0); hits], vec![Feedback::Miss; 20]].concat() {
            reference.learn(240, feedback).unwrap();
            plain.learn(240, feedback);
            assert_same_weights(&mut reference, &plain);
        }
    }
}

#[test]
fn a_total_that_keeps_growing_does_not_overflow() {
    // Each of these hits multiplies the total by 10, and 2,000 oscillators are swept rarely.
    let config = config("1000..2999", Rule::PcrMs, [0.9, 0.0]);
    let (mut reference, mut plain) = (Reference::new(&config), Plain::new(&config));
    for step in (1000..1020).cycle().take(1000) {
        reference.learn(step, Feedback::hit(1.0)).unwrap();
        plain.learn(step, Feedback::hit(1.0));
        assert_same_weights(&mut reference, &plain);
    }
}

#[test]
fn the_largest_bank_learns_on_any_step() {
    for rule in Rule::PAPER {
        let config = config("0..65535", rule, [0.125, 0.0625]);
        let (mut reference, mut plain) = (Reference::new(&config), Plain::new(&config));
        for step in [0, 1, 55_440, HORIZON] {
            reference.learn(step, Feedback::hit(0.5)).unwrap();
            plain.learn(step, Feedback::hit(0.5));
        }
        assert_same_weights(&mut reference, &plain);
    }
}

#[test]
fn a_step_with_nobody_active_teaches_nothing() {
    for rule in Rule::PAPER {
        let mut reference = Reference::new(&config("2,4", rule, [0.5, 0.5]));
        reference.learn(3, Feedback::hit(0.5)).unwrap();
        assert_eq!(reference.weights().unwrap(), [0.5, 0.5], "{rule}");
    }
}
