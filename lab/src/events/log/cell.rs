//! What a cell or a column's name seems to be, before the format is known.

use super::format::{Stamp, TimeFormat};
use super::unit::Unit;

#[rustfmt::skip]
const TIME_WORDS: &[&str] = &[
    "time", "times", "timestamp", "timestamps", "ts", "t", "date", "dates", "datetime", "when",
    "at", "epoch", "unix", "unixtime", "uptime", "elapsed", "seconds", "millis",
];

const INDEX_WORDS: &[&str] = &["id", "index", "idx", "n", "no", "nr", "number", "row", "seq"];

/// The time that `cell` starts with, in the `given` format or any known one, and what follows it.
pub(super) fn leading_time<'a>(
    cell: &'a str,
    given: Option<&TimeFormat>,
) -> Option<(Stamp, &'a str)> {
    let known = TimeFormat::known_patterns().chain([TimeFormat::count(Unit::SECONDS)]);
    let mut formats = given.cloned().into_iter().chain(known);
    formats.find_map(|format| format.parse(cell).filter(|(_, rest)| is_apart(rest)))
}

/// Whether `rest` is no part of the time before it.
pub(super) fn is_apart(rest: &str) -> bool {
    let rest = rest.strip_prefix([':', ',']).unwrap_or(rest);
    rest.chars().next().is_none_or(|next| next.is_whitespace() || "])|".contains(next))
}

/// Tells a mistyped time from a title or a name, for which it must not pass.
pub(super) fn resembles_time(cell: &str) -> bool {
    let count = |test: fn(char) -> bool| cell.chars().take(16).filter(|&c| test(c)).count();
    count(char::is_numeric) >= (2 * count(char::is_alphabetic)).max(1)
}

/// The first word of `cell` as a number.
pub(super) fn number(cell: &str) -> Option<f64> {
    cell.split([' ', ']', ')', ':']).next()?.replace(',', ".").parse().ok()
}

pub(super) fn names_time(name: &str) -> bool {
    words(name).iter().any(|word| TIME_WORDS.contains(&word.as_str()))
}

pub(super) fn names_index(name: &str) -> bool {
    words(name).last().is_some_and(|word| INDEX_WORDS.contains(&word.as_str()))
}

/// The unit that a name such as `time_ms` ends in. A title such as `Last 24 hours` has none.
pub(super) fn named_unit(name: &str) -> Option<Unit> {
    let words = words(name);
    let is_rate = |word: &String| ["per", "every", "by"].contains(&word.as_str());
    let is_title = words.iter().any(|word| is_rate(word) || word.parse::<u64>().is_ok());
    let unit = match words.iter().position(|word| word == "since") {
        Some(since @ 1..) => Unit::named(&words[since - 1]),
        _ => None,
    };
    unit.or(Unit::named(words.last()?).filter(|_| !is_title))
}

/// The words of `created_at`, `createdAt` or `Created at`, in lower case.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<_> = name.chars().collect();
    let humps = letters.chunk_by(|before, after| !(before.is_lowercase() && after.is_uppercase()));
    let spaced = humps.map(String::from_iter).collect::<Vec<_>>().join(" ").to_lowercase();
    let words = spaced.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
