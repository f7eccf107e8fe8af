//! Reading a whole column, in the one format that fits all of it.

use super::cell::{is_apart, named_unit, resembles_time};
use super::format::Stamp;
use super::layout::{Layout, Row};
use super::rollover::Cycle;
use super::{
    Lines, LogError, MAX_EVENTS, Nanos, TimeFormat, column::Column, header::Head, unit::Unit,
};

/// The days by which spreadsheets count the years 2000 to 2050.
const SERIAL_DATES: std::ops::Range<f64> = 36_526.0..54_789.0;

#[derive(Default)]
pub(super) struct Reading {
    /// The time of each row, in the order of the log.
    pub times: Vec<Nanos>,
    pub lines: Vec<u64>,
    pub skipped: Lines,
    pub assumptions: Vec<String>,
}

/// Why a format does not fit, after it had fitted so many rows.
struct Misfit {
    rows: usize,
    error: LogError,
}

impl Reading {
    pub fn of(
        text: &str,
        head: &Head,
        column: &Column,
        given: Option<&TimeFormat>,
    ) -> Result<Self, LogError> {
        let formats = given.map_or_else(|| open_formats(head, column), |f| Ok(vec![f.clone()]))?;
        let (mut fits, mut misfits) = (Vec::<(TimeFormat, Self)>::new(), Vec::new());
        for format in formats {
            match Self::in_format(text, head, column, &format) {
                Ok(reading) if fits.iter().any(|(_, other)| other.has_gaps_of(&reading)) => {}
                Ok(reading) => fits.push((format, reading)),
                Err(Misfit { error: error @ LogError::TooManyEvents, .. }) => return Err(error),
                Err(misfit) => misfits.push(misfit),
            }
        }
        if fits.len() > 1 {
            let choices: Vec<_> =
                fits.iter().map(|(format, _)| format!("--format {format}")).collect();
            return Err(ambiguous(head, column, choices.join(" or ")));
        }
        let Some((format, mut reading)) = fits.pop() else {
            let farthest = misfits.into_iter().max_by_key(|misfit| misfit.rows);
            return Err(farthest.map_or(LogError::TooFewEvents(0), |misfit| misfit.error));
        };
        let is_plain = [TimeFormat::count(Unit::SECONDS), TimeFormat::pattern("%Y-%m-%d")];
        if given.is_none() && !is_plain.contains(&format) {
            reading.assumptions.insert(0, format!("reading the times as --format {format}"));
        }
        if head.open_columns() > 1 {
            reading.assumptions.insert(0, format!("the times are in column {}", column.title()));
        }
        Ok(reading)
    }

    fn in_format(
        text: &str,
        head: &Head,
        column: &Column,
        format: &TimeFormat,
    ) -> Result<Self, Misfit> {
        let (mut reading, mut first) = (Self::default(), None::<Stamp>);
        let mut remaining = head.layout.rows(text).peekable();
        while let Some(row) = remaining.next() {
            let rows = reading.times.len();
            let misfit = |error| Misfit { rows, error };
            let stamp = match remaining.peek() {
                None if row.is_total() => None,
                _ => parse(&row, head, column, format, rows > 0).map_err(misfit)?,
            };
            if let Some(stamp) = stamp {
                if first.get_or_insert(stamp).has_zone != stamp.has_zone {
                    let problem =
                        "and the rows above do not all have a zone; give all one, or none";
                    let cell = column.cell(head.layout, &row);
                    return Err(misfit(LogError::bad_row(row.line, &cell, problem)));
                }
                if rows == MAX_EVENTS {
                    return Err(misfit(LogError::TooManyEvents));
                }
                reading.times.push(stamp.nanos);
                reading.lines.push(row.line);
            }
            // The further lines of a quoted cell are named too, as two stray quotes can hide rows.
            let unread = (row.line..).zip(row.text.lines()).skip(usize::from(stamp.is_some()));
            unread.for_each(|(line, text)| reading.skipped.add(line, Some(text)));
        }
        let first = first.unwrap_or_default();
        if first.has_clock && !first.has_zone {
            reading.assumptions.push("the times have no zone, so they are taken as UTC".into());
        }
        if let Some(cycle) = first.cycle {
            let assumption = cycle.unroll(&mut reading.times).map_err(|(row, problem)| {
                let line = reading.lines[row];
                let text = text.lines().nth(line as usize - 1).unwrap_or_default();
                Misfit { rows: reading.times.len(), error: LogError::bad_row(line, text, problem) }
            })?;
            reading.assumptions.push(assumption.into());
        }
        Ok(reading)
    }

    /// Within one day, 03/04/2026 gives the same events either way.
    fn has_gaps_of(&self, other: &Self) -> bool {
        let gap = |pair: &[Nanos]| pair[1] - pair[0];
        self.times.windows(2).map(gap).eq(other.times.windows(2).map(gap))
    }
}

/// A row's time, or none if the row is to be skipped.
fn parse(
    row: &Row,
    head: &Head,
    column: &Column,
    format: &TimeFormat,
    has_fitted: bool,
) -> Result<Option<Stamp>, LogError> {
    let refuse = |text: &str, problem: &str| Err(LogError::bad_row(row.line, text, problem));
    if row.text.contains('\n') && row.text.matches('"').count() % 2 == 1 {
        return refuse(row.text, "opens a quote that is never closed; close it");
    }
    if row.line < head.sample[0].line || row.is_remark() {
        return Ok(None);
    }
    let (cell, is_text) = (column.cell(head.layout, row), *head.layout == Layout::Text);
    let is_date = |text| head.time(text).is_some_and(|stamp| !stamp.is_number && !stamp.has_clock);
    match format.parse(&cell) {
        Some((stamp, rest)) if !has_fitted && stamp.cycle == Some(Cycle::Day) && is_date(rest) => {
            refuse(&cell, "has its date after its time; give its pattern with --format")
        }
        Some((stamp, rest)) if rest.is_empty() || is_text && is_apart(rest) => Ok(Some(stamp)),
        _ if matches!(head.layout, Layout::Json(_)) && !row.is_object() => {
            refuse(row.text, "is not a JSON object; correct or remove the line")
        }
        _ if cell.is_empty() || head.headings.iter().any(|h| h.text == row.text) => Ok(None),
        // A message can go on for several lines.
        _ if is_text && !resembles_time(&cell) && head.time(&cell).is_none() => Ok(None),
        _ if format.is_count() && has_thousands(&cell) => {
            refuse(&cell, "is not a time; write numbers without thousands separators")
        }
        _ if has_fitted => {
            let kind = if format.is_count() { "in" } else { "like" };
            refuse(
                &cell,
                &format!("is not a time {kind} {format}; correct it, or put # before the row"),
            )
        }
        _ => refuse(&cell, "is not a time; correct it, or give its unit or pattern with --format"),
    }
}

fn has_thousands(cell: &str) -> bool {
    let groups: Vec<_> = cell.split([',', '.', ' ']).collect();
    groups.iter().all(|group| group.parse::<u64>().is_ok())
        && groups.get(1).is_some_and(|g| g.len() == 3)
}

/// The formats that a column may be in, unless its numbers can mean two things.
fn open_formats(head: &Head, column: &Column) -> Result<Vec<TimeFormat>, LogError> {
    let named = column.labels.iter().rev().find_map(|label| named_unit(label));
    let unit = named.or(column.unix_unit()).unwrap_or(Unit::SECONDS);
    let numbers = column.numbers();
    let count = TimeFormat::count(unit);
    if numbers.is_empty() {
        let count = (!column.has_dates()).then_some(count);
        return Ok(TimeFormat::known_patterns().chain(count).collect());
    }
    if named.is_none() && numbers.iter().all(|number| SERIAL_DATES.contains(number)) {
        let choices = "--format days for a spreadsheet's dates, or --format seconds";
        return Err(ambiguous(head, column, choices));
    }
    let thousands = if *head.layout == Layout::Table(';') { '.' } else { ',' };
    let marked: Vec<_> = column.cells.iter().filter_map(|c| c.split_once(thousands)).collect();
    let is_grouped = |&(high, low): &(&str, &str)| {
        matches!(high.parse(), Ok(1..1000)) && low.len() == 3 && low.parse::<u16>().is_ok()
    };
    if !marked.is_empty() && marked.iter().all(is_grouped) {
        let choices =
            format!("--format {count} if '{thousands}' marks decimals, or else remove it");
        let cell = |row| column.cell(head.layout, row);
        let row = head.sample.iter().find(|row| cell(row).contains(thousands));
        let row = row.unwrap_or(&head.sample[0]);
        return Err(LogError::ambiguous(row.line, &cell(row), choices));
    }
    let packed = [
        ("%Y%m%d", 1.9e7..2.1e7),
        ("%Y%m%d%H%M", 1.9e11..2.1e11),
        ("%Y%m%d%H%M%S", 1.9e13..2.1e13),
    ];
    let packed = packed.into_iter().filter(|(_, range)| range.contains(&numbers[0]));
    Ok(packed.map(|(pattern, _)| TimeFormat::pattern(pattern)).chain([count]).collect())
}

fn ambiguous(head: &Head, column: &Column, choices: impl Into<String>) -> LogError {
    let row = &head.sample[0];
    LogError::ambiguous(row.line, &column.cell(head.layout, row), choices)
}
