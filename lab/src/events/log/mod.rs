mod strays;

use std::{io::Read, ops::Range};

use csv::{ByteRecord, ReaderBuilder, Terminator};

pub use strays::Stray;

/// The most events that a log can hold.
pub const MAX_EVENTS: usize = 10_000_000;

/// No clock reads this many seconds, and below it no difference of two times overflows.
const MAX_TIME: f64 = 1e20;

/// The times at which something happened: two or more, in seconds.
#[derive(Clone, Debug, PartialEq)]
pub struct EventLog {
    times: Vec<f64>,
    body: Range<usize>,
    strays: Vec<Stray>,
    rows: usize,
    header: Option<String>,
}

/// Why a log cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages are the documentation")]
pub enum LogError {
    #[error("line {line}: {row:?} is not a time; write one number of seconds per row")]
    BadRow { line: u64, row: String },
    #[error("it has more than {MAX_EVENTS} events; replay a part of it")]
    TooManyEvents,
    #[error("a replay needs at least 2 different times, and it has {0}")]
    TooFewEvents(usize),
    #[error(transparent)]
    Read(#[from] csv::Error),
}

impl EventLog {
    /// Reads one time per row, in any order, below an optional header.
    pub fn read(input: impl Read) -> Result<Self, LogError> {
        // With `\n` as the only terminator, and one after the last row, `line_of` is exact.
        let mut reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .terminator(Terminator::Any(b'\n'))
            .from_reader(input.chain(&b"\n"[..]));
        let (mut times, mut header, mut record) = (Vec::new(), None, ByteRecord::new());
        let mut rows = Vec::new();
        while reader.read_byte_record(&mut record)? {
            let mut cells = record.iter().map(<[u8]>::trim_ascii).filter(|cell| !cell.is_empty());
            let Some(cell) = cells.next() else { continue };
            let alone = cells.next().is_none();
            match parse_number(cell) {
                Some(_) if times.len() == MAX_EVENTS => return Err(LogError::TooManyEvents),
                Some(time) if alone && time.abs() < MAX_TIME => {
                    times.push(time);
                    rows.push(Stray { line: line_of(&record, reader.position().line()), time });
                }
                None if times.is_empty() && header.is_none() && is_name(cell) => {
                    header = Some(excerpt(&record));
                }
                _ => {
                    let line = line_of(&record, reader.position().line());
                    return Err(LogError::BadRow { line, row: excerpt(&record) });
                }
            }
        }
        times.sort_unstable_by(f64::total_cmp);
        times.dedup();
        if times.len() < 2 {
            return Err(LogError::TooFewEvents(times.len()));
        }
        let body = strays::body(&times, super::median_gap(times.iter().copied()));
        let usual = times[body.start]..=times[body.end - 1];
        let strays = rows.iter().filter(|row| !usual.contains(&row.time)).copied().collect();
        Ok(Self { times, body, strays, rows: rows.len(), header })
    }

    /// The different times, rising.
    pub fn times(&self) -> &[f64] {
        &self.times
    }

    /// The rows that lie absurdly far from the rest, by line. They are among the times.
    pub fn strays(&self) -> &[Stray] {
        &self.strays
    }

    /// The times from which to estimate a period: two or more, rising.
    pub fn times_without_strays(&self) -> &[f64] {
        &self.times[self.body.clone()]
    }

    /// The number of rows that held a time, repeats included.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The row that was taken for a header, if any.
    pub fn header(&self) -> Option<&str> {
        self.header.as_deref()
    }

    /// The seconds from the first event to the last.
    pub fn span(&self) -> f64 {
        self.times[self.times.len() - 1] - self.times[0]
    }

    /// The median of the seconds between one event and the next.
    pub fn median_gap(&self) -> f64 {
        super::median_gap(self.times.iter().copied())
    }
}

fn parse_number(cell: &[u8]) -> Option<f64> {
    str::from_utf8(cell).ok()?.parse().ok()
}

/// Tells a column's name from a mistyped time, which must not pass for a header.
fn is_name(cell: &[u8]) -> bool {
    !matches!(cell[0], b'0'..=b'9' | b'+' | b'-' | b'.') && !cell.contains(&b'\n')
}

/// Counts back from the reader's line, since a record's own position is before any blank lines.
fn line_of(record: &ByteRecord, next_line: u64) -> u64 {
    let bytes = record.as_slice();
    let inner = bytes.strip_suffix(b"\n").unwrap_or(bytes);
    next_line - 1 - inner.iter().filter(|&&byte| byte == b'\n').count() as u64
}

/// As much of a row as suits a message.
fn excerpt(record: &ByteRecord) -> String {
    let row = record.iter().collect::<Vec<_>>().join(&b',');
    String::from_utf8_lossy(row.trim_ascii()).chars().take(40).collect()
}
