//! The period of a log. A tracker's weights propose it, and the gaps confirm and refine it.

mod beat;
mod chance;
mod common;
mod cycle;
mod proposals;

use std::borrow::Cow;

use beat::Beat;
pub use common::CommonGap;
pub use cycle::Cycle;

use super::{Tick, median_gap};

/// A long log is judged by this many stretches, spread from its start to its end.
const STRETCHES: usize = 16;

/// The gaps in each stretch.
const STRETCH: usize = 256;

/// The gaps that show what a source is doing now.
const RECENT: usize = 48;

/// What recurs in a log.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rhythm {
    /// `None` if there is no rhythm that chance would not explain.
    pub period: Option<Period>,
    /// The period of the log as a whole, in seconds, if its source has since left it.
    pub former_period: Option<f64>,
    /// A pattern of unequal gaps. Its length is the period, unless the events keep a shorter one.
    pub cycle: Option<Cycle>,
    /// The commonest first.
    pub common_gaps: Vec<CommonGap>,
}

/// The time after which a source repeats itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Period {
    /// Its length.
    pub seconds: f64,
    /// 1 less an estimate, on the high side, of how often a log with no rhythm fits some period
    /// as well.
    pub confidence: f64,
    /// Whether it was found in the log's last events, and not in the whole.
    pub is_recent: bool,
}

impl Rhythm {
    /// The rhythm of two or more rising `times`, in seconds. Leave strays out of them. The `tick`
    /// decides only which bursts count as one event.
    pub fn find(times: &[f64], tick: Tick) -> Self {
        let times = merge_bursts(times, tick);
        let gaps: Vec<_> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let sample = sample(&gaps);
        let proposals = proposals::learn(&sample);
        let (cycle, common_gaps) = (Cycle::find(&sample), CommonGap::find(&sample));

        let whole = Beat::best(&sample, &proposals).map(|beat| beat.refined(&gaps));
        let recent = recent_beat(&gaps, &proposals);
        let (period, former_period) = match (whole, recent, cycle) {
            (_, _, Some(cycle)) if !whole.is_some_and(Beat::explains_a_cycle) => {
                (Some(cycle.period()), None)
            }
            (_, Some(recent), None) if !whole.is_some_and(|beat| beat.allows(recent.seconds)) => {
                let period = Period { is_recent: true, ..recent.period() };
                (Some(period), whole.map(|beat| beat.seconds))
            }
            _ => (whole.map(Beat::period), None),
        };
        Self { period, former_period, cycle, common_gaps }
    }
}

/// Keeps the first of events that follow each other within a tick, if that leaves them well apart.
/// Thinning a log that is dense throughout would give it a rhythm that it does not have.
fn merge_bursts(times: &[f64], tick: Tick) -> Cow<'_, [f64]> {
    let after_pauses = times.windows(2).filter(|pair| pair[1] - pair[0] >= tick.seconds());
    let firsts: Vec<_> = [times[0]].into_iter().chain(after_pauses.map(|pair| pair[1])).collect();
    let ticks_each = |burst: f64| burst / firsts.len() as f64 / tick.seconds();
    let within = times.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap < tick.seconds());
    let are_bursts = firsts.len() > 2
        && ticks_each(within.sum()) < 2.0
        && median_gap(firsts.iter().copied()) >= 8.0 * tick.seconds();
    if are_bursts { firsts.into() } else { times.into() }
}

fn sample(gaps: &[f64]) -> Vec<f64> {
    if gaps.len() <= STRETCHES * STRETCH {
        return gaps.to_vec();
    }
    let starts = (0..STRETCHES).map(|index| index * (gaps.len() - STRETCH) / (STRETCHES - 1));
    starts.flat_map(|start| &gaps[start..start + STRETCH]).copied().collect()
}

/// The beat of the last gaps, if it is plain enough to overrule the rest.
fn recent_beat(gaps: &[f64], proposals: &[f64]) -> Option<Beat> {
    let recent = &gaps[gaps.len().checked_sub(RECENT)?..];
    Beat::best(recent, proposals).filter(|beat| beat.is_plain()).map(|beat| beat.refined(recent))
}

/// The upper median of one or more `values`.
fn median(mut values: Vec<f64>) -> f64 {
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f64::total_cmp).1
}
