//! Made-up event times.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// Times from 0 with these gaps.
pub fn from_gaps(gaps: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut times = vec![0.0];
    gaps.into_iter().for_each(|gap| times.push(times[times.len() - 1] + gap));
    times
}

/// So many `events`, whose gaps go round the `pattern`.
pub fn repeating(pattern: &[f64], events: usize) -> Vec<f64> {
    from_gaps(pattern.iter().copied().cycle().take(events - 1))
}

/// Numbers from 0 to 1, without end.
pub fn uniform(seed: u64) -> impl Iterator<Item = f64> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    std::iter::repeat_with(move || random.random())
}

pub fn poisson(mean_gap: f64, events: usize, seed: u64) -> Vec<f64> {
    from_gaps(uniform(seed).take(events - 1).map(|draw| -mean_gap * (1.0 - draw).ln()))
}

/// The ticks of `times` that are given in ticks.
pub fn ticks(times: &[f64]) -> Vec<u64> {
    let mut ticks: Vec<_> = times.iter().map(|time| (time - times[0]).round() as u64 + 1).collect();
    ticks.dedup();
    ticks
}
