//! Long series of hostile updates, shared by the `soak` test and example.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use sbfa_model::registers::Register;
use sbfa_model::{
    Automaton, Config, CoreKind, Driver, Feedback, Model, PRESETS, Rate, Rule, SEED_MASK, Stop,
};

/// The furthest that the total weight may stray from 1.
const MAX_DRIFT: f64 = 0.005;

/// Feedback for the update with this number, given a uniform draw from 0 to 1.
type Pattern = fn(u64, f64) -> Feedback;

const PATTERNS: [Pattern; 6] = [
    |_, _| Feedback::Miss,
    |_, _| Feedback::hit(1.0),
    |_, draw| Feedback::hit(draw),
    |update, _| hit_if(update % 2 == 0, 1.0),
    |update, _| hit_if(update / 500 % 2 == 0, 1.0),
    |_, draw| hit_if(draw < 0.1, draw * 10.0),
];

fn hit_if(hit: bool, reward: f64) -> Feedback {
    if hit { Feedback::hit(reward) } else { Feedback::Miss }
}

/// The worst that the stored weights got.
#[derive(Debug)]
pub struct Extremes {
    pub updates: u64,
    pub lowest_total: f64,
    pub highest_total: f64,
    pub least_weight: f64,
}

impl Extremes {
    /// Whether the total stayed near 1 and no weight died.
    pub fn are_sound(&self) -> bool {
        let drift = (1.0 - self.lowest_total).max(self.highest_total - 1.0);
        drift <= MAX_DRIFT && self.least_weight > 0.0
    }

    fn observe(&mut self, model: &Model) {
        let weights = model.weights().iter().map(|weight| u32::from(weight.to_bits()));
        let total = f64::from(weights.clone().sum::<u32>()) / 32768.0;
        let least = f64::from(weights.min().unwrap()) / 32768.0;
        self.updates += 1;
        self.lowest_total = self.lowest_total.min(total);
        self.highest_total = self.highest_total.max(total);
        self.least_weight = self.least_weight.min(least);
    }
}

/// Spreads at least `updates` over every parallel preset, rule, pattern and corner of the rates.
pub fn soak(updates: u64) -> Extremes {
    let configs = configs();
    let each = updates.div_ceil((configs.len() * PATTERNS.len()) as u64);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut extremes =
        Extremes { updates: 0, lowest_total: 1.0, highest_total: 1.0, least_weight: 1.0 };
    for config in &configs {
        let mut automaton = Driver::model(&config.design().unwrap());
        for pattern in PATTERNS {
            automaton.begin(random.random()).unwrap();
            for update in 0..each {
                provoke_action(&mut automaton);
                automaton.feedback(pattern(update, random.random())).unwrap();
                extremes.observe(automaton.device());
            }
        }
    }
    extremes
}

fn configs() -> Vec<Config> {
    let [least, most] = [1.0 / 32768.0, 1.0].map(|rate| Rate::new(rate).unwrap());
    let mut configs = Vec::new();
    // A sieve's weights have no fixed total, and no zero.
    let is_parallel = |preset: &Config| preset.design().unwrap().kind() == CoreKind::Parallel;
    for preset in PRESETS.map(|name| Config::preset(name).unwrap()).into_iter().filter(is_parallel)
    {
        let corners = [(least, least), (least, most), (most, least), (most, most)];
        for (alpha, beta) in corners.into_iter().chain([(preset.alpha, preset.beta)]) {
            configs.extend(Rule::PAPER.map(|rule| Config { rule, alpha, beta, ..preset.clone() }));
        }
    }
    configs
}

/// Rigs a draw to 0 whenever the automaton is slow to act. That saves waiting out a starved bank,
/// and makes the tiniest groups act, whose updates are the hardest.
fn provoke_action(automaton: &mut Driver<Model>) {
    while automaton.advance(32).unwrap().stop != Stop::Acted {
        automaton.write(Register::LfsrLow, &[SEED_MASK as u16]).unwrap();
    }
}
