//! Claims about the toy regime.

use sbfa_model::Rule;

use super::{Check, Test};
use crate::paper::condition::{Condition, QUOTED_TRIALS, at_last_quarter};
use crate::paper::{Engine, Results, printed};
use crate::{Estimate, Sample, Task};

pub(super) const TESTS: &[Test] = &[
    Test {
        statement: "Every rule gives the most weight to the oscillator whose period is T.",
        criterion: "For each rule and task, its final weight is above the next heaviest.",
        checks: right_oscillator_wins,
    },
    Test {
        statement: "A divisor of T keeps more weight the less often it is wrong.",
        criterion: "In Figure 1's runs, period 12 ends above 6, and 6 above 3.",
        checks: divisors_rank,
    },
    Test {
        statement: "The mean reward never falls below 0.89.",
        criterion: "Each trial's mean in Figure 1 is at least 0.89. The rates were fitted to this.",
        checks: reward_floor,
    },
    Test {
        statement: "The reward reaches about 0.95.",
        criterion: "Its mean over trials 60 to 73 is 0.94 to 0.96. The rates were fitted to this.",
        checks: quoted_reward,
    },
    Test {
        statement: "Learning converges between trials 60 and 73.",
        criterion: "The latency of Figure 1's runs is in that range.",
        checks: quoted_latency,
    },
    Test {
        statement: "Actions get fewer as it learns.",
        criterion: "In Figure 1's runs, the last quarter has fewer per trial than the first.",
        checks: actions_fall,
    },
    Test {
        statement: "The weights go on separating to the end.",
        criterion: "In Figure 1's runs, the weight of period T still rises in the last quarter.",
        checks: weights_separate,
    },
    Test {
        statement: "PCR-MS is more accurate than the UR rules in every task.",
        criterion: "Its peak delay / T is below each one's. In the windowed task, where no hit is \
                    late, its reward in the last quarter is above.",
        checks: beats_uniform_rules,
    },
    Test {
        statement: "PCR-MS is the most robust rule, and so ahead of PCR-MA too.",
        criterion: "Its peak delay / T is lower in the two tasks where the rules differ.",
        checks: beats_agnostic_rule,
    },
    Test {
        statement: "PCR-MS pays with 2 to 4% more actions than the other rules.",
        criterion: "In each task, its actions are 1.02 to 1.04 times each UR rule's.",
        checks: costs_more_actions,
    },
];

const UNIFORM_RULES: [Rule; 2] = [Rule::UrMa, Rule::UrMs];

fn weight(condition: &Condition, weights: &[Sample], period: u16) -> Option<Estimate> {
    weights[condition.setup.config.periods.iter().position(|&p| p == period)?].estimate()
}

fn right_oscillator_wins(results: &Results, engine: Engine) -> Option<Vec<Check>> {
    let check = |condition: &Condition| {
        let (setup, weights) = (&condition.setup, &condition.outcome(engine).ok()?.summary.weights);
        let others = setup.config.periods.iter().filter(|&&period| period != setup.criterion());
        let others = others.filter_map(|&period| weight(condition, weights, period));
        Some(Check::above(
            format_args!("{}, {}", setup.task(), printed(setup.config.rule)),
            weight(condition, weights, setup.criterion())?,
            others.max_by(|a, b| a.value.total_cmp(&b.value))?,
        ))
    };
    results.toy.iter().map(check).collect()
}

fn divisors_rank(results: &Results, engine: Engine) -> Option<Vec<Check>> {
    let condition = results.showcase();
    let weights = &condition.outcome(engine).ok()?.summary.weights;
    let weight = |period| weight(condition, weights, period);
    let check = |(a, b)| Some(Check::above(format_args!("{a} and {b}"), weight(a)?, weight(b)?));
    [(12, 6), (6, 3)].into_iter().map(check).collect()
}

fn reward_floor(results: &Results, engine: Engine) -> Option<Vec<Check>> {
    let trials = results.showcase().outcome(engine).ok()?.summary.trials.iter().zip(1..);
    let checks = trials.map(|(metrics, trial)| {
        let reward = metrics.reward.estimate()?;
        Some(Check::within(format_args!("trial {trial}"), reward, 0.89..=f64::INFINITY))
    });
    checks.collect()
}

fn quoted_reward(results: &Results, engine: Engine) -> Option<Vec<Check>> {
    let reward = results.showcase().outcome(engine).ok()?.per_run.quoted_reward.estimate()?;
    Some(vec![Check::within("Reward", reward, 0.94..=0.96)])
}

fn quoted_latency(results: &Results, engine: Engine) -> Option<Vec<Check>> {
    let latency = results.showcase().outcome(engine).ok()?.learning.latency_trials;
    let quoted = (QUOTED_TRIALS.start + 1) as f64..=QUOTED_TRIALS.end as f64;
    Some(vec![Check::within("Trial", latency, quoted)])
}

fn actions_fall(results: &Results, engine: Engine) -> Option<Vec<Check>> {
    let actions = &results.showcase().outcome(engine).ok()?.per_run.actions;
    Some(vec![Check::below("Actions", actions.late.estimate()?, actions.early.estimate()?)])
}

fn weights_separate(results: &Results, engine: Engine) -> Option<Vec<Check>> {
    let condition = results.showcase();
    let summary = &condition.outcome(engine).ok()?.summary;
    let weight = |weights| weight(condition, weights, condition.setup.criterion());
    let (last, earlier) = (weight(&summary.weights)?, weight(at_last_quarter(&summary.history))?);
    Some(vec![Check::above("Weight", last, earlier)])
}

fn more_accurate(results: &Results, engine: Engine, task: Task, rival: Rule) -> Option<Check> {
    let outcome = |rule| results.toy(task, rule).outcome(engine).ok();
    let pair = [outcome(Rule::PcrMs)?, outcome(rival)?];
    let subject = format!("{task}, with {}", printed(rival));
    Some(if task == Task::Windowed {
        let [ours, theirs] = pair.map(|outcome| outcome.summary.settled.reward.estimate());
        Check::above(subject, ours?, theirs?)
    } else {
        let criterion = f64::from(results.toy(task, rival).setup.criterion());
        let [ours, theirs] = pair.map(|outcome| outcome.learning.peak_delay / criterion);
        Check::below(subject, ours, theirs)
    })
}

fn against_uniform_rules() -> impl Iterator<Item = (Task, Rule)> {
    Task::ALL.into_iter().flat_map(|task| UNIFORM_RULES.map(|rule| (task, rule)))
}

fn beats_uniform_rules(results: &Results, engine: Engine) -> Option<Vec<Check>> {
    against_uniform_rules().map(|(task, rule)| more_accurate(results, engine, task, rule)).collect()
}

fn beats_agnostic_rule(results: &Results, engine: Engine) -> Option<Vec<Check>> {
    let check = |task| more_accurate(results, engine, task, Rule::PcrMa);
    [Task::Decaying, Task::NonResetting].into_iter().map(check).collect()
}

fn costs_more_actions(results: &Results, engine: Engine) -> Option<Vec<Check>> {
    let check = |(task, rival)| {
        let actions = |rule| Some(results.toy(task, rule).outcome(engine).ok()?.learning.actions);
        let ratio = actions(Rule::PcrMs)? / actions(rival)?;
        Some(Check::within(format_args!("{task}, over {}", printed(rival)), ratio, 1.02..=1.04))
    };
    against_uniform_rules().map(check).collect()
}
