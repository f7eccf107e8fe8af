//! The cost of an update: counted in the report, and timed on a page of its own.

use maud::html;

use super::{Document, File, TIMINGS, claims};
use crate::complexity::{Point, Series};
use crate::paper::claims::{counted_exponent, timed};
use crate::report::{Axis, Cell, Chart, Figure, Line, Table};

/// A way to measure an update.
struct Cost {
    title: &'static str,
    column: &'static str,
    of: fn(&Point) -> f64,
    exponent: fn(&Series) -> f64,
}

const MULTIPLICATIONS: Cost = Cost {
    title: "Multiplications",
    column: "multiplications",
    of: |point| point.multiplications as f64,
    exponent: counted_exponent,
};

const TIME: Cost = Cost {
    title: "Seconds",
    column: "seconds_per_update",
    of: |point| point.seconds_per_update,
    exponent: Series::exponent,
};

pub(super) fn write(report: &mut Document, costs: &[Series]) {
    let timings = format!("{TIMINGS}.html");
    report.page.heading("The cost of an update");
    report.page.paragraph(html! {
        "The paper sets an update of N oscillators against one of LinUCB, a contextual bandit, "
        "with N features. PCR depends only on ratios of weights, so it need scale only the active "
        "ones, which is fewer than the paper counts. The counts below follow from the algorithms. "
        "The same updates were also timed, and the claims judged again by the clock: see "
        a href=(timings) { (timings) } ", which is kept apart because timings vary."
    });
    let caption = "The leading terms of the multiplications and divisions in an update. A slope \
                   is the power of N between the two largest sizes.";
    let (figure, data) = MULTIPLICATIONS.plot(costs);
    report.figure("complexity", "Figure C.", caption, &figure, &data);
}

pub(super) fn timings(costs: &[Series]) -> Vec<File> {
    let mut document = Document::new("The time of an update, against LinUCB");
    document.page.paragraph(
        "These are wall-clock times on one thread of the machine that made the report, each the \
         fastest of several rounds. Unlike the report, they differ from one reproduction to the \
         next, and more so on a busy machine.",
    );
    let caption = "A slope is the power of N, fitted to the larger half of the sizes.";
    let (figure, data) = TIME.plot(costs);
    document.figure(TIMINGS, "Time per update.", caption, &figure, &data);
    let table = claims::float_table(&timed(costs));
    document.page.table("The paper's claims,", "judged by these times.", &table);
    document.finish(format!("{TIMINGS}.html"))
}

impl Cost {
    fn plot(&self, costs: &[Series]) -> (Figure, Table) {
        let mut data = Table::new(["learner", "size", self.column]);
        let mut lines = Vec::new();
        for (colour, series) in costs.iter().enumerate() {
            let points = series.points.iter().map(|point| (point.size as f64, (self.of)(point)));
            for (size, cost) in points.clone() {
                data.push([series.name.into(), Cell::number(size), Cell::number(cost)]);
            }
            let label = format!("{} (slope {:.1})", series.name, (self.exponent)(series));
            lines.push(Line::new(label, colour, points));
        }
        let (x, y) =
            (Axis::logarithmic("Oscillators or features, N"), Axis::logarithmic(self.title));
        (Figure::new(1, [Chart::new(format!("{} per update", self.title), x, y, lines)]), data)
    }
}
