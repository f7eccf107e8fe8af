//! The periods that a tracker's weights suggest.

use sbfa_model::{Automaton, Config, Driver};

use crate::events::replay::ticks_of;
use crate::events::{Answer, choose_tick, replay};

/// How often the weights are read. They forget, so the last reading knows only the log's end.
const READINGS: usize = 6;

/// The peaks that are taken from each reading.
const PEAKS: usize = 2;

/// A peak reaches this share of its period to each side.
const PEAK_WIDTH: f64 = 1.0 / 8.0;

/// The beats of an oscillator that vote. A peak can be any of these multiples of the period.
const BEATS: u16 = 4;

/// Lets the tracker learn from events that are `gaps` apart. All is in seconds.
///
/// This is a run of its own, with ages and a tick that suits, so that a source has one period
/// whatever core, price or limits it is then polled with.
pub(super) fn learn(gaps: &[f64]) -> Vec<f64> {
    let config = Config::preset("tracker").expect("this is a preset");
    let tick = choose_tick(&times(gaps, f64::INFINITY), &config);
    // Beyond the last beat, a silence takes longer and teaches no more.
    let last_beat = f64::from(BEATS * config.periods.longest()) * tick.seconds();
    let events = ticks_of(&times(gaps, last_beat), tick);
    if events.len() < 2 {
        return Vec::new();
    }

    let mut tracker = Driver::model(&config.design().expect("a preset has a design"));
    let (mut peaks, mut readings) = (Vec::new(), 0);
    replay(&mut tracker, config.seed, &events, Answer::Age, |poll, tracker| {
        let due = poll.collected * READINGS / events.len();
        if due > readings {
            readings = due;
            let mut weights = tracker.weights()?;
            peaks.extend((0..PEAKS).filter_map(|_| take_peak(&mut weights)));
        }
        Ok(())
    })
    .expect("the tracker never stops acting");
    let fractions =
        |peak: f64| (1..=BEATS).map(move |beat| peak * tick.seconds() / f64::from(beat));
    peaks.into_iter().flat_map(fractions).collect()
}

fn times(gaps: &[f64], longest_gap: f64) -> Vec<f64> {
    let later = gaps.iter().scan(0.0, |time, gap| {
        *time += gap.min(longest_gap);
        Some(*time)
    });
    [0.0].into_iter().chain(later).collect()
}

/// Clears the heaviest peak in the weights of periods 1, 2, 3…, and returns its centroid.
fn take_peak(weights: &mut [f64]) -> Option<f64> {
    let around = |index: usize| {
        let reach = ((index + 1) as f64 * PEAK_WIDTH).ceil() as usize;
        index.saturating_sub(reach)..weights.len().min(index + reach + 1)
    };
    let peaks =
        (0..weights.len()).map(|index| (around(index), weights[around(index)].iter().sum()));
    let (peak, mass): (_, f64) = peaks.max_by(|(_, a), (_, b)| f64::total_cmp(a, b))?;
    let moment: f64 = peak.clone().map(|index| (index + 1) as f64 * weights[index]).sum();
    weights[peak].fill(0.0);
    (mass > 0.0).then(|| moment / mass)
}
