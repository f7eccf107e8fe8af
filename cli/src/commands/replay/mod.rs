//! `sbfa replay`.

mod build_command;
mod json;
mod screen;
mod ticks;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{panic, thread};

use anyhow::{Result, bail};
use clap::Args;
use sbfa_lab::{
    Answer, Findings, Recording, ReplayError, ReplayReport, Rhythm, Rival, Score, Tick, replay,
};
use sbfa_model::{Automaton, Rule};

use self::{build_command::build_command, json::Json};
use crate::log_args::LogArgs;
use crate::mistake::Mistake;
use crate::output::{self, is_same_file};
use crate::state_file::Destination;
use crate::{core_args::CoreArgs, engine_args::EngineArgs, state_args::StateArgs};

#[derive(Debug, Args)]
pub struct Replay {
    #[command(flatten)]
    log: LogArgs,

    /// The real time of one step: 10s, 20ms, 6h [default: chosen to suit the log]
    #[arg(long, value_name = "DURATION", allow_hyphen_values = true)]
    tick: Option<Tick>,

    /// With each hit, tell the tracker the age of the newest event collected
    #[arg(long)]
    age: bool,

    /// Write the tick of each action to a file, one per line
    #[arg(long, value_name = "FILE")]
    actions: Option<PathBuf>,

    /// Write a page with delay against polls, the weights over time, and a time line
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,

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
        let plan = self.state.plan(&self.core, "tracker", self.outputs().map(|(_, file)| file))?;
        let config = &plan.config;
        let log = self.log.read()?;
        let (tick, timeline) = ticks::lay_out(&log, self.tick, config)?;
        let events = timeline.events();
        self.protect_log()?;
        self.keep_outputs_apart()?;
        let report = self.report.as_deref().map(Destination::new).transpose()?;
        let actions = self.actions.as_deref().map(output::create).transpose()?;
        // A link to the actions' file is seen for what it is only now that the file exists.
        self.keep_outputs_apart()?;

        let mut recording = report.is_some().then(|| Recording::new(events));
        let findings = self.engine.with_engine(&plan, |engine| {
            if self.age && config.rule != Rule::Track {
                output::note(format_args!("the rule {} makes no use of --age", config.rule));
            }
            if !log.strays().is_empty() {
                output::note("the wait for stray rows counts in the scores, but not in the period");
            }
            thread::scope(|scope| {
                let rivals = scope.spawn(|| Rival::score_all(events));
                let score = self.poll(
                    engine.automaton(),
                    config.seed,
                    events,
                    actions,
                    recording.as_mut(),
                )?;
                let rhythm = Rhythm::find(log.times_without_strays(), tick);
                let rivals = rivals.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
                Ok(Findings { tick, score, rivals, rhythm })
            })
        })?;

        let build = build_command(config, tick);
        if let Some((file, recording)) = report.zip(recording.as_ref()) {
            let page = ReplayReport {
                name: &self.log_name(),
                log: &log,
                config,
                answer: self.answer(),
                findings: &findings,
                recording,
                build_command: build.as_deref().ok(),
            };
            file.write(page.html().as_bytes())?;
        }
        if self.json {
            output::print_json(&Json::new(&findings, build.ok()))
        } else {
            output::print(|out| screen::write(out, &findings, &build, self.answer()))
        }
    }

    fn poll(
        &self,
        automaton: &mut dyn Automaton,
        seed: u32,
        events: &[u64],
        mut actions: Option<impl Write>,
        mut recording: Option<&mut Recording>,
    ) -> Result<Score> {
        let outcome = replay(automaton, seed, events, self.answer(), |poll, automaton| {
            actions.as_mut().map_or(Ok(()), |file| writeln!(file, "{}", poll.tick))?;
            Ok(recording.as_mut().map_or(Ok(()), |recording| recording.record(poll, automaton))?)
        });
        if let Err(stopped @ ReplayError::StoppedActing { .. }) = outcome {
            bail!(Mistake(format!("{stopped}; lower --beta, or leave out period 0")));
        }
        let score = outcome?;
        actions.as_mut().map_or(Ok(()), Write::flush).map_err(ReplayError::Record)?;
        Ok(score)
    }

    fn answer(&self) -> Answer {
        if self.age { Answer::Age } else { Answer::HitOrMiss }
    }

    /// Without its folder, which is no business of whoever the report is sent to.
    fn log_name(&self) -> String {
        self.log.file().file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// The files that will be written, other than the state, each after its flag.
    fn outputs(&self) -> impl Iterator<Item = (&'static str, PathBuf)> {
        let traces = self.engine.files().map(|file| ("--vcd", file));
        let actions = self.actions.clone().map(|file| ("--actions", file));
        traces.chain(actions).chain(self.report.clone().map(|file| ("--report", file)))
    }

    /// Refuses an output that is the log under any name, be it a link or standard input.
    fn protect_log(&self) -> Result<(), Mistake> {
        let state = self.state.saved_file().map(Path::to_owned);
        let mut outputs = self.outputs().map(|(_, file)| file).chain(state);
        match outputs.find(|output| is_same_file(output, self.log.file())) {
            Some(output) => {
                Err(Mistake(format!("{} is the log itself; name another file", output.display())))
            }
            None => Ok(()),
        }
    }

    fn keep_outputs_apart(&self) -> Result<(), Mistake> {
        for (index, (flag, file)) in self.outputs().enumerate() {
            let mut earlier = self.outputs().take(index).filter(|&(other, _)| other != flag);
            if let Some((other, _)) = earlier.find(|(_, other)| is_same_file(other, &file)) {
                let name = file.display();
                return Err(Mistake(format!("{other} and {flag} both write {name}; rename one")));
            }
        }
        Ok(())
    }
}
