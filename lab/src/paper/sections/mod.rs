//! The report, section by section, and the files that go beside it.

mod claims;
mod cost;
mod detectors;
mod metrics;
mod naive;
mod opening;
mod toy;

use maud::{Markup, Render, html};

use super::Results;
use crate::Sample;
use crate::report::{Cell, Figure, Page, Table};

/// The name of the report's file.
pub const REPORT: &str = "report.html";

/// How the files of wall-clock timings are named, less their extensions. They alone differ between
/// two reproductions with the same settings.
pub const TIMINGS: &str = "timings";

/// Something to write to the output folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Its name, with no folder.
    pub name: String,
    /// Its contents.
    pub text: String,
}

pub(super) fn files(results: &Results) -> Vec<File> {
    let mut report = Document::new("The Striatal Beat Frequency Automaton: a reproduction");
    opening::write(&mut report, results);
    toy::write(&mut report, results);
    detectors::write(&mut report, results);
    naive::write(&mut report, results);
    metrics::write_agreement(&mut report, results);
    cost::write(&mut report, &results.costs);
    claims::write(&mut report, results);
    [report.finish(REPORT.into()), cost::timings(&results.costs)].concat()
}

/// A page whose figures and data also become files.
struct Document {
    page: Page,
    files: Vec<File>,
}

impl Document {
    fn new(title: &str) -> Self {
        Self { page: Page::new(title), files: Vec::new() }
    }

    /// Shows `figure`, and links to it and to its `data` as files named `stem`.
    fn figure(
        &mut self,
        stem: &str,
        name: &str,
        caption: impl Render,
        figure: &Figure,
        data: &Table,
    ) {
        let links = [self.attach(stem, "svg", figure.svg()), self.attach(stem, "csv", data.csv())];
        self.page.figure(name, html! { (caption) " " (links[0]) ", " (links[1]) }, figure);
    }

    /// Shows `table`, and links to its unrounded `data` as a file named `stem`.
    fn table(&mut self, stem: &str, name: &str, caption: impl Render, table: &Table, data: &Table) {
        let link = self.attach(stem, "csv", data.csv());
        self.page.table(name, html! { (caption) " " (link) }, table);
    }

    fn attach(&mut self, stem: &str, extension: &str, text: String) -> Markup {
        let name = format!("{stem}.{extension}");
        let link = html! { a href=(name) { (name) } };
        self.files.push(File { name, text });
        link
    }

    fn finish(mut self, name: String) -> Vec<File> {
        self.files.push(File { name, text: self.page.html() });
        self.files
    }
}

/// A sample's mean and standard deviation, for a CSV file.
fn mean_and_deviation(sample: &Sample) -> [Cell; 2] {
    [sample.mean(), sample.standard_deviation()].map(Cell::optional)
}
