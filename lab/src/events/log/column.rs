//! Which column holds the times.

use std::borrow::Cow;

use super::cell::{names_index, names_time, number, resembles_time};
use super::format::Stamp;
use super::layout::{Layout, Row};
use super::{
    LogError, LogOptions, error::excerpt, header::Head, most, rollover::Cycle, unit::Unit,
};

/// The most columns that a message offers.
const MOST_CHOICES: usize = 12;

#[derive(Clone)]
pub(super) struct Column {
    index: usize,
    /// The column of dates, if this one has only the times of day.
    dates: Option<Box<Column>>,
    pub labels: Vec<String>,
    /// Its first filled cells.
    pub cells: Vec<String>,
    stamps: Vec<Option<Stamp>>,
}

/// How much a column looks like the times.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    None,
    Digits,
    Likely,
    Certain,
}

impl Column {
    pub fn choose(head: &Head, options: &LogOptions) -> Result<Self, LogError> {
        if head.sample.is_empty() || head.width == 0 {
            let problem = "is not a time, nor is any row; give the times' pattern with --format";
            return Err(match (&head.headings[..], head.sample.first()) {
                ([_, .., row], _) | (_, Some(row)) => {
                    LogError::bad_row(row.line, row.text, problem)
                }
                _ => LogError::TooFewEvents(0),
            });
        }
        let widest = head.sample.iter().map(|row| head.layout.width(row)).max().unwrap_or(0);
        let count = if options.column.is_some() { widest } else { head.open_columns() };
        let mut columns: Vec<_> = (0..count).map(|index| Self::new(head, index)).collect();
        if *head.layout != Layout::Text {
            join_dates_to_clocks(&mut columns);
        }
        let Some(name) = &options.column else { return guess(head, columns) };
        let is_named = |column: &Self| {
            column.labels.iter().any(|label| label.to_lowercase() == name.trim().to_lowercase())
                || name.parse() == Ok(column.index + 1) && !matches!(head.layout, Layout::Json(_))
        };
        let mut named = columns.clone();
        named.retain(|column| is_named(column) || column.dates.as_deref().is_some_and(is_named));
        match named.len() {
            0 => Err(LogError::NoSuchColumn { name: name.clone(), choices: choices(&columns) }),
            1 => Ok(named.remove(0)),
            _ => Err(LogError::UnclearColumn(choices(&named))),
        }
    }

    fn new(head: &Head, index: usize) -> Self {
        let cells = head.sample.iter().map(|row| head.layout.cell(row, index).into_owned());
        let cells: Vec<_> = cells.filter(|cell| !cell.is_empty()).collect();
        let stamps = cells.iter().map(|cell| head.time(cell)).collect();
        Self { index, dates: None, labels: head.labels(index), cells, stamps }
    }

    /// The text of a row's time.
    pub fn cell<'a>(&self, layout: &Layout, row: &'a Row) -> Cow<'a, str> {
        let cell = layout.cell(row, self.index);
        match &self.dates {
            Some(dates) if !cell.is_empty() => format!("{} {cell}", dates.cell(layout, row)).into(),
            _ => cell,
        }
    }

    /// Its name or number, for a note.
    pub fn title(&self) -> String {
        let own = self.name().map_or((self.index + 1).to_string(), |name| format!("{name:?}"));
        match &self.dates {
            Some(dates) => format!("{own}, with the dates in column {}", dates.title()),
            None => own,
        }
    }

    pub fn numbers(&self) -> Vec<f64> {
        let are_numbers = self.is(|stamp| stamp.is_number);
        self.cells.iter().filter(|_| are_numbers).filter_map(|cell| number(cell)).collect()
    }

    /// The unit in which most of its cells are Unix times.
    pub fn unix_unit(&self) -> Option<Unit> {
        let units: Vec<_> = self.numbers().into_iter().map(Unit::of_unix_time).collect();
        units.iter().flatten().copied().find(|&unit| most(&units, |&other| other == Some(unit)))
    }

    fn name(&self) -> Option<String> {
        let name = self.labels.iter().rfind(|label| names_time(label)).or(self.labels.first());
        name.map(|name| excerpt(name))
    }

    pub fn has_dates(&self) -> bool {
        self.is(|stamp| !stamp.is_number)
    }

    fn is(&self, test: impl Fn(Stamp) -> bool) -> bool {
        most(&self.stamps, |stamp| stamp.is_some_and(&test))
    }

    fn is_ordered(&self) -> bool {
        let numbers = self.numbers();
        numbers.first() != numbers.last()
            && (numbers.is_sorted() || numbers.iter().rev().is_sorted())
    }

    fn is_counter(&self) -> bool {
        let mut numbers = self.numbers();
        numbers.sort_by(f64::total_cmp);
        numbers.dedup();
        numbers.len() > 1 && numbers.windows(2).all(|pair| pair[1] - pair[0] == 1.0)
    }

    fn likeness(&self) -> Likeness {
        let is_named = self.labels.iter().any(|label| names_time(label));
        let is_unix = self.unix_unit().is_some();
        let has_digits = self.is(|_| true) || most(&self.cells, |cell| resembles_time(cell));
        if self.has_dates() || is_named && (is_unix || self.is_ordered()) {
            Likeness::Certain
        } else if self.cells.is_empty() || self.labels.iter().any(|label| names_index(label)) {
            Likeness::None
        } else if is_named || is_unix {
            Likeness::Likely
        } else if has_digits {
            Likeness::Digits
        } else {
            Likeness::None
        }
    }
}

/// Gives each column of times of day the nearest column of dates, which then stands alone no more.
fn join_dates_to_clocks(columns: &mut Vec<Column>) {
    let mut dates = columns.clone();
    dates.retain(|column| column.is(|stamp| !stamp.is_number && !stamp.has_clock));
    let mut joined = Vec::new();
    for clock in columns.iter_mut().filter(|c| c.is(|stamp| stamp.cycle == Some(Cycle::Day))) {
        let nearest = dates.iter().min_by_key(|dates| dates.index.abs_diff(clock.index));
        joined.extend(nearest.map(|dates| dates.index));
        clock.dates = nearest.cloned().map(Box::new);
    }
    columns.retain(|column| !joined.contains(&column.index));
}

fn guess(head: &Head, mut columns: Vec<Column>) -> Result<Column, LogError> {
    let best = columns.iter().map(Column::likeness).max();
    if best > Some(Likeness::None) {
        columns.retain(|column| Some(column.likeness()) == best);
    }
    if best == Some(Likeness::Digits) && head.open_columns() > 1 {
        // Plain numbers under no telling name could be measurements, unless they are in order.
        let others: Vec<_> = columns.iter().filter(|column| !column.is_counter()).collect();
        return match (&others[..], &columns[..]) {
            (&[only], _) if only.is_ordered() => Ok(only.clone()),
            (_, [only]) if only.labels.is_empty() || *head.layout == Layout::Text => {
                Ok(only.clone())
            }
            _ => Err(LogError::UnclearColumn(choices(&columns))),
        };
    }
    if columns.len() > 1 {
        return Err(LogError::UnclearColumn(choices(&columns)));
    }
    Ok(columns.remove(0))
}

fn choices(columns: &[Column]) -> String {
    let choice = |column: &Column| {
        let is_shared = columns.iter().filter(|other| other.name() == column.name()).count() > 1;
        match column.name().filter(|_| !is_shared) {
            Some(name) => format!("--column {name:?}"),
            None => format!("--column {}", column.index + 1),
        }
    };
    columns.iter().take(MOST_CHOICES).map(choice).collect::<Vec<_>>().join(" or ")
}
