//! LinUCB, and the shape of the measurements. Nothing here depends on how long anything takes.

use sbfa_lab::complexity::{Inversion, LinUcb, Point, Series, measure};

const INVERSIONS: [Inversion; 2] = [Inversion::Full, Inversion::RankOne];

fn activity(step: u16) -> Vec<bool> {
    (1..=40).map(|period| step.is_multiple_of(period)).collect()
}

fn series(points: impl IntoIterator<Item = (usize, f64)>) -> Series {
    let point = |(size, seconds_per_update)| Point { size, seconds_per_update, multiplications: 0 };
    Series { name: "", points: points.into_iter().map(point).collect() }
}

#[test]
fn a_small_case_is_as_worked_out_on_paper() {
    for inversion in INVERSIONS {
        let mut arm = LinUcb::new(2, inversion);
        arm.update(&[true, true], 1.0);
        arm.update(&[true, false], 0.0);
        // A = [3 1; 1 2] and b = [1 1], so A⁻¹ = [2 −1; −1 3]/5 and A⁻¹b = [1 2]/5.
        let expected = 0.4 + 2.0 * 0.6_f64.sqrt();
        assert!((arm.upper_bound(&[false, true], 2.0) - expected).abs() < 1e-12, "{inversion:?}");
    }
}

#[test]
fn both_inversions_agree_and_learn_the_rewarded_step() {
    let [full, rank_one] = INVERSIONS.map(|inversion| {
        let mut arm = LinUcb::new(40, inversion);
        for step in (1..=24).cycle().take(2400) {
            arm.update(&activity(step), f64::from(step == 24));
        }
        arm
    });
    for step in 1..=200 {
        let bound = |arm: &LinUcb| arm.upper_bound(&activity(step), 1.0);
        assert!((bound(&full) - bound(&rank_one)).abs() < 1e-9, "step {step}");
    }
    let promising = (1..=24).filter(|&step| full.upper_bound(&activity(step), 1.0) > 0.5);
    assert_eq!(promising.collect::<Vec<_>>(), [24]);
}

#[test]
fn the_exponent_ignores_the_overhead_of_small_sizes() {
    let cost = |size: usize| (size, (size * size).max(64) as f64 * 1e-9);
    assert!((series([1, 2, 4, 8, 16, 32, 64].map(cost)).exponent() - 2.0).abs() < 1e-9);
    assert!((series([8, 16].map(cost)).exponent() - 2.0).abs() < 1e-9);
    assert!(series([cost(8)]).exponent().is_nan() && series([]).exponent().is_nan());
}

#[test]
fn the_counts_grow_as_each_method_says() {
    let exponents = measure(true).into_iter().map(|Series { name, points }| {
        let counts = points.iter().map(|point| (point.size, point.multiplications as f64));
        (name, series(counts).exponent().round())
    });
    let expected = [
        ("UR-MS", 1.0),
        ("PCR-MS", 0.0),
        ("LinUCB, matrix inversion", 3.0),
        ("LinUCB, rank-one update", 2.0),
    ];
    assert_eq!(exponents.collect::<Vec<_>>(), expected);
}
