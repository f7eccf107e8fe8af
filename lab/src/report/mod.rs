//! Charts, tables, and HTML pages that need no other file. Nothing here knows what it shows, and
//! all text is escaped.
//!
//! ```
//! use sbfa_lab::report::{Axis, Cell, Chart, Figure, Line, Page, Table};
//!
//! let squares = Line::new("x²", 0, (0..10).map(|x| (f64::from(x), f64::from(x * x))));
//! let chart = Chart::new("Squares", Axis::linear("x"), Axis::linear("y"), [squares]);
//! let mut table = Table::new(["Source", "Gain"]);
//! table.push(["<stdin>".into(), Cell::number(1.5)]);
//!
//! let mut page = Page::new("A report");
//! page.figure("Figure 1.", "A parabola.", &Figure::new(1, [chart]));
//! page.table("Table 1.", "The scores.", &table);
//! assert!(page.html().contains("&lt;stdin&gt;"));
//! assert_eq!(table.csv(), "Source,Gain\n<stdin>,1.5\n");
//! ```

mod chart;
mod page;
mod svg;
mod table;

pub use chart::{Axis, Chart, Figure, Line};
pub use page::Page;
pub use table::{Cell, Table, Tone};
