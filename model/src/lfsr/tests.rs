use super::*;

/// A linear map on the state, as the image of each bit.
type Matrix = [u32; 32];

fn apply(matrix: &Matrix, state: u32) -> u32 {
    (0..32).filter(|bit| state >> bit & 1 == 1).fold(0, |sum, bit| sum ^ matrix[bit])
}

fn after_draws(mut state: u32, draws: u32) -> u32 {
    let mut matrix: Matrix = core::array::from_fn(|bit| {
        let mut lfsr = Lfsr(1 << bit);
        lfsr.draw();
        lfsr.0
    });
    for bit in 0..32 {
        if draws >> bit & 1 == 1 {
            state = apply(&matrix, state);
        }
        matrix = matrix.map(|column| apply(&matrix, column));
    }
    state
}

fn draws(seed: u32, count: usize) -> Vec<f64> {
    let mut lfsr = Lfsr::seeded(seed, CoreKind::Parallel);
    (0..count).map(|_| lfsr.draw().to_num()).collect()
}

/// The correlation of two uniform series, in standard errors.
fn correlation(a: &[f64], b: &[f64]) -> f64 {
    let sum: f64 = a.iter().zip(b).map(|(a, b)| 12.0 * (a - 0.5) * (b - 0.5)).sum();
    sum / (a.len().min(b.len()) as f64).sqrt()
}

#[test]
fn one_cycle_holds_every_state_but_zero() {
    let primes = [3, 5, 17, 257, 65_537];
    assert_eq!(primes.iter().product::<u32>(), u32::MAX);
    assert_eq!(after_draws(1, u32::MAX), 1);
    for prime in primes {
        assert_ne!(after_draws(1, u32::MAX / prime), 1, "a cycle {prime} times shorter");
    }
}

#[test]
fn a_leap_is_sixteen_shifts() {
    let mut lfsr = Lfsr::seeded(7, CoreKind::Parallel);
    let mut shifted = lfsr.0;
    for _ in 0..1000 {
        lfsr.draw();
        for _ in 0..16 {
            let bit = LFSR_TAPS.iter().fold(0, |bit, tap| bit ^ shifted >> (tap - 1));
            shifted = shifted << 1 | bit & 1;
        }
        assert_eq!(lfsr.0, shifted);
    }
}

#[test]
fn draws_are_uncorrelated_at_every_short_lag() {
    let draws = draws(1, 1_000_000);
    for lag in 1..=64 {
        let errors = correlation(&draws, &draws[lag..]);
        assert!(errors.abs() < 4.0, "lag {lag}: {errors} standard errors");
    }
}

/// Actions come from small draws, which a sparse LFSR gives in bursts though their overall
/// correlation is nil.
#[test]
fn a_small_draw_does_not_foretell_another() {
    let small: Vec<_> = draws(1, 2_000_000).iter().map(|&draw| draw < 1.0 / 64.0).collect();
    let expected = small.len() as f64 / 4096.0;
    for lag in 1..=64 {
        let pairs = small.iter().zip(&small[lag..]).filter(|(a, b)| **a && **b).count() as f64;
        assert!((pairs - expected).abs() < 4.0 * expected.sqrt(), "lag {lag}: {pairs} pairs");
    }
}

#[test]
fn small_seeds_give_unrelated_streams() {
    let streams: Vec<_> = (0..16).map(|seed| draws(seed, 20_000)).collect();
    for (seed, stream) in streams.iter().enumerate() {
        for other in &streams[..seed] {
            for lag in 0..3 {
                assert!(correlation(stream, &other[lag..]).abs() < 4.5, "seed {seed}");
            }
        }
    }
}

#[test]
fn the_first_draws_of_small_seeds_are_spread_out() {
    for index in 0..8 {
        let mean = (0..64).map(|seed| draws(seed, 8)[index]).sum::<f64>() / 64.0;
        assert!((mean - 0.5).abs() < 0.1, "draw {index} averages {mean}");
    }
}

#[test]
fn the_zero_state_is_left() {
    let mut lfsr = Lfsr::seeded(SEED_MASK, CoreKind::Parallel);
    lfsr.unstick();
    assert!((0..100).any(|_| lfsr.draw() > 0.5));
}
