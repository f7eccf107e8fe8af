//! The three detectors, on series whose period is known.

use std::f64::consts::TAU;

use sbfa_lab::detectors::Detector::{self, *};

/// Uniform from −1 to 1. The generator is spelt out so that any language can make the same series.
fn noise(seed: u64) -> impl Iterator<Item = f64> {
    let next = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    let states = std::iter::successors(Some(seed), next).skip(2);
    states.map(|state| (state >> 11) as f64 / (1_u64 << 52) as f64 - 1.0)
}

#[derive(Clone, Copy, Debug)]
enum Wave {
    Sine,
    Square,
    Sawtooth,
    Pulses,
}

impl Wave {
    /// Samples 1 to `length`, plus noise of the given amplitude.
    fn series(self, period: u32, length: u32, amplitude: f64, seed: u64) -> Vec<f64> {
        let clean = (1..=length).map(|step| {
            let phase = f64::from(step % period) / f64::from(period);
            match self {
                Self::Sine => (TAU * phase).sin(),
                Self::Square => f64::from(phase < 0.5),
                Self::Sawtooth => phase,
                Self::Pulses => f64::from(phase == 0.0),
            }
        });
        clean.zip(noise(seed)).map(|(sample, noise)| sample + amplitude * noise).collect()
    }
}

#[track_caller]
fn assert_all_find(period: u32, record: &[f64]) {
    for detector in Detector::ALL {
        let found = detector.period(record);
        let is_right = found.map(f64::round) == Some(period.into());
        assert!(is_right, "{detector} gave {found:?} for {period} in {} samples", record.len());
    }
}

#[test]
fn clean_pulse_trains_give_their_fundamental() {
    for period in (2..=50).chain([113, 256]) {
        for length in [20 * period, 33 * period + 1, 50 * period - 1] {
            assert_all_find(period, &Wave::Pulses.series(period, length, 0.0, 0));
        }
    }
}

#[test]
fn noisy_pulse_trains_give_their_fundamental() {
    for period in [2, 3, 7, 24, 50] {
        for seed in 1..=20 {
            assert_all_find(period, &Wave::Pulses.series(period, 100 * period, 0.25, seed));
        }
    }
}

#[test]
fn lost_pulses_and_stray_misses_do_not_hide_the_period() {
    for seed in 1..=20 {
        let record = (1..=4800).zip(noise(seed)).map(|(step, chance)| match step % 24 {
            0 => f64::from(chance < 0.6),
            _ => -f64::from(chance > 0.95),
        });
        assert_all_find(24, &record.collect::<Vec<_>>());
    }
}

#[test]
fn the_fft_resolves_a_period_between_whole_samples() {
    let record: Vec<_> = (0..1000).map(|step| (TAU * f64::from(step) / 17.3).sin()).collect();
    assert!((Fft.period(&record).unwrap() - 17.3).abs() < 0.01);
}

#[test]
fn scale_and_offset_do_not_matter() {
    let pulses = Wave::Pulses.series(24, 1200, 0.0, 0);
    for (scale, offset) in [(f64::MAX, 0.0), (5e-324, 0.0), (-1.0, 1e6)] {
        assert_all_find(24, &pulses.iter().map(|x| scale * x + offset).collect::<Vec<_>>());
    }
}

#[test]
fn unusable_records_have_no_period() {
    let pulses = Wave::Pulses.series(2, 100, 0.0, 0);
    let short = (0..8).map(|length| pulses[..length].to_vec());
    let constant = [0.0, 0.1, -1e300].map(|level| vec![level; 100]);
    let broken = [f64::NAN, f64::INFINITY, -f64::INFINITY].map(|x| [&pulses[..], &[x]].concat());
    for record in short.chain(constant).chain(broken) {
        assert_eq!(Detector::ALL.map(|detector| detector.period(&record)), [None; 3], "{record:?}");
    }
}

#[test]
fn every_short_record_of_actions_gives_none_or_a_period_that_fits() {
    for code in 0..3_u32.pow(8) {
        let record: Vec<_> = (0..8).map(|at| f64::from(code / 3_u32.pow(at) % 3) - 1.0).collect();
        for period in Detector::ALL.into_iter().filter_map(|detector| detector.period(&record)) {
            assert!((2.0..8.0).contains(&period), "{period} in {record:?}");
        }
    }
}

#[test]
fn autoperiod_rarely_finds_a_period_in_noise() {
    let record = |seed| noise(seed).take(300).collect::<Vec<_>>();
    let found = (1..=300).filter_map(|seed| Autoperiod.period(&record(seed))).count();
    // The 99th percentile of 100 shuffles is passed by 2 in 101: 6 here, with a deviation of 2.4.
    assert!(found <= 13, "{found}");
}

/// The period and length of each series that was also given to pyriodicity.
const SHARED_SHAPES: [(u32, u32); 3] = [(7, 300), (24, 1000), (50, 2020)];

/// What pyriodicity 0.8.2 gave for each shape, clean and then noisy, by FFT, autocorrelation and
/// Autoperiod. Where its Autoperiod gave several periods, this is the longest.
const PYRIODICITY: [(Wave, [[u32; 6]; 3]); 4] = [
    (Wave::Sine, [[7, 7, 24, 24, 50, 50], [7, 7, 24, 24, 50, 50], [7, 7, 24, 24, 50, 50]]),
    (Wave::Square, [[7, 7, 24, 24, 50, 50], [7, 7, 24, 24, 50, 50], [7, 7, 24, 24, 50, 50]]),
    (Wave::Sawtooth, [[7, 7, 24, 24, 50, 50], [7, 7, 24, 24, 50, 50], [7, 7, 24, 24, 50, 50]]),
    (Wave::Pulses, [[7, 7, 3, 8, 2, 2], [7, 7, 24, 24, 50, 50], [7, 7, 24, 24, 50, 9]]),
];

#[test]
fn pyriodicity_agrees_except_where_it_misses_the_fundamental() {
    let (mut seed, mut differences) = (0, Vec::new());
    for (wave, answers) in PYRIODICITY {
        let cases = SHARED_SHAPES.into_iter().flat_map(|shape| [(shape, 0.0), (shape, 0.25)]);
        for (case, ((period, length), amplitude)) in cases.enumerate() {
            seed += 1;
            let record = wave.series(period, length, amplitude, seed);
            for (detector, theirs) in Detector::ALL.into_iter().zip(answers) {
                let ours = detector.period(&record).unwrap().round() as u32;
                differences.extend((ours != theirs[case]).then_some((detector, seed, ours)));
            }
        }
    }
    let explained_in_the_manual =
        [(Fft, 21, 24), (Fft, 22, 24), (Fft, 23, 50), (Fft, 24, 50), (Autoperiod, 24, 50)];
    assert_eq!(differences, explained_in_the_manual);
}
