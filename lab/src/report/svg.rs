//! Drawing a figure.

use std::io;
use std::ops::Range;

use maud::{PreEscaped, html};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Axis, Chart, Figure, Line};

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<io::Error>>;

/// Units to a pixel. plotters rounds to whole units, which at 1 makes stairs of a gentle slope.
const PIXEL: u32 = 4;
const WIDTH: u32 = 1000 * PIXEL;
const CHART_HEIGHT: u32 = 300 * PIXEL;
const LEGEND_ROW: u32 = 24 * PIXEL;

/// The most points of a line that are marked one by one.
const MARKED_POINTS: usize = 16;

const INK: RGBColor = RGBColor(0x22, 0x26, 0x2b);
const GRID: RGBColor = RGBColor(0xe6, 0xe8, 0xeb);

/// After Okabe and Ito's palette for colour-blind readers, with grey for its faint yellow.
const PALETTE: [RGBColor; Line::COLOURS] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0x00, 0x00, 0x00),
    RGBColor(0x99, 0x99, 0x99),
];

impl Figure {
    /// The figure as an `<svg>` element, which is also a whole SVG file.
    pub fn svg(&self) -> String {
        let legend = lay_out(self.legend());
        let legend_height = legend.len() as u32 * LEGEND_ROW;
        let rows = self.charts.len().div_ceil(self.columns).max(1);
        let height = legend_height + rows as u32 * CHART_HEIGHT;

        let mut drawing = String::new();
        let draw = |whole: Area| {
            whole.fill(&WHITE)?;
            let (above, below) = whole.split_vertically(legend_height);
            draw_legend(&above, &legend)?;
            let areas = below.split_evenly((rows, self.columns));
            areas.iter().zip(&self.charts).try_for_each(|(area, chart)| draw_chart(area, chart))?;
            whole.present()
        };
        draw(SVGBackend::with_string(&mut drawing, (WIDTH, height)).into_drawing_area())
            .expect("drawing into a string cannot fail");

        let titles: Vec<_> = self.charts.iter().map(|chart| chart.title.as_str()).collect();
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label=(titles.join("; "))
                width=(WIDTH / PIXEL) height=(height / PIXEL) stroke-linejoin="round"
                viewBox={ "0 0 " (WIDTH) " " (height) } { (PreEscaped(drawing)) }
        };
        svg.into_string()
    }
}

fn font(pixels: u32) -> TextStyle<'static> {
    ("sans-serif", pixels * PIXEL).into_font().color(&INK)
}

fn stroke(line: &Line) -> ShapeStyle {
    PALETTE[line.colour].stroke_width(3 * PIXEL / 2)
}

/// With no font to measure, this allows for wide letters.
fn entry_width(line: &Line) -> u32 {
    (48 + 7 * line.label.chars().count() as u32) * PIXEL
}

fn row_width(row: &[&Line]) -> u32 {
    row.iter().copied().map(entry_width).sum()
}

/// Breaks the legend into rows.
fn lay_out(entries: Vec<&Line>) -> Vec<Vec<&Line>> {
    let mut rows = Vec::<Vec<_>>::new();
    for line in entries {
        match rows.last_mut() {
            Some(row) if row_width(row) + entry_width(line) <= WIDTH => row.push(line),
            _ => rows.push(vec![line]),
        }
    }
    rows
}

fn draw_legend(area: &Area, rows: &[Vec<&Line>]) -> Drawn {
    let (pixel, style) = (PIXEL as i32, font(16).pos(Pos::new(HPos::Left, VPos::Center)));
    for (row, y) in rows.iter().zip((LEGEND_ROW as i32 / 2..).step_by(LEGEND_ROW as usize)) {
        let mut x = (WIDTH.saturating_sub(row_width(row)) / 2) as i32;
        for line in row {
            let swatch = stroke(line).stroke_width(3 * PIXEL);
            area.draw(&PathElement::new([(x, y), (x + 20 * pixel, y)], swatch))?;
            area.draw_text(&line.label, &style, (x + 26 * pixel, y))?;
            x += entry_width(line) as i32;
        }
    }
    Ok(())
}

/// The most ticks on an axis. A logarithmic one must have them on whole powers only.
fn ticks(axis: &Axis, extent: &Range<f64>) -> usize {
    if !axis.numbered {
        return 0;
    }
    if axis.logarithmic { ((extent.end - extent.start) as usize + 1).min(12) } else { 8 }
}

fn draw_chart(area: &Area, chart: &Chart) -> Drawn {
    let (xs, ys) = chart.extent();
    let headroom = if chart.y.logarithmic { 0.0 } else { (ys.end - ys.start) / 25.0 };
    let mut plot = ChartBuilder::on(area)
        .caption(&chart.title, font(18))
        .margin(8 * PIXEL)
        .margin_right(22 * PIXEL)
        .x_label_area_size(42 * PIXEL)
        .y_label_area_size(62 * PIXEL)
        .build_cartesian_2d(xs.clone(), ys.start..ys.end + headroom)?;
    plot.configure_mesh()
        .x_desc(&chart.x.label)
        .y_desc(&chart.y.label)
        .x_labels(ticks(&chart.x, &xs))
        .y_labels(ticks(&chart.y, &ys))
        .x_label_formatter(&|&at| chart.x.tick(at))
        .y_label_formatter(&|&at| chart.y.tick(at))
        .label_style(font(15))
        .axis_desc_style(font(16))
        .axis_style(INK.stroke_width(PIXEL))
        .set_all_tick_mark_size(4 * PIXEL)
        .bold_line_style(GRID.stroke_width(PIXEL))
        .max_light_lines(0)
        .draw()?;
    for line in &chart.lines {
        plot.draw_series([Polygon::new(chart.place(&line.band), PALETTE[line.colour].mix(0.16))])?;
    }
    for line in &chart.lines {
        if let Some(radii) = &line.radii {
            let dots = line.points.iter().zip(radii).filter_map(|(&point, radius)| {
                let (at, radius) = (chart.place(&[point]).pop()?, radius * f64::from(PIXEL));
                Some(Circle::new(at, radius.round() as u32, PALETTE[line.colour].filled()))
            });
            plot.draw_series(dots)?;
            continue;
        }
        let marker = if line.points.len() <= MARKED_POINTS { 3 * PIXEL } else { 0 };
        let series = LineSeries::new(chart.place(&line.points), stroke(line).filled());
        plot.draw_series(series.point_size(marker))?;
    }
    Ok(())
}
