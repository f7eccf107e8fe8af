//! The power that a peak must have to be more than chance.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::spectrum::Spectrum;

const SHUFFLES: usize = 100;
const SEED: u64 = 1;

/// Added to the usual threshold, in units of the mean power, to make the ceiling.
const CEILING_MARGIN: f64 = 3.0;

/// The 99th percentile of the highest power in shuffles of a signal: the second highest of 100.
///
/// Shuffling costs a transform each time, so it is done only while the answer is open.
pub(super) struct Threshold {
    shuffled: Vec<f64>,
    random: Xoshiro256PlusPlus,
    shuffles_left: usize,
    highest: f64,
    second_highest: f64,
    /// A power so high that it is passed without shuffling.
    ceiling: f64,
}

impl Threshold {
    pub fn new(signal: &[f64], bins: usize) -> Self {
        // A shuffle's power in one bin exceeds z times the mean with a chance of about exp(−z),
        // so two of all these bins pass the ceiling with a chance of about exp(−2·margin)/2.
        let mean_power: f64 = signal.iter().map(|sample| sample * sample).sum();
        let ceiling = mean_power * (((bins * SHUFFLES) as f64).ln() + CEILING_MARGIN);
        Self {
            shuffled: signal.to_vec(),
            random: Xoshiro256PlusPlus::seed_from_u64(SEED),
            shuffles_left: SHUFFLES,
            highest: 0.0,
            second_highest: 0.0,
            ceiling,
        }
    }

    pub fn is_below(&mut self, power: f64) -> bool {
        if power > self.ceiling {
            return true;
        }
        // More shuffles can only raise the threshold.
        while self.shuffles_left > 0 && self.second_highest < power {
            self.shuffle();
        }
        self.second_highest < power
    }

    fn shuffle(&mut self) {
        self.shuffled.shuffle(&mut self.random);
        let power = Spectrum::of(&self.shuffled).highest_power();
        self.second_highest = self.second_highest.max(power.min(self.highest));
        self.highest = self.highest.max(power);
        self.shuffles_left -= 1;
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::{super::centred, *};

    #[test]
    fn the_shortcuts_answer_as_all_the_shuffles_do() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
        for samples in [20, 64, 129, 500, 2000] {
            for density in [0.02, 0.1, 0.5, 1.0] {
                let mut record = vec![1.0];
                record.resize_with(samples, || {
                    f64::from(random.random_bool(density)) * random.random_range(-1.0..1.0)
                });
                let signal = centred(&record).unwrap();
                let fresh = || Threshold::new(&signal, Spectrum::of(&signal).bins());

                let mut full = fresh();
                (0..SHUFFLES).for_each(|_| full.shuffle());
                assert!(full.second_highest < full.ceiling, "{samples} samples at {density}");
                for factor in [0.3, 0.999, 1.001, 10.0] {
                    assert_eq!(fresh().is_below(factor * full.second_highest), factor > 1.0);
                }
            }
        }
    }
}
