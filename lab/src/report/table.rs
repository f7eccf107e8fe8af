//! Tables, for a page or a CSV file.

use std::fmt::Display;

use maud::{Markup, Render, html};

/// Rows under a header.
#[derive(Clone, Debug)]
pub struct Table {
    header: Vec<String>,
    /// Runs of rows that belong together.
    groups: Vec<Vec<Vec<Cell>>>,
}

impl Table {
    /// A table with no rows yet.
    pub fn new(header: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { header: header.into_iter().map(Into::into).collect(), groups: vec![Vec::new()] }
    }

    /// Adds a row. If it is short, its last cell takes the remaining columns.
    ///
    /// # Panics
    ///
    /// If the row is longer than the header.
    pub fn push(&mut self, row: impl IntoIterator<Item = Cell>) {
        let row: Vec<_> = row.into_iter().collect();
        assert!(row.len() <= self.header.len(), "{row:?} does not fit {:?}", self.header);
        self.groups.last_mut().expect("there is always a group").push(row);
    }

    /// Sets the rows so far apart from those that follow.
    pub fn end_group(&mut self) {
        self.groups.push(Vec::new());
    }

    /// The table as a CSV file.
    pub fn csv(&self) -> String {
        let write = || -> Result<String, Box<dyn std::error::Error>> {
            let mut file = csv::Writer::from_writer(Vec::new());
            file.write_record(&self.header)?;
            for row in self.groups.iter().flatten() {
                let text = |column| row.get(column).map_or("", |cell: &Cell| &cell.text);
                file.write_record((0..self.header.len()).map(text))?;
            }
            Ok(String::from_utf8(file.into_inner()?)?)
        };
        write().expect("rows of one length can be written to memory")
    }

    /// A column's heading is aligned as its first cell is.
    fn heading_class(&self, column: usize) -> Option<&'static str> {
        self.groups.first()?.first()?.get(column)?.class.filter(|&class| class == NUMBER)
    }
}

impl Render for Table {
    fn render(&self) -> Markup {
        let span = |row: &[Cell], column| {
            (column + 1 == row.len() && row.len() < self.header.len())
                .then(|| self.header.len() - column)
        };
        html! {
            table {
                thead { tr {
                    @for (column, heading) in self.header.iter().enumerate() {
                        th scope="col" class=[self.heading_class(column)] { (heading) }
                    }
                } }
                @for group in self.groups.iter().filter(|group| !group.is_empty()) {
                    tbody { @for row in group { tr {
                        @for (column, cell) in row.iter().enumerate() {
                            td class=[cell.class] colspan=[span(row, column)] { (cell.text) }
                        }
                    } } }
                }
            }
        }
    }
}

const NUMBER: &str = "number";

/// A table's entry. Any text converts to a plain one.
#[derive(Clone, Debug, Default)]
pub struct Cell {
    text: String,
    class: Option<&'static str>,
}

/// How a cell stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// Green.
    Good,
    /// Red.
    Bad,
    /// Amber.
    Unsure,
    /// Grey, for an aside.
    Muted,
}

impl Cell {
    /// Aligned to the right, and never broken across lines.
    pub fn number(value: impl Display) -> Self {
        Self { text: value.to_string(), class: Some(NUMBER) }
    }

    /// A number, or an empty cell.
    pub fn optional(value: Option<impl Display>) -> Self {
        value.map_or_else(|| Self::number(""), Self::number)
    }

    /// A short name that is never broken across lines.
    pub fn name(name: impl Display) -> Self {
        Self { text: name.to_string(), class: Some("name") }
    }

    /// Text that stands out.
    pub fn toned(text: impl Display, tone: Tone) -> Self {
        let class = match tone {
            Tone::Good => "good",
            Tone::Bad => "bad",
            Tone::Unsure => "unsure",
            Tone::Muted => "muted",
        };
        Self { text: text.to_string(), class: Some(class) }
    }
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.into(), class: None }
    }
}
