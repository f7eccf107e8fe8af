//! The heaviest weights, as a bar chart.

use std::io::{self, Write};

/// The most weights that a chart lists.
const SHOWN: usize = 8;

/// Each row is a period, its weight, and that weight as text.
pub fn write_chart(
    out: &mut dyn Write,
    rows: impl Iterator<Item = (u16, f64, String)>,
) -> io::Result<()> {
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by(|(_, a, _), (_, b, _)| b.total_cmp(a));
    for (period, weight, text) in rows.iter().take(SHOWN) {
        let bar = "█".repeat((weight * 40.0).round() as usize);
        writeln!(out, "{}", format!("  {period:>7}  {text}  {bar}").trim_end())?;
    }
    if let Some(hidden @ 1..) = rows.len().checked_sub(SHOWN) {
        writeln!(out, "  and {hidden} more, which --json lists")?;
    }
    Ok(())
}
