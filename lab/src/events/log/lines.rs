//! Naming lines in a message, however many there are.

use std::fmt;

use super::error::excerpt;

const MOST_NAMED: usize = 5;

/// Some lines of a log: all are counted, and the first few are named.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lines {
    count: usize,
    named: Vec<String>,
}

impl Lines {
    /// How many there are.
    pub fn count(&self) -> usize {
        self.count
    }

    pub(super) fn add(&mut self, line: u64, text: Option<&str>) {
        self.count += 1;
        if self.count <= MOST_NAMED {
            let quote = text.map(|text| format!(" ({:?})", excerpt(text)));
            self.named.push(format!("line {line}{}", quote.unwrap_or_default()));
        }
    }
}

impl FromIterator<u64> for Lines {
    fn from_iter<I: IntoIterator<Item = u64>>(numbers: I) -> Self {
        let mut lines = Self::default();
        numbers.into_iter().for_each(|line| lines.add(line, None));
        lines
    }
}

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.named.join(", "))?;
        match self.count - self.named.len() {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}
