//! The tick of a replay: chosen or checked.

use anyhow::{Result, bail};
use sbfa_lab::{EventLog, Tick, Timeline, choose_tick};
use sbfa_model::{Config, Rule};

use crate::{log_args::note_shared_ticks, mistake::Mistake, output};

/// Lays the log out on the tick `given`, or on one that suits, and says how that went.
pub fn lay_out(log: &EventLog, given: Option<Tick>, config: &Config) -> Result<(Tick, Timeline)> {
    let suitable = || choose_tick(log.times_without_strays(), config);
    let tick = given.unwrap_or_else(suitable);
    let timeline = Timeline::new(log, tick)?;

    let (gap, longest) = (timeline.median_gap(), config.periods.longest());
    if given.is_none() {
        output::note(format_args!("chose --tick {tick}, for a median gap of {gap} ticks"));
    } else if gap > f64::from(longest) {
        let complaint = format!(
            "with a tick of {tick} the median gap, {gap} ticks, is beyond the longest period, \
             {longest}; try --tick {}",
            suitable()
        );
        // The paper's rules are meant to reach longer intervals through multiples of a period.
        if config.rule == Rule::Track {
            bail!(Mistake(complaint));
        }
        output::note(complaint);
    }
    note_shared_ticks(log, &timeline);
    Ok((tick, timeline))
}
