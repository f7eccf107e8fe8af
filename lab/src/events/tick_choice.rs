//! A tick for a user who names none.

use sbfa_model::{Config, Rule};

use super::{Tick, median_gap};

/// The fewest ticks in a tracker's median gap. Round ticks lie up to 2.5 times apart, so the most
/// is 60.
const FEWEST_TICKS: f64 = 24.0;

/// The share of its periods in which a tracker does well.
const GOOD_RANGE: f64 = 0.4;

/// A tick that suits the core, for two or more rising `times` in seconds. Leave strays out of them.
pub fn choose_tick(times: &[f64], config: &Config) -> Tick {
    let (median, longest) = (median_gap(times.iter().copied()), config.periods.longest());
    if config.rule != Rule::Track {
        // Halfway up the periods leaves room on both sides.
        return Tick::near(median / f64::from(longest.div_ceil(2)));
    }
    let good_range = GOOD_RANGE * f64::from(longest);
    // The margin keeps a clock that runs a little fast on the same tick as a true one.
    let coarsest = 1.01 * median / FEWEST_TICKS.min(good_range / 2.0).max(1.0);
    // Where events come in bursts, the gaps worth learning are those between the bursts.
    let finest = upper_decile_gap(times) / good_range.max(1.0);

    let ticks = round_ticks();
    let fine_enough = ticks.iter().rposition(|tick| tick.seconds() <= coarsest).unwrap_or(0);
    let coarse_enough = ticks.iter().position(|tick| tick.seconds() >= finest);
    coarse_enough.map_or(Tick::near(coarsest.max(finest)), |index| ticks[index.max(fine_enough)])
}

fn upper_decile_gap(times: &[f64]) -> f64 {
    let mut gaps: Vec<_> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let rank = (gaps.len() - 1) * 9 / 10;
    *gaps.select_nth_unstable_by(rank, f64::total_cmp).1
}

/// Rising. Those below a day divide it.
fn round_ticks() -> Vec<Tick> {
    let (decimal, sixtieths) = (&[1, 2, 5, 10, 20, 50, 100, 200, 500][..], &[1, 2, 5, 10, 20, 30]);
    let units = [
        ("ns", decimal),
        ("us", decimal),
        ("ms", decimal),
        ("s", sixtieths),
        ("m", sixtieths),
        ("h", &[1, 2, 3, 6, 12]),
        ("d", decimal),
    ];
    let texts =
        units.iter().flat_map(|(unit, counts)| counts.iter().map(move |n| format!("{n}{unit}")));
    texts.map(|text| text.parse().expect("these are ticks")).collect()
}
