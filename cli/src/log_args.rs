//! The arguments that name an event log and say how to read it.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use sbfa_lab::{EventLog, Timeline};

use crate::{mistake::Mistake, output};

#[derive(Debug, Args)]
pub struct LogArgs {
    /// A file with one time in seconds per row, or - for standard input
    log: PathBuf,
}

impl LogArgs {
    /// Reads the log and says what was assumed, so that no row goes missing in silence.
    pub fn read(&self) -> Result<EventLog> {
        let log = self.read_quietly()?;
        if let Some(header) = log.header() {
            output::note(format_args!("taking the first row, {header:?}, for a header"));
        }
        for stray in log.strays() {
            output::note(format_args!("line {} lies far from the rest", stray.line));
        }
        Ok(log)
    }

    /// The file that is read, which no output may overwrite.
    pub fn file(&self) -> &Path {
        if self.reads_standard_input() { Path::new("/dev/stdin") } else { &self.log }
    }

    fn reads_standard_input(&self) -> bool {
        self.log == Path::new("-")
    }

    fn read_quietly(&self) -> Result<EventLog> {
        if self.reads_standard_input() {
            return EventLog::read(io::stdin().lock()).context("standard input");
        }
        let name = self.log.display();
        let file = File::open(&self.log).map_err(|error| {
            Mistake(format!("cannot read {name}: {error}; name a log, or - for standard input"))
        })?;
        EventLog::read(file).with_context(|| name.to_string())
    }
}

/// Says so if there are fewer events than rows.
pub fn note_shared_ticks(log: &EventLog, timeline: &Timeline) {
    let (rows, events) = (log.rows(), timeline.events().len());
    if events < rows {
        output::note(format_args!("{rows} rows make {events} events, as some share a tick"));
    }
}
