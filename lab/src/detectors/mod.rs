//! The standard period detectors that the paper compares its automaton with.
//!
//! ```
//! use sbfa_lab::detectors::Detector;
//!
//! let pulses: Vec<_> = (1..=1200).map(|step| f64::from(step % 24 == 0)).collect();
//! for detector in Detector::ALL {
//!     assert_eq!(detector.period(&pulses).map(f64::round), Some(24.0));
//!     assert_eq!(detector.period(&[1.0; 100]), None);
//! }
//! ```

mod autoperiod;
mod correlation;
mod spectrum;
mod threshold;

use std::fmt;

use spectrum::Spectrum;

/// The fewest samples in which a period is looked for.
const SHORTEST_RECORD: usize = 8;

/// A pulse train's harmonics are as high as its fundamental in the spectrum, and so are its
/// multiples in the autocorrelation. The first peak with this share of the highest is taken.
const STRONG_PEAK_SHARE: f64 = 0.5;

/// A way to estimate the period of evenly spaced samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detector {
    /// The lowest frequency among the periodogram's strong peaks.
    Fft,
    /// The shortest lag among the autocorrelation's strong peaks.
    Autocorrelation,
    /// Significant peaks of the periodogram, confirmed and refined on the autocorrelation
    /// (Vlachos et al. 2005). Alone of the three, it tests whether there is a period at all.
    Autoperiod,
}

impl Detector {
    /// Every detector, in the paper's order.
    pub const ALL: [Self; 3] = [Self::Fft, Self::Autocorrelation, Self::Autoperiod];

    /// The name in tables and legends.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fft => "FFT",
            Self::Autocorrelation => "Autocorrelation",
            Self::Autoperiod => "Autoperiod",
        }
    }

    /// The period of `record` in samples, from 2 to about half its length.
    ///
    /// `None` if there is none to find, and for a record that is constant, has fewer than eight
    /// samples or has one that is not finite. The same record always gives the same answer.
    pub fn period(self, record: &[f64]) -> Option<f64> {
        let signal = centred(record)?;
        let spectrum = Spectrum::of(&signal);
        match self {
            Self::Fft => first_strong(spectrum.peaks()),
            Self::Autocorrelation => first_strong(correlation::peaks(&spectrum.autocorrelation())),
            Self::Autoperiod => autoperiod::period(&signal, &spectrum),
        }
    }
}

impl fmt::Display for Detector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A maximum of the periodogram or of the autocorrelation.
#[derive(Clone, Copy, Debug)]
struct Peak {
    period: f64,
    height: f64,
}

fn first_strong(peaks: Vec<Peak>) -> Option<f64> {
    let highest = peaks.iter().map(|peak| peak.height).reduce(f64::max)?;
    peaks.iter().find(|peak| peak.height >= STRONG_PEAK_SHARE * highest).map(|peak| peak.period)
}

/// The record less its mean, scaled so that its squares neither overflow nor vanish.
fn centred(record: &[f64]) -> Option<Vec<f64>> {
    let is_usable = record.len() >= SHORTEST_RECORD
        && record.iter().all(|sample| sample.is_finite())
        && record.iter().any(|&sample| sample != record[0]);
    is_usable.then(|| {
        let largest = record.iter().map(|sample| sample.abs()).fold(0.0, f64::max);
        let mut signal: Vec<_> = record.iter().map(|sample| sample / largest).collect();
        let mean = signal.iter().sum::<f64>() / signal.len() as f64;
        signal.iter_mut().for_each(|sample| *sample -= mean);
        signal
    })
}
