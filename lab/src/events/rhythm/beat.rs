//! Whether gaps lie near the multiples of a period more often than luck would have it.
//!
//! Gaps from any smooth distribution come within `w` periods of a multiple about `2w` of the time.
//! Testing against that, and not against Poisson events, keeps bursty logs from passing.

use super::chance::{SIGNIFICANT, log_tail};
use super::{Period, median};

/// How near a multiple a gap must be, in periods. Each is tried.
const TOLERANCES: [f64; 6] =
    [1.0 / 4.0, 1.0 / 8.0, 1.0 / 16.0, 1.0 / 32.0, 1.0 / 64.0, 1.0 / 128.0];

/// A gap of more periods is an outage, after which the phase may be any.
const MOST_PERIODS: f64 = 16.0;

/// With fewer gaps of a single period than this, it is only a common divisor of the gaps.
const LEAST_SINGLES: f64 = 0.15;

/// Of the gaps that luck would leave off the beat, this share must be on it. In a long log even a
/// slight hump is significant.
const LEAST_EXCESS: f64 = 0.3;

/// The seconds to which clocks round. Every gap is a multiple of its clock's, rhythm or not.
const CLOCK_UNITS: [f64; 5] = [86_400.0, 1.0, 0.1, 0.01, 0.001];

/// A period, and how well some gaps keep it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beat {
    pub seconds: f64,
    tolerance: f64,
    /// The share of the gaps that are on the beat.
    share: f64,
    /// The share that are on the beat and one period long.
    singles: f64,
    log_chance: f64,
}

impl Beat {
    /// The most significant beat near any of the `proposals`, if there is one.
    pub fn best(gaps: &[f64], proposals: &[f64]) -> Option<Self> {
        let grain = common_divisor(gaps);
        let mut beats = Vec::new();
        for &proposal in proposals {
            let mut centre = proposal;
            for tolerance in TOLERANCES {
                // The median finds a sharp peak among other gaps, and the mean centres a wide one.
                centre = median_period(gaps, centre, tolerance);
                let centres = [centre, mean_period(gaps, centre, 2.0 * tolerance)];
                beats.extend(
                    centres.into_iter().filter_map(|at| Self::test(gaps, at, tolerance, grain)),
                );
            }
        }
        beats.into_iter().min_by(|a, b| a.log_chance.total_cmp(&b.log_chance))
    }

    fn test(gaps: &[f64], seconds: f64, tolerance: f64, grain: f64) -> Option<Self> {
        let multiples = || near_multiples(gaps, seconds, tolerance).map(|(_, periods)| periods);
        let singles = multiples().filter(|&periods| periods == 1.0).count();
        let on_beat = multiples().filter(|&periods| periods >= 1.0).count();
        let (on_beat, luck) = if grain < 0.75 * seconds {
            // Rounded gaps take few values, and luck goes by how many of those are on the beat.
            let values = (2.0 * tolerance * seconds / grain).floor() + 1.0;
            (on_beat, values * grain / seconds)
        } else if CLOCK_UNITS.iter().any(|unit| (grain / unit - 1.0).abs() < 1e-6) {
            // Such a period shows only in that few of the clock's units go without an event.
            (singles, 0.5)
        } else {
            (on_beat, 2.0 * tolerance)
        };
        let [share, singles] = [on_beat, singles].map(|count| count as f64 / gaps.len() as f64);
        if luck >= 1.0 || singles < LEAST_SINGLES || share - luck < LEAST_EXCESS * (1.0 - luck) {
            return None;
        }
        // The period was fitted to these gaps, which is as good as trying every distinct one.
        let tries = TOLERANCES.len() as f64 / tolerance;
        let log_chance = log_tail(on_beat, gaps.len(), luck) + tries.ln();
        (log_chance <= SIGNIFICANT.ln()).then_some(Self {
            seconds,
            tolerance,
            share,
            singles,
            log_chance,
        })
    }

    /// The same beat, with its period averaged over all `gaps` that are not far off it.
    pub fn refined(self, gaps: &[f64]) -> Self {
        // A gap halfway between two multiples is neither.
        let reach = f64::min(4.0 * self.tolerance, 0.45);
        let refine = |seconds, _| mean_period(gaps, seconds, reach);
        Self { seconds: (0..3).fold(self.seconds, refine), ..self }
    }

    /// Whether most gaps are one period, beyond doubt.
    pub fn is_plain(self) -> bool {
        self.singles >= 0.75 && self.log_chance <= 2.0 * SIGNIFICANT.ln()
    }

    /// Whether a cycle of these gaps is no more than a pattern of beats that are left out.
    pub fn explains_a_cycle(self) -> bool {
        self.singles >= 0.75 || self.share >= 0.9 && self.tolerance <= 1.0 / 32.0
    }

    /// Whether a spell of gaps of so many `seconds` is just this beat, drifting or skipping.
    pub fn allows(self, seconds: f64) -> bool {
        let periods = seconds / self.seconds;
        (periods - periods.round().max(1.0)).abs() <= 2.0 * self.tolerance.min(1.0 / 8.0)
    }

    pub fn period(self) -> Period {
        Period { seconds: self.seconds, confidence: 1.0 - self.log_chance.exp(), is_recent: false }
    }
}

/// Each gap within `tolerance` periods of a multiple, and that multiple, which may be 0.
fn near_multiples(gaps: &[f64], period: f64, tolerance: f64) -> impl Iterator<Item = (f64, f64)> {
    gaps.iter().filter_map(move |&gap| {
        let periods = (gap / period).round();
        (periods <= MOST_PERIODS && (gap / period - periods).abs() <= tolerance)
            .then_some((gap, periods))
    })
}

/// Time over periods. The error of an event's time cancels between the gaps on either side of it.
fn mean_period(gaps: &[f64], period: f64, tolerance: f64) -> f64 {
    let add = |(time, count), (gap, periods)| (time + gap, count + periods);
    let (time, count) = near_multiples(gaps, period, tolerance).fold((0.0, 0.0), add);
    if count > 0.0 { time / count } else { period }
}

/// The median of the gaps that are about one period long.
fn median_period(gaps: &[f64], period: f64, tolerance: f64) -> f64 {
    let is_near = |gap: &f64| (gap / period - 1.0).abs() <= tolerance;
    let near: Vec<_> = gaps.iter().copied().filter(is_near).collect();
    if near.is_empty() { period } else { median(near) }
}

/// The greatest common divisor of the gaps, each taken to five digits of the median or so.
fn common_divisor(gaps: &[f64]) -> f64 {
    let unit = 10_f64.powf(median(gaps.to_vec()).log10().floor() - 4.0);
    let euclid = |mut a: u64, mut b: u64| {
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a
    };
    gaps.iter().map(|gap| (gap / unit).round() as u64).fold(0, euclid) as f64 * unit
}
