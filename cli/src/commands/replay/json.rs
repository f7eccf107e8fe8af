//! A replay's result for scripts.

use sbfa_lab::{Findings, Rhythm, Rival, Score, Tick};
use serde::Serialize;

#[derive(Serialize)]
pub struct Json {
    events: usize,
    tick_s: f64,
    #[serde(flatten)]
    score: Figures,
    period_s: Option<f64>,
    period_confidence: Option<f64>,
    former_period_s: Option<f64>,
    cycle: Option<Cycle>,
    common_gaps: Vec<CommonGap>,
    rivals: Rivals,
    build_command: Option<String>,
}

#[derive(Serialize)]
struct Figures {
    actions: u64,
    mean_delay_s: f64,
    p95_delay_s: f64,
    gain: f64,
}

#[derive(Serialize)]
struct Cycle {
    events: usize,
    length_s: f64,
}

#[derive(Serialize)]
struct CommonGap {
    gap_s: f64,
    share: f64,
}

#[derive(Serialize)]
struct Rivals {
    timer: Figures,
    nutch: Option<Figures>,
    phase_lock: Option<Figures>,
    pcr_ms: Option<Figures>,
}

impl Json {
    pub fn new(findings: &Findings, build_command: Option<String>) -> Self {
        let Findings { tick, score, ref rivals, ref rhythm } = *findings;
        let Rhythm { period, former_period, cycle, ref common_gaps } = *rhythm;
        let of = |wanted| {
            let &(_, score) = rivals.iter().find(|&&(rival, _)| rival == wanted)?;
            Some(Figures::new(score?, tick))
        };
        Self {
            events: score.events,
            tick_s: tick.seconds(),
            score: Figures::new(score, tick),
            period_s: period.map(|period| period.seconds),
            period_confidence: period.map(|period| period.confidence),
            former_period_s: former_period,
            cycle: cycle.map(|cycle| Cycle { events: cycle.events, length_s: cycle.seconds }),
            common_gaps: common_gaps
                .iter()
                .map(|gap| CommonGap { gap_s: gap.seconds, share: gap.share })
                .collect(),
            rivals: Rivals {
                timer: Figures::new(score.of_timer(), tick),
                nutch: of(Rival::Nutch),
                phase_lock: of(Rival::PhaseLock),
                pcr_ms: of(Rival::Paper),
            },
            build_command,
        }
    }
}

impl Figures {
    fn new(score: Score, tick: Tick) -> Self {
        Self {
            actions: score.actions,
            mean_delay_s: score.mean_delay * tick.seconds(),
            p95_delay_s: score.p95_delay * tick.seconds(),
            gain: score.gain(),
        }
    }
}
