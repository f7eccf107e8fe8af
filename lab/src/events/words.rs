//! Measured numbers as people read them.

/// Each unit, its seconds, and the fewest of it that are worth writing.
const UNITS: [(&str, f64, f64); 6] = [
    ("d", 86_400.0, 1.0),
    ("h", 3600.0, 1.0),
    ("m", 60.0, 2.0),
    ("s", 1.0, 1.0),
    ("ms", 1e-3, 1.0),
    ("us", 1e-6, 1.0),
];

/// A number above 0 to four significant digits, less any zeros after the point.
pub(super) fn number(value: f64) -> String {
    let decimals = (3.0 - value.log10().floor()).clamp(0.0, 12.0) as usize;
    let text = format!("{value:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}

/// The unit that suits so many `seconds`, and its length.
pub(super) fn unit(seconds: f64) -> (&'static str, f64) {
    let fitting = UNITS.into_iter().find(|(_, length, fewest)| seconds / length >= 0.9999 * fewest);
    fitting.map_or(("ns", 1e-9), |(name, length, _)| (name, length))
}

/// Such as `31.74ms` or `7d`.
pub(super) fn duration(seconds: f64) -> String {
    let (name, length) = unit(seconds);
    format!("{}{name}", number(seconds / length))
}

/// A share from 0 to 1, to the nearest percent.
pub(super) fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}
