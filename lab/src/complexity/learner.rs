//! The learners whose updates are timed, and what an update should cost each.

use std::hint::black_box;

use sbfa_model::{Config, Feedback, HORIZON, Periods, Reference, Rule};

use super::{Inversion, LinUcb};

/// Learns from the reward, 0 for a miss, of an action on a step.
pub(super) type Update = Box<dyn FnMut(u16, f64)>;

#[derive(Clone, Copy, Debug)]
pub(super) enum Learner {
    Uniform,
    Proportional,
    LinUcb(Inversion),
}

impl Learner {
    pub const ALL: [Self; 4] = [
        Self::Uniform,
        Self::Proportional,
        Self::LinUcb(Inversion::Full),
        Self::LinUcb(Inversion::RankOne),
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Uniform => "UR-MS",
            Self::Proportional => "PCR-MS",
            Self::LinUcb(Inversion::Full) => "LinUCB, matrix inversion",
            Self::LinUcb(Inversion::RankOne) => "LinUCB, rank-one update",
        }
    }

    /// Powers of two, up to where one update takes a good part of the time for a point.
    pub fn sizes(self, quick: bool) -> impl Iterator<Item = u16> {
        let largest_power = match self {
            Self::Uniform | Self::Proportional => 14,
            Self::LinUcb(Inversion::Full) => 9 - u32::from(quick),
            Self::LinUcb(Inversion::RankOne) => 10 - u32::from(quick),
        };
        (3..=largest_power).map(|power| 1 << power)
    }

    /// A fresh learner on the periods 1 to `size`.
    pub fn start(self, size: u16) -> Update {
        match self {
            Self::Uniform => automaton(Rule::UrMs, size),
            Self::Proportional => automaton(Rule::PcrMs, size),
            Self::LinUcb(inversion) => bandit(inversion, size),
        }
    }

    /// The leading terms of the multiplications and divisions in an update.
    pub fn multiplications(self, size: u16) -> u64 {
        let n = u64::from(size);
        match self {
            // g·w + b, with g and b worked out once for each group.
            Self::Uniform => n,
            // One for each active weight, and eight for the rates, the factor and the total.
            Self::Proportional => mean_active(size) + 8,
            // x·xᵀ, the Cholesky factor, and two triangular solves for each column.
            Self::LinUcb(Inversion::Full) => n * n + n * n * n / 6 + n * n * n,
            // A⁻¹x, and its product with itself.
            Self::LinUcb(Inversion::RankOne) => 2 * n * n,
        }
    }
}

/// How many of the periods 1 to `size` divide a step, on average and rounded up.
fn mean_active(size: u16) -> u64 {
    let beats: u64 = (1..=size).map(|period| u64::from(HORIZON / period)).sum();
    beats.div_ceil(HORIZON.into())
}

fn automaton(rule: Rule, size: u16) -> Update {
    let periods = Periods::new(1..=size).expect("the periods differ and are above 0");
    let mut automaton = Reference::new(&Config { rule, ..Config::new(periods) });
    Box::new(move |step, reward| {
        // Under the MS rules, a miss is a hit worth 0.
        black_box(&mut automaton).learn(step, Feedback::hit(reward)).expect("a reward is 0 to 1");
    })
}

fn bandit(inversion: Inversion, size: u16) -> Update {
    let mut bandit = LinUcb::new(size.into(), inversion);
    Box::new(move |step, reward| {
        let activity: Vec<_> = (1..=size).map(|period| step.is_multiple_of(period)).collect();
        black_box(&mut bandit).update(&activity, reward);
    })
}
