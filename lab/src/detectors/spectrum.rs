//! The periodogram, and the autocorrelation that follows from it.

use std::cell::RefCell;

use realfft::{RealFftPlanner, num_complex::Complex};

use super::Peak;

thread_local! {
    /// Keeps its plans. Lengths are powers of two, so records of every length share a few.
    static PLANNER: RefCell<RealFftPlanner<f64>> = RefCell::new(RealFftPlanner::new());
}

/// The periodogram of a signal padded with zeros to at least twice its length.
///
/// The padding keeps the autocorrelation from wrapping round, and leaves a peak that falls
/// between two bins with at least 81% of its power, not 41%.
pub(super) struct Spectrum {
    /// From frequency 0 to half the sampling rate, inclusive.
    power: Vec<f64>,
    samples: usize,
}

impl Spectrum {
    pub fn of(signal: &[f64]) -> Self {
        let length = (2 * signal.len()).next_power_of_two();
        let fft = PLANNER.with_borrow_mut(|planner| planner.plan_fft_forward(length));
        let (mut padded, mut bins) = (fft.make_input_vec(), fft.make_output_vec());
        padded[..signal.len()].copy_from_slice(signal);
        fft.process(&mut padded, &mut bins).expect("the plan made the buffers");
        Self { power: bins.iter().map(Complex::norm_sqr).collect(), samples: signal.len() }
    }

    pub fn bins(&self) -> usize {
        self.power.len()
    }

    pub fn highest_power(&self) -> f64 {
        self.power.iter().copied().fold(0.0, f64::max)
    }

    /// The local maxima whose period fits twice in the signal, from the lowest frequency up.
    pub fn peaks(&self) -> Vec<Peak> {
        let (length, last) = (self.padded_length(), self.bins() - 1);
        let peak = |bin: usize| {
            // The spectrum is its own mirror image about the last bin.
            let next = if bin == last { bin - 1 } else { bin + 1 };
            let [before, height, after] = [bin - 1, bin, next].map(|bin| self.power[bin]);
            (before < height && height >= after).then(|| {
                // The vertex of the parabola through the three.
                let offset = 0.5 * (after - before) / ((height - before) + (height - after));
                Peak { period: length as f64 / (bin as f64 + offset), height }
            })
        };
        (2 * length / self.samples..=last).filter_map(peak).collect()
    }

    /// The sum of the products of samples at each lag, over that at lag 0. Longer lags have
    /// fewer terms, so a period stands a little higher than its multiples.
    pub fn autocorrelation(&self) -> Vec<f64> {
        let fft = PLANNER.with_borrow_mut(|planner| planner.plan_fft_inverse(self.padded_length()));
        let mut bins: Vec<_> = self.power.iter().map(Complex::from).collect();
        let mut sums = fft.make_output_vec();
        fft.process(&mut bins, &mut sums).expect("the bins are real and as many as planned");
        sums[..self.samples].iter().map(|sum| sum / sums[0]).collect()
    }

    fn padded_length(&self) -> usize {
        2 * (self.bins() - 1)
    }
}
