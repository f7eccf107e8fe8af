//! What a figure shows, apart from how it is drawn.

use std::ops::Range;

/// Charts in a grid, under one legend.
#[derive(Clone, Debug)]
pub struct Figure {
    pub(super) columns: usize,
    pub(super) charts: Vec<Chart>,
}

impl Figure {
    /// `charts`, row by row.
    pub fn new(columns: usize, charts: impl IntoIterator<Item = Chart>) -> Self {
        Self { columns: columns.max(1), charts: charts.into_iter().collect() }
    }

    /// The first line of each label.
    pub(super) fn legend(&self) -> Vec<&Line> {
        let mut entries = Vec::<&Line>::new();
        for line in self.charts.iter().flat_map(|chart| &chart.lines) {
            if entries.iter().all(|entry| entry.label != line.label) {
                entries.push(line);
            }
        }
        entries
    }
}

/// Lines on one pair of axes, which fit themselves to the data.
#[derive(Clone, Debug)]
pub struct Chart {
    pub(super) title: String,
    pub(super) x: Axis,
    pub(super) y: Axis,
    pub(super) lines: Vec<Line>,
}

impl Chart {
    /// Later lines are drawn over earlier ones.
    pub fn new(
        title: impl Into<String>,
        x: Axis,
        y: Axis,
        lines: impl IntoIterator<Item = Line>,
    ) -> Self {
        Self { title: title.into(), x, y, lines: lines.into_iter().collect() }
    }

    /// The extent of each axis, in positions.
    pub(super) fn extent(&self) -> (Range<f64>, Range<f64>) {
        let points = self.lines.iter().flat_map(|line| line.points.iter().chain(&line.band));
        (self.x.extent(points.clone().map(|&(x, _)| x)), self.y.extent(points.map(|&(_, y)| y)))
    }

    /// The positions of those `points` that the axes can show.
    pub(super) fn place(&self, points: &[(f64, f64)]) -> Vec<(f64, f64)> {
        points.iter().filter_map(|&(x, y)| self.x.position(x).zip(self.y.position(y))).collect()
    }
}

/// A label and a scale.
#[derive(Clone, Debug)]
pub struct Axis {
    pub(super) label: String,
    pub(super) logarithmic: bool,
    pub(super) numbered: bool,
    included: Vec<f64>,
}

impl Axis {
    /// Equal steps for equal differences.
    pub fn linear(label: impl Into<String>) -> Self {
        Self { label: label.into(), logarithmic: false, numbered: true, included: Vec::new() }
    }

    /// No label and no numbers, for an axis that only sets rows apart.
    pub fn blank() -> Self {
        Self { numbered: false, ..Self::linear("") }
    }

    /// Equal steps for equal ratios. Values that are not above 0 are left out.
    pub fn logarithmic(label: impl Into<String>) -> Self {
        Self { logarithmic: true, ..Self::linear(label) }
    }

    /// Makes the axis reach `value`, even if no data does.
    pub fn including(mut self, value: f64) -> Self {
        self.included.push(value);
        self
    }

    fn position(&self, value: f64) -> Option<f64> {
        Some(if self.logarithmic { value.log10() } else { value }).filter(|at| at.is_finite())
    }

    fn extent(&self, values: impl Iterator<Item = f64>) -> Range<f64> {
        let positions =
            values.chain(self.included.clone()).filter_map(|value| self.position(value));
        let bounds = positions.map(|at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = bounds.unwrap_or((0.0, 1.0));
        let (low, high) = if self.logarithmic { (low.floor(), high.ceil()) } else { (low, high) };
        if high - low > high.abs() * 1e-9 { low..high } else { low..low + low.abs().max(1.0) }
    }

    /// The text of the tick at `position`.
    pub(super) fn tick(&self, position: f64) -> String {
        if self.logarithmic {
            let power = (position.round() as i32).to_string();
            "10".chars().chain(power.chars().map(superscript)).collect()
        } else {
            // The narrower type rounds away the dust of sums such as 0.1 + 0.2, and adding 0
            // drops the sign of −0.
            (position as f32 + 0.0).to_string()
        }
    }
}

fn superscript(digit_or_minus: char) -> char {
    let digit = digit_or_minus.to_digit(10);
    digit.and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or('⁻')
}

/// A curve.
#[derive(Clone, Debug)]
pub struct Line {
    pub(super) label: String,
    pub(super) colour: usize,
    pub(super) points: Vec<(f64, f64)>,
    /// The outline of the shaded area.
    pub(super) band: Vec<(f64, f64)>,
    /// The radius of each point in pixels, if they are not joined.
    pub(super) radii: Option<Vec<f64>>,
}

impl Line {
    /// The number of colours, after which they repeat.
    pub const COLOURS: usize = 8;

    /// A line through `points` in the palette's colour number `colour`. In one figure, lines of
    /// one label should have one colour.
    pub fn new(
        label: impl Into<String>,
        colour: usize,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        let (colour, points) = (colour % Self::COLOURS, points.into_iter().collect());
        Self { label: label.into(), colour, points, band: Vec::new(), radii: None }
    }

    /// Points that are not joined, each with its radius in pixels.
    pub fn dots(
        label: impl Into<String>,
        colour: usize,
        dots: impl IntoIterator<Item = ((f64, f64), f64)>,
    ) -> Self {
        let (points, radii): (Vec<_>, _) = dots.into_iter().unzip();
        Self { radii: Some(radii), ..Self::new(label, colour, points) }
    }

    /// Shades a range of heights at each `x`.
    pub fn with_band(self, band: impl IntoIterator<Item = (f64, Range<f64>)>) -> Self {
        let (lower, upper): (Vec<_>, Vec<_>) =
            band.into_iter().map(|(x, ys)| ((x, ys.start), (x, ys.end))).unzip();
        Self { band: lower.into_iter().chain(upper.into_iter().rev()).collect(), ..self }
    }
}
