//! Markdown tables, printed a row at a time.

use sbfa_synth::Fit;

/// Prints a title and the heads of the columns. All but the first hold numbers.
pub fn begin(title: &str, columns: &[&str]) {
    println!(
        "\n## {title}\n\n| {} |\n|---|{}",
        columns.join(" | "),
        "--:|".repeat(columns.len() - 1)
    );
}

pub fn row(cells: impl IntoIterator<Item = String>) {
    println!("| {} |", Vec::from_iter(cells).join(" | "));
}

/// Logic cells, RAMs and MHz.
pub fn fit(Fit { logic_cells, rams, fmax_mhz, .. }: Fit) -> [String; 3] {
    [logic_cells.to_string(), rams.to_string(), format!("{fmax_mhz:.0}")]
}

/// Three significant digits, or all whole ones.
pub fn figure(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}
