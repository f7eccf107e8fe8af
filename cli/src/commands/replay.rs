//! `sbfa replay`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use sbfa_lab::{EventLog, ReplayError, Score, Tick, Timeline, replay};
use sbfa_model::Config;
use serde::Serialize;

use crate::log_args::{LogArgs, note_shared_ticks};
use crate::mistake::Mistake;
use crate::output::{self, is_same_file};
use crate::{core_args::CoreArgs, engine_args::EngineArgs, state_args::StateArgs};

#[derive(Debug, Args)]
pub struct Replay {
    #[command(flatten)]
    log: LogArgs,

    /// The real time of one step: 10s, 20ms, 6h [default: chosen to suit the periods]
    #[arg(long, value_name = "DURATION", allow_hyphen_values = true)]
    tick: Option<Tick>,

    /// Write the tick of each action to a file, one per line
    #[arg(long, value_name = "FILE")]
    actions: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    state: StateArgs,

    #[command(flatten)]
    core: CoreArgs,
}

impl Replay {
    pub fn execute(&self) -> Result<()> {
        let plan = self.state.plan(&self.core, "tracker", self.outputs())?;
        let config = &plan.config;
        let log = self.log.read()?;
        let tick = self.tick.unwrap_or_else(|| choose_tick(&log, config));
        let timeline = Timeline::new(&log, tick)?;
        self.protect_log()?;
        let mut actions = self.actions.as_deref().map(|path| self.create(path)).transpose()?;

        let record = |tick| actions.as_mut().map_or(Ok(()), |file| writeln!(file, "{tick}"));
        let score = self.engine.with_engine(&plan, |engine| {
            self.write_notes(config, &log, tick, &timeline);
            match replay(engine.automaton(), config.seed, &timeline, record) {
                Err(stopped @ ReplayError::StoppedActing { .. }) => {
                    bail!(Mistake(format!("{stopped}; lower --beta, or leave out period 0")))
                }
                result => Ok(result?),
            }
        })?;
        actions.as_mut().map_or(Ok(()), Write::flush).map_err(ReplayError::Record)?;

        if self.json {
            output::print_json(&Json::new(&score, tick))
        } else {
            output::print(|out| write_report(out, &score, tick))
        }
    }

    /// The files that will be written, other than the state.
    fn outputs(&self) -> impl Iterator<Item = PathBuf> {
        self.actions.iter().cloned().chain(self.engine.files())
    }

    /// Refuses an output that is the log under any name, be it a link or standard input.
    fn protect_log(&self) -> Result<(), Mistake> {
        let mut outputs = self.outputs().chain(self.state.saved_file().map(Path::to_owned));
        match outputs.find(|output| is_same_file(output, self.log.file())) {
            Some(output) => {
                Err(Mistake(format!("{} is the log itself; name another file", output.display())))
            }
            None => Ok(()),
        }
    }

    fn create(&self, actions: &Path) -> Result<impl Write + use<>, Mistake> {
        let file = output::create(actions)?;
        if self.engine.files().any(|trace| is_same_file(&trace, actions)) {
            let name = actions.display();
            return Err(Mistake(format!("--vcd and --actions both write {name}; rename one")));
        }
        Ok(file)
    }

    /// Says how the tick suits the log.
    fn write_notes(&self, config: &Config, log: &EventLog, tick: Tick, timeline: &Timeline) {
        note_shared_ticks(log, timeline);
        let (gap, longest) = (timeline.median_gap(), config.periods.longest());
        if self.tick.is_none() {
            output::note(format_args!("chose --tick {tick}, for a median gap of {gap} ticks"));
        } else if gap > f64::from(longest) {
            let better = choose_tick(log, config);
            output::note(format_args!(
                "the median gap, {gap} ticks, is beyond the longest period, {longest}; try --tick \
                 {better}"
            ));
        }
    }
}

/// The tick that puts the median gap halfway up the periods, with room on both sides.
fn choose_tick(log: &EventLog, config: &Config) -> Tick {
    Tick::near(log.median_gap() / f64::from(config.periods.longest().div_ceil(2)))
}

#[derive(Serialize)]
struct Json {
    events: usize,
    actions: u64,
    tick_s: f64,
    mean_delay_s: f64,
    gain: f64,
    period_s: Option<f64>,
}

impl Json {
    fn new(score: &Score, tick: Tick) -> Self {
        Self {
            events: score.events,
            actions: score.actions,
            tick_s: tick.seconds(),
            mean_delay_s: score.mean_delay * tick.seconds(),
            gain: score.gain(),
            // The paper's rules restart at their own late hits, so their weights show how they
            // poll and not the period of the source.
            period_s: None,
        }
    }
}

fn write_report(out: &mut dyn Write, score: &Score, tick: Tick) -> io::Result<()> {
    let Score { events, actions, mean_delay, .. } = *score;
    let delay = |ticks: f64| {
        let seconds = ticks * tick.seconds();
        let decimals = (3.0 - seconds.log10().floor()).max(0.0) as usize;
        format!("{seconds:.decimals$}s ({ticks:.2} ticks)")
    };
    writeln!(out, "tick         {tick}")?;
    writeln!(out, "events       {events}")?;
    writeln!(out, "actions      {actions} ({:.2} per event)", actions as f64 / events as f64)?;
    writeln!(out, "mean delay   {}", delay(mean_delay))?;
    writeln!(out, "blind timer  {} with as many actions", delay(score.timer_delay()))?;
    writeln!(out, "gain         {:.3} (above 1 beats the timer)", score.gain())
}
