//! The top of a log: titles, a header, and the first rows of data.

use super::cell::{leading_time, named_unit, names_time, resembles_time};
use super::format::Stamp;
use super::layout::{Layout, Row};
use super::{LogOptions, SAMPLE_ROWS, TimeFormat, most};

pub(super) struct Head<'a> {
    pub layout: &'a Layout,
    /// The rows above the data.
    pub headings: Vec<Row<'a>>,
    /// The first rows of data.
    pub sample: Vec<Row<'a>>,
    /// The number of columns.
    pub width: usize,
    format: Option<&'a TimeFormat>,
}

impl<'a> Head<'a> {
    pub fn find(text: &'a str, layout: &'a Layout, options: &'a LogOptions) -> Self {
        let format = options.format.as_ref();
        let mut head = Self { layout, headings: Vec::new(), sample: Vec::new(), width: 0, format };
        let mut filled = 0;
        let mut rows: Vec<_> = (layout.rows(text))
            .take_while(|row| {
                filled += usize::from(!row.is_remark());
                filled <= SAMPLE_ROWS
            })
            .collect();
        let data = rows.iter().filter(|row| head.is_data(row));
        let mut widths: Vec<_> = data.map(|row| layout.width(row)).collect();
        widths.sort_unstable();
        head.width = widths.get(widths.len() / 2).copied().unwrap_or(1);

        // Above a header, a row such as `Exported,2026-01-01` is no event.
        let is_header = |row: &Row| {
            let is_name = |column| {
                let cell = layout.cell(row, column);
                names_time(&cell) || options.column.as_deref() == Some(&cell)
            };
            !head.is_data(row) && head.is_full(row) && (0..head.width).any(is_name)
        };
        let mut top = rows.iter().take_while(|row| head.time(&layout.cell(row, 0)).is_none());
        let header = match layout {
            Layout::Table(_) | Layout::List => top.position(|r| !r.is_remark() && is_header(r)),
            Layout::Text | Layout::Json(_) => None,
        };
        // Below a list's header, only its unit can come before the data, however mistyped.
        let is_list =
            *layout == Layout::List && header.is_some_and(|h| !rows[h].text.contains(' '));
        let is_label =
            |row: &Row| row.is_remark() || is_header(row) || named_unit(row.text).is_some();
        let starts = |row: &Row| head.is_data(row) || is_list && !is_label(row);
        let start = (header.unwrap_or(0)..rows.len()).find(|&index| starts(&rows[index]));
        head.sample = rows.split_off(start.unwrap_or(rows.len()));
        head.sample.retain(|row| !row.is_remark());
        head.sample.retain(|row| *layout != Layout::Text || Self::starts_with_time(row, format));
        head.headings = rows;
        head
    }

    /// The time in a cell, in any format that is open.
    pub fn time(&self, cell: &str) -> Option<Stamp> {
        let (stamp, rest) = leading_time(cell, self.format)?;
        (rest.is_empty() || *self.layout == Layout::Text).then_some(stamp)
    }

    /// The columns that can hold the times. In text, only a number can come before the time.
    pub fn open_columns(&self) -> usize {
        let is_number =
            |row: &Row| self.time(&self.layout.cell(row, 0)).is_none_or(|t| t.is_number);
        match self.layout {
            Layout::Text => 1 + usize::from(most(&self.sample, is_number)),
            _ => self.width,
        }
    }

    /// What the header says of a column. A second row may give its unit.
    pub fn labels(&self, column: usize) -> Vec<String> {
        if let Layout::Json(paths) = self.layout {
            return vec![paths[column].join(".")];
        }
        let label = |row| {
            let cell = self.layout.cell(row, column);
            let end = cell.find(' ').filter(|_| *self.layout == Layout::Text);
            cell[..end.unwrap_or(cell.len())].trim_start_matches(['#', ' ']).to_owned()
        };
        let headers = self.headings.iter().filter(|row| self.is_full(row));
        let labels = headers.map(label).filter(|label| label.contains(char::is_alphanumeric));
        let mut labels: Vec<_> = labels.collect();
        labels.split_off(labels.len().saturating_sub(2))
    }

    fn starts_with_time(row: &Row, format: Option<&TimeFormat>) -> bool {
        let cell = Layout::Text.cell(row, 0);
        resembles_time(&cell) || leading_time(&cell, format).is_some()
    }

    fn is_full(&self, row: &Row) -> bool {
        match self.layout {
            Layout::Text => self.layout.width(row) == self.width && !row.is_remark(),
            _ => self.layout.width(row) >= self.width,
        }
    }

    fn is_data(&self, row: &Row) -> bool {
        let holds_time = |column| {
            let cell = self.layout.cell(row, column);
            resembles_time(&cell) || self.time(&cell).is_some()
        };
        !row.is_remark()
            && match self.layout {
                Layout::Json(_) => row.text.trim_start().starts_with('{'),
                Layout::Text => Self::starts_with_time(row, self.format),
                _ => (0..self.layout.width(row)).any(holds_time),
            }
    }
}
