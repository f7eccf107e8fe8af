//! The arguments that name an event log and say how to read it.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use sbfa_lab::{EventLog, LogOptions, TimeFormat, Timeline};

use crate::{mistake::Mistake, output};

#[derive(Debug, Args)]
pub struct LogArgs {
    /// A list, CSV, TSV, JSON Lines or text with a time on each row, or - for standard input
    log: PathBuf,

    /// The column of times, by name or by number from 1 [default: the one that looks like times]
    #[arg(long, value_name = "NAME|NUMBER")]
    column: Option<String>,

    /// How times are written: a unit such as seconds or milliseconds, or a strftime pattern such
    /// as %d/%m/%Y [default: the one that fits every row]
    #[arg(long, value_name = "UNIT|PATTERN")]
    format: Option<TimeFormat>,
}

impl LogArgs {
    /// Reads the log and says what was assumed, so that no row goes missing in silence.
    pub fn read(&self) -> Result<EventLog> {
        let log = self.read_quietly()?;
        let (skipped, strays) = (log.skipped(), log.stray_lines());
        match skipped.count() {
            0 => {}
            1 => output::note(format_args!("skipped 1 line without a time: {skipped}")),
            count => output::note(format_args!("skipped {count} lines without a time: {skipped}")),
        }
        log.assumptions().iter().for_each(output::note);
        if strays.count() > 0 {
            output::note(format_args!("far from the other rows, and perhaps mistyped: {strays}"));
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
        let options = LogOptions { column: self.column.clone(), format: self.format.clone() };
        if self.reads_standard_input() {
            return EventLog::read_with(io::stdin().lock(), &options).context("standard input");
        }
        let name = self.log.display();
        let file = File::open(&self.log).map_err(|error| {
            Mistake(format!("cannot read {name}: {error}; name a log, or - for standard input"))
        })?;
        EventLog::read_with(file, &options).with_context(|| name.to_string())
    }
}

/// Says so if there are fewer events than rows.
pub fn note_shared_ticks(log: &EventLog, timeline: &Timeline) {
    let (rows, events) = (log.rows(), timeline.events().len());
    if events < rows {
        output::note(format_args!("{rows} rows make {events} events, as some share a tick"));
    }
}
