//! Reading a log: its layout is found, then its column of times, then their format.

mod cell;
mod column;
mod error;
mod format;
mod header;
mod layout;
mod lines;
mod reading;
mod rollover;
mod strays;
mod unit;

use std::io::{BufRead, BufReader, Read};
use std::ops::Range;

use regex::{Captures, Regex};

use column::Column;
pub use error::LogError;
pub use format::TimeFormat;
use header::Head;
use layout::Layout;
pub use lines::Lines;
use reading::Reading;
pub use strays::Stray;

/// The most events that a log can hold.
pub const MAX_EVENTS: usize = 10_000_000;

/// The rows from which the layout, the header and the column are found.
const SAMPLE_ROWS: usize = 200;

/// Nanoseconds. Times stay whole until their origin is gone, as an `f64` blurs Unix times.
type Nanos = i128;

const SECOND: Nanos = 1_000_000_000;
const DAY: Nanos = 86_400 * SECOND;

/// What settles an ambiguous log.
#[derive(Clone, Debug, Default)]
pub struct LogOptions {
    /// The column of times: its name, or its number from 1.
    pub column: Option<String>,
    /// How the times are written.
    pub format: Option<TimeFormat>,
}

/// The times at which something happened: two or more, in seconds.
#[derive(Clone, Debug, PartialEq)]
pub struct EventLog {
    times: Vec<f64>,
    body: Range<usize>,
    strays: Vec<Stray>,
    rows: usize,
    skipped: Lines,
    assumptions: Vec<String>,
}

impl EventLog {
    /// Reads a list, a table, JSON Lines, or lines of text that start with a time, in any order.
    pub fn read(input: impl Read) -> Result<Self, LogError> {
        Self::read_with(input, &LogOptions::default())
    }

    /// Reads a log whose column or format is given.
    pub fn read_with(input: impl Read, options: &LogOptions) -> Result<Self, LogError> {
        let text = read_text(input)?;
        let layout = Layout::detect(&text, options)?;
        let head = Head::find(&text, &layout, options);
        let column = Column::choose(&head, options)?;
        let reading = Reading::of(&text, &head, &column, options.format.as_ref())?;
        drop(text);
        Self::new(reading)
    }

    fn new(
        Reading { times: rows, lines, skipped, assumptions }: Reading,
    ) -> Result<Self, LogError> {
        let mut rising = rows.clone();
        rising.sort_unstable();
        rising.dedup();
        if rising.len() < 2 {
            return Err(LogError::TooFewEvents(rising.len()));
        }
        let seconds = |nanos: Nanos| nanos as f64 / SECOND as f64;
        let since = |origin| rising.iter().map(|time| seconds(time - origin)).collect::<Vec<_>>();
        let body = strays::body(&since(rising[0]));
        let (origin, last) = (rising[body.start], rising[body.end - 1]);
        let strays = (rows.iter().zip(lines))
            .filter(|&(time, _)| !(origin..=last).contains(time))
            .map(|(time, line)| Stray { line, time: seconds(time - origin) })
            .collect();
        Ok(Self { times: since(origin), body, strays, rows: rows.len(), skipped, assumptions })
    }

    /// The different times, rising, from the first that is not a stray.
    pub fn times(&self) -> &[f64] {
        &self.times
    }

    /// The rows that lie absurdly far from the rest, by line. They are among the times.
    pub fn strays(&self) -> &[Stray] {
        &self.strays
    }

    /// The lines of the strays.
    pub fn stray_lines(&self) -> Lines {
        self.strays.iter().map(|stray| stray.line).collect()
    }

    /// The times from which to estimate a period: two or more, rising.
    pub fn times_without_strays(&self) -> &[f64] {
        &self.times[self.body.clone()]
    }

    /// The number of rows that held a time, repeats included.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The lines that held something, but no time: headers, comments and the like.
    pub fn skipped(&self) -> &Lines {
        &self.skipped
    }

    /// What the log left open and how it was taken, in words for the user.
    pub fn assumptions(&self) -> &[String] {
        &self.assumptions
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

/// The text, with plain line ends and spaces, and no colour codes. Too long a log is refused before
/// any of it is parsed.
fn read_text(input: impl Read) -> Result<String, LogError> {
    let (mut input, mut bytes, mut rows) = (BufReader::new(input), Vec::new(), 0);
    while let length @ 1.. = input.read_until(b'\n', &mut bytes)? {
        rows += usize::from(bytes[bytes.len() - length..].iter().any(u8::is_ascii_digit));
        if rows > MAX_EVENTS + SAMPLE_ROWS {
            return Err(LogError::TooManyEvents);
        }
    }
    let unplain = Regex::new("\r\n?|[\u{a0}\u{202f}]|\x1b\\[[0-9;]*m").expect("a valid pattern");
    let plain = |found: &Captures| match found[0].chars().next() {
        Some('\r') => "\n",
        Some('\x1b') => "",
        _ => " ",
    };
    Ok(unplain.replace_all(&encoding_rs::UTF_8.decode(&bytes).0, plain).into_owned())
}

/// Whether more than half of the `items` pass the `test`.
fn most<T>(items: &[T], test: impl Fn(&T) -> bool) -> bool {
    2 * items.iter().filter(|item| test(item)).count() > items.len()
}
