//! The paper's metrics, on curves whose answers are known.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use sbfa_lab::{Convergence, Estimate, Learning, Sample, Trial};

const CRITERION: f64 = 1000.0;

/// Runs of 200 trials, each of 2 actions and 10 steps, with the delay given for each trial's index.
fn runs(count: usize, mut delay: impl FnMut(u64) -> Option<u64>) -> Vec<Vec<Trial>> {
    let mut trial = |index| Trial { delay: delay(index), reward: 1.0, actions: 2, steps: 10 };
    (0..count).map(|_| (0..200).map(&mut trial).collect()).collect()
}

fn clean(curve: impl Fn(u64) -> u64) -> Learning {
    Learning::of(&runs(3, |index| Some(curve(index))), CRITERION).unwrap()
}

/// 100 runs whose delays are uniform from 0 to twice the curve.
fn noisy(seed: u64, curve: impl Fn(u64) -> u64) -> Learning {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let runs = runs(100, |index| Some(random.random_range(0..=2 * curve(index))));
    Learning::of(&runs, CRITERION).unwrap()
}

fn step_down(index: u64) -> u64 {
    if index < 50 { 500 } else { 100 }
}

#[test]
fn a_clean_step_gives_every_metric_exactly() {
    // The window of trials 49 to 69 is the first with at most a tenth of them before the step.
    let expected = Learning {
        convergence: Convergence::Converged,
        peak_delay: Estimate::exact(100.0),
        latency_trials: Estimate::exact(59.0),
        latency_steps: Estimate::exact(590.0),
        stability: Estimate::exact(0.0),
        actions: Estimate::exact(400.0),
        latency_energy: Estimate::exact(400.0 * 590.0),
        delay_energy: Estimate::exact(40.0),
    };
    assert_eq!(clean(step_down), expected);
}

#[test]
fn noise_hardly_moves_the_metrics() {
    let uniform_deviation = 200.0 / 12_f64.sqrt();
    for seed in 0..5 {
        let learning = noisy(seed, step_down);
        assert_eq!(learning.convergence, Convergence::Converged);
        assert!((59.0..=60.0).contains(&learning.latency_trials.value), "{learning:?}");
        assert!((learning.peak_delay.value - 100.0).abs() < 4.0, "{learning:?}");
        assert!((learning.stability.value - uniform_deviation).abs() < 2.0, "{learning:?}");
    }
}

#[test]
fn a_flat_noisy_curve_converges_at_once_wherever_its_best_trial_is() {
    for seed in 0..10 {
        let learning = noisy(seed, |_| 100);
        assert_eq!(learning.convergence, Convergence::Converged);
        assert!(learning.latency_trials.value < 20.0, "{learning:?}");
    }
}

#[test]
fn one_lucky_trial_is_not_convergence() {
    let learning = clean(|index| if index == 20 { 0 } else { step_down(index) });
    assert_eq!((learning.peak_delay.value, learning.latency_trials.value), (100.0, 59.0));
}

#[test]
fn curves_that_do_not_come_to_rest_are_told_apart() {
    assert_eq!(noisy(1, |index| 300 - index).convergence, Convergence::StillFalling);
    assert_eq!(noisy(1, |index| 100 + index.abs_diff(100)).convergence, Convergence::Relapsed);
}

#[test]
fn the_standard_error_is_the_scatter_between_experiments() {
    let peaks: Vec<_> = (0..20).map(|seed| noisy(seed, |index| 300 - index).peak_delay).collect();
    let scatter = peaks.iter().map(|peak| peak.value).collect::<Sample>().standard_deviation();
    let claimed = peaks.iter().map(|peak| peak.error).collect::<Sample>().mean();
    let ratio = claimed.unwrap() / scatter.unwrap();
    assert!((0.6..1.6).contains(&ratio), "{ratio}");
}

#[test]
fn lost_trials_have_no_delay_and_no_hits_give_no_metrics() {
    let learning = Learning::of(&runs(2, |index| (index >= 100).then_some(7)), CRITERION);
    assert_eq!(learning.unwrap().peak_delay, Estimate::exact(7.0));
    assert_eq!(Learning::of(&runs(2, |_| None), CRITERION), None);
    assert_eq!(Learning::of(&[], CRITERION), None);
}
