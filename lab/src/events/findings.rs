//! What a replay has found, in words and figures.

use super::words::{duration, number, percent, unit};
use super::{Period, Rhythm, Rival, Score, Tick};

/// The answer to "how well would this core do on my log?".
#[derive(Clone, Debug, PartialEq)]
pub struct Findings {
    /// The real time of one step.
    pub tick: Tick,
    /// How the core did.
    pub score: Score,
    /// How each rival did, unless it stopped acting.
    pub rivals: Vec<(Rival, Option<Score>)>,
    /// What recurs in the log.
    pub rhythm: Rhythm,
}

impl Findings {
    /// The headings of the [`comparison`](Self::comparison)'s figures.
    pub const COLUMNS: [&str; 4] = ["polls per event", "mean delay", "95th percentile", "gain"];

    /// What stands in for the figures of a rival that has none.
    pub const STOPPED: &str = "stopped acting before the last event";

    /// The log and its rhythm, as labels and their texts.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let Rhythm { period, former_period, cycle, common_gaps } = &self.rhythm;
        let mut facts = vec![
            ("events", self.score.events.to_string()),
            ("tick", self.tick.to_string()),
            ("period", period.map_or("no rhythm".into(), |period| self.describe(period))),
        ];
        if let Some(former) = former_period {
            facts.push(("earlier", format!("a period of {}", duration(*former))));
        }
        if let Some(cycle) = cycle {
            let length = duration(cycle.seconds);
            facts.push((
                "cycle",
                format!("{} events in a pattern that repeats every {length}", cycle.events),
            ));
        }
        // A lone common gap beside a period is that period again.
        if common_gaps.len() > usize::from(period.is_some()) {
            let gaps = common_gaps
                .iter()
                .map(|gap| format!("{} ({})", duration(gap.seconds), percent(gap.share)));
            facts.push(("common gaps", gaps.collect::<Vec<_>>().join(", ")));
        }
        facts
    }

    /// The name and the figures of the core, the blind timer and each rival.
    pub fn comparison(&self) -> Vec<(&'static str, Option<[String; 4]>)> {
        let figures = |score| figures(score, self.tick, self.score.mean_delay);
        let own = [("this core", Some(self.score)), ("blind timer", Some(self.score.of_timer()))];
        let rivals = self.rivals.iter().map(|&(rival, score)| (rival.name(), score));
        own.into_iter().chain(rivals).map(|(name, score)| (name, score.map(figures))).collect()
    }

    fn describe(&self, period: Period) -> String {
        let (length, ticks) =
            (duration(period.seconds), number(period.seconds / self.tick.seconds()));
        let confidence = match period.confidence {
            0.999.. => "above 99.9%".into(),
            lower => format!("{:.1}%", 100.0 * lower),
        };
        let when = if period.is_recent { " of late" } else { "" };
        format!("{length} ({ticks} ticks){when}, confidence {confidence}")
    }
}

/// A score under the [`COLUMNS`](Findings::COLUMNS). The rows of a table share the unit that suits
/// a `usual` delay, in ticks.
pub(super) fn figures(score: Score, tick: Tick, usual: f64) -> [String; 4] {
    let (unit, length) = unit(usual * tick.seconds());
    let delay = |ticks: f64| format!("{}{unit}", number(ticks * tick.seconds() / length));
    [
        format!("{:.2}", score.polls_per_event()),
        delay(score.mean_delay),
        delay(score.p95_delay),
        format!("{:.2}", score.gain()),
    ]
}
