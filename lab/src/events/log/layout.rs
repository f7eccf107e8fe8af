//! How a log divides into rows and cells.

use std::collections::{BTreeMap, BTreeSet};
use std::{borrow::Cow, iter};

use csv::{ReaderBuilder, StringRecord};
use serde_json::value::RawValue;

use super::cell::{leading_time, names_time, number, resembles_time};
use super::{LogError, LogOptions, SAMPLE_ROWS, TimeFormat, most, unit::Unit};

/// The last wins a tie, as a comma can also be a decimal one.
const SEPARATORS: [char; 4] = ['|', ',', ';', '\t'];

/// How deep in an object a time is looked for.
const MAX_DEPTH: usize = 4;

#[derive(Debug, PartialEq)]
pub(super) enum Layout {
    /// A time on each line, and nothing else.
    List,
    /// Cells with this separator.
    Table(char),
    /// Words. A cell runs from its word to the end of the line, as a time can be several words.
    Text,
    /// An object on each line. Each column is a path of keys.
    Json(Vec<Vec<String>>),
}

/// A row that is not blank. Only a quoted cell makes it more than one line.
pub(super) struct Row<'a> {
    pub line: u64,
    pub text: &'a str,
    record: Option<StringRecord>,
}

impl Layout {
    pub fn detect(text: &str, options: &LogOptions) -> Result<Self, LogError> {
        if text.trim_start().strip_prefix('[').is_some_and(|s| s.trim_start().starts_with('{')) {
            let problem = "starts a JSON array; put one object on each line, as jq -c '.[]' does";
            return Err(LogError::bad_row(1, text, problem));
        }
        let format = options.format.as_ref();
        let leading = |cell| leading_time(bare(cell), format);
        let is_time = |cell| leading(cell).is_some_and(|(_, rest)| rest.is_empty());
        let rows = Self::List.rows(text).filter(|row| !row.is_remark());
        let (data, others): (Vec<_>, Vec<_>) = rows.take(SAMPLE_ROWS).partition(|row| {
            let mut cells = row.text.split(SEPARATORS);
            row.text.starts_with('{') || cells.any(|c| resembles_time(c) || leading(c).is_some())
        });
        let lines: Vec<_> = data.iter().map(|row| row.text.trim()).collect();

        if most(&lines, |line| line.starts_with('{')) {
            let paths: BTreeSet<_> = lines.iter().flat_map(|line| paths(line, MAX_DEPTH)).collect();
            return Ok(Self::Json(paths.into_iter().collect()));
        }
        if most(&lines, |line| is_text(line, format)) {
            return Ok(Self::Text);
        }
        // Jan 5, 2026 is one cell.
        if most(&lines, |line| is_time(line) && !line.split(',').next().is_some_and(is_time)) {
            return Ok(Self::List);
        }
        let times = |&separator: &char| {
            lines.iter().filter(|line| line.split(separator).any(is_time)).count()
        };
        let common = SEPARATORS.into_iter().filter(|&s| most(&lines, |line| line.contains(s)));
        let Some(separator) = common.max_by_key(times) else { return Ok(Self::List) };
        if separator != ',' || !lines.iter().all(|line| is_time(line) && may_be_decimal(line)) {
            return Ok(Self::Table(separator));
        }

        // Each line is one time with a decimal comma, or else two cells.
        let header = others.iter().rfind(|row| row.line < data[0].line).map_or("", |row| row.text);
        let shows_decimal = |line: &&str| {
            line.split_once(',').is_none_or(|(_, after)| after.len() > 1 && after.starts_with('0'))
        };
        if header.split(',').count() == 2 {
            Ok(Self::Table(','))
        } else if names_time(header) || lines.iter().any(shows_decimal) {
            Ok(Self::List)
        } else if options.column.is_some() {
            Ok(Self::Table(','))
        } else if format.is_some() {
            Ok(Self::List)
        } else {
            let format = if number(lines[0]).is_some() { "seconds" } else { "PATTERN" };
            let choices = format!(
                "--column 1 or 2 for two columns, or --format {format} for a decimal comma"
            );
            Err(LogError::ambiguous(data[0].line, lines[0], choices))
        }
    }

    pub fn rows<'a>(&self, text: &'a str) -> Box<dyn Iterator<Item = Row<'a>> + 'a> {
        let is_filled = |row: &Row| {
            row.text.contains(|c: char| !c.is_whitespace() && c != '"' && !SEPARATORS.contains(&c))
        };
        if let &Self::Table(separator) = self {
            return Box::new(records(text, separator).filter(is_filled));
        }
        let rows = text.lines().zip(1..).map(|(text, line)| Row { line, text, record: None });
        Box::new(rows.filter(is_filled))
    }

    /// The cell in a column, which is empty if the row has none.
    pub fn cell<'a>(&self, row: &'a Row, column: usize) -> Cow<'a, str> {
        let cell = match self {
            Self::List => (column == 0).then(|| row.text.trim().trim_end_matches(SEPARATORS)),
            Self::Table(_) => row.record.as_ref().and_then(|record| record.get(column)),
            Self::Text => (0..column).try_fold(bare(row.text), |rest, _| {
                Some(rest.split_once(char::is_whitespace)?.1.trim_start())
            }),
            Self::Json(paths) => match value_at(row.text, &paths[column]) {
                Some(text) if text.contains('\\') => {
                    return serde_json::from_str(text).map_or(text.into(), Cow::Owned);
                }
                value => value.filter(|&value| value != "null"),
            },
        };
        bare(cell.unwrap_or_default()).into()
    }

    /// The number of columns up to a row's last filled one.
    pub fn width(&self, row: &Row) -> usize {
        match self {
            Self::List => 1,
            Self::Table(_) => {
                let count = row.record.as_ref().map_or(0, StringRecord::len);
                (0..count).rfind(|&column| !self.cell(row, column).is_empty()).map_or(0, |c| c + 1)
            }
            Self::Text => bare(row.text).split_whitespace().count(),
            Self::Json(paths) => paths.len(),
        }
    }
}

impl Row<'_> {
    /// Whether it is a comment or a rule.
    pub fn is_remark(&self) -> bool {
        let text = self.text.trim_start().trim_start_matches('"');
        text.starts_with('#') || text.starts_with("//") || !text.contains(char::is_alphanumeric)
    }

    pub fn is_total(&self) -> bool {
        let first = bare(self.text.split(SEPARATORS).next().unwrap_or_default());
        ["total", "totals", "sum"].contains(&first.trim_end_matches(':').to_lowercase().as_str())
    }

    pub fn is_object(&self) -> bool {
        object(self.text).is_some()
    }
}

/// A cell without the spaces, quotes and bracket before its value.
fn bare(cell: &str) -> &str {
    let cell = cell.trim().trim_matches(['"', '\'']).trim();
    let opened = cell.strip_prefix(['[', '(']);
    opened.map_or(cell, |inner| inner.strip_suffix([']', ')']).unwrap_or(inner).trim())
}

/// Whether words follow the time that a line starts with, and not a separator.
fn is_text(line: &str, format: Option<&TimeFormat>) -> bool {
    let mut cells = line.split(SEPARATORS).map(|cell| leading_time(bare(cell), format));
    match (cells.next().flatten(), leading_time(bare(line), format)) {
        (Some((first, rest)), _) if !rest.is_empty() => {
            !first.is_number || !cells.flatten().any(|(_, rest)| rest.is_empty())
        }
        // The separator is within the time, as in Python's 10:00:00,123 INFO.
        (first, Some((whole, rest))) if !whole.is_number && rest.starts_with([' ', ']']) => {
            let time = bare(line).strip_suffix(rest).unwrap_or_default();
            let has_words = rest.trim_start().starts_with(|next| !SEPARATORS.contains(&next));
            has_words && (first.is_none() || time.contains(',') && may_be_decimal(time))
        }
        _ => false,
    }
}

/// Whether the comma in a time, if any, can be a decimal one. Programs write fractions of a time
/// of day with 3, 6 or 9 digits, and 1,1700000000 is an index and a Unix time.
fn may_be_decimal(time: &str) -> bool {
    let Some((before, after)) = time.rsplit_once(',') else { return true };
    if before.contains(':') {
        [3, 6, 9].contains(&after.bytes().take_while(u8::is_ascii_digit).count())
    } else {
        number(time).is_some() && number(after).and_then(Unit::of_unix_time).is_none()
    }
}

fn records(text: &str, separator: char) -> impl Iterator<Item = Row<'_>> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator as u8);
    let (mut reader, mut record) = (builder.from_reader(text.as_bytes()), StringRecord::new());
    iter::from_fn(move || {
        let start = reader.position().clone();
        // Text in memory, with any number of cells to a row, cannot fail to be read.
        reader.read_record(&mut record).ok().filter(|&found| found)?;
        let taken = &text[start.byte() as usize..reader.position().byte() as usize];
        let row = taken.trim_start_matches('\n');
        let line = start.line() + (taken.len() - row.len()) as u64;
        Some(Row { line, text: row.trim_end_matches('\n'), record: Some(record.clone()) })
    })
}

/// Values stay as they are written, so that a number keeps all its digits.
fn object(json: &str) -> Option<BTreeMap<String, &RawValue>> {
    serde_json::from_str(json).ok()
}

fn value_at<'a>(json: &'a str, path: &[String]) -> Option<&'a str> {
    path.iter().try_fold(json, |json, key| Some(object(json)?.remove(key)?.get()))
}

fn paths(json: &str, depth: usize) -> Vec<Vec<String>> {
    let mut found = Vec::new();
    for (key, value) in object(json).unwrap_or_default() {
        let is_nested = depth > 1 && value.get().starts_with('{');
        let tails = if is_nested { paths(value.get(), depth - 1) } else { vec![Vec::new()] };
        found.extend(tails.into_iter().map(|tail| [vec![key.clone()], tail].concat()));
    }
    found
}
