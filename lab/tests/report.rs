//! Pages, figures and tables, with awkward content.

use sbfa_lab::report::{Axis, Cell, Chart, Figure, Line, Page, Table};

fn figure(text: &str, axis: fn(String) -> Axis, points: &[(f64, f64)]) -> Figure {
    let line = Line::new(text, 0, points.iter().copied());
    Figure::new(1, [Chart::new(text, axis(text.into()), axis(text.into()), [line])])
}

#[test]
fn text_is_escaped_wherever_it_goes() {
    let text = "\"><script>&";
    let mut table = Table::new([text, text]);
    table.push([text.into(), Cell::number(text)]);
    let mut page = Page::new(text);
    page.heading(text);
    page.paragraph(text);
    page.table(text, text, &table);
    page.figure(text, text, &figure(text, Axis::linear, &[(0.0, 1.0)]));
    let html = page.html();
    assert!(!html.contains("<script"));
    assert_eq!(html.matches("&quot;&gt;&lt;script&gt;&amp;").count(), 17);
}

#[test]
fn only_points_that_an_axis_can_show_are_drawn() {
    let awkward = [(1.0, f64::NAN), (f64::INFINITY, 1.0), (0.0, -1.0), (5.0, 5.0)];
    let markers = |axis, points| figure("a", axis, points).svg().matches("<circle").count();
    assert_eq!(markers(Axis::linear, &awkward), 2);
    assert_eq!(markers(Axis::logarithmic, &awkward), 1);
    assert_eq!(markers(Axis::linear, &[(3.0, 1e20), (3.0, 1e20)]), 2);
    assert_eq!(markers(Axis::logarithmic, &[]), 0);
}

#[test]
fn a_logarithmic_axis_has_its_ticks_on_powers_of_ten() {
    let svg = figure("a", Axis::logarithmic, &[(0.2, 0.2), (50.0, 50.0)]).svg();
    let ticks: Vec<_> = svg.lines().filter(|line| line.starts_with("10")).collect();
    assert_eq!(ticks, ["10⁻¹", "10⁰", "10¹", "10²"].repeat(2));
}

#[test]
fn a_short_row_spans_the_page_and_is_padded_in_csv() {
    let mut table = Table::new(["a", "b", "c"]);
    table.push([Cell::number(1), "none, sadly".into()]);
    assert_eq!(table.csv(), "a,b,c\n1,\"none, sadly\",\n");
    let mut page = Page::new("");
    page.table("", "", &table);
    assert!(page.html().contains("<td colspan=\"2\">none, sadly</td>"));
}
