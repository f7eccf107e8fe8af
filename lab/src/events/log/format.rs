//! The ways to write a time.

use std::{borrow::Cow, fmt, str::FromStr};

use jiff::civil::{Date, DateTime};
use jiff::fmt::strtime::BrokenDownTime;
use jiff::tz::Offset;

use super::rollover::{Cycle, LEAP_YEAR};
use super::{LogError, Nanos, SECOND, unit::Unit};

/// The patterns that are tried unasked. A time of day, a fraction and a zone may follow each.
#[rustfmt::skip]
const PATTERNS: &[&str] = &[
    "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%dT%H%M%S",
    "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y", "%d.%m.%Y", "%m.%d.%Y",
    "%d/%m/%y", "%m/%d/%y", "%y/%m/%d", "%d.%m.%y",
    "%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%d/%b/%Y", "%b %d, %Y", "%B %d, %Y", "%b %d %Y",
    "%a, %d %b %Y", "%a %b %e %T %Y", "%a %b %e %T UTC %Y", "%a %Y-%m-%d",
    "%b %e %T", "",
];

/// Names of zones, with their hours ahead of UTC. Only a change of zone within a log matters, so
/// it does no harm that China also writes CST.
#[rustfmt::skip]
const ZONES: [(&str, i8); 17] = [
    ("Z", 0), ("z", 0), ("UTC", 0), ("GMT", 0), ("BST", 1),
    ("CET", 1), ("CEST", 2), ("EET", 2), ("EEST", 3),
    ("EST", -5), ("EDT", -4), ("CST", -6), ("CDT", -5),
    ("MST", -7), ("MDT", -6), ("PST", -8), ("PDT", -7),
];

/// How times are written: a unit such as `seconds`, or a strftime pattern.
#[derive(Clone, Debug, PartialEq)]
pub struct TimeFormat(Kind);

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    Count(Unit),
    Pattern(Cow<'static, str>),
}

/// A time, and how much it says. Without a zone it is taken for UTC.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stamp {
    pub nanos: Nanos,
    pub is_number: bool,
    pub has_clock: bool,
    pub has_zone: bool,
    /// What the time repeats with, for lack of a year or a date.
    pub cycle: Option<Cycle>,
}

impl TimeFormat {
    pub(super) fn count(unit: Unit) -> Self {
        Self(Kind::Count(unit))
    }

    pub(super) const fn pattern(pattern: &'static str) -> Self {
        Self(Kind::Pattern(Cow::Borrowed(pattern)))
    }

    pub(super) fn known_patterns() -> impl Iterator<Item = Self> {
        PATTERNS.iter().copied().map(Self::pattern)
    }

    pub(super) fn is_count(&self) -> bool {
        matches!(self.0, Kind::Count(_))
    }

    /// The time at the start of `text`, and the text after it.
    pub(super) fn parse<'a>(&self, text: &'a str) -> Option<(Stamp, &'a str)> {
        match &self.0 {
            Kind::Count(unit) => {
                let (nanos, rest) = unit.parse(text)?;
                Some((Stamp { nanos, is_number: true, ..Stamp::default() }, rest))
            }
            Kind::Pattern(pattern) => parse_pattern(pattern, text),
        }
    }
}

fn parse_pattern<'a>(pattern: &str, text: &'a str) -> Option<(Stamp, &'a str)> {
    let (mut date, mut rest) = take(pattern, text)?;
    if let Some(unix) = date.timestamp() {
        let nanos = unix.as_nanosecond();
        return Some((Stamp { nanos, has_zone: true, ..Stamp::default() }, rest));
    }
    let mut clock = date.hour().and_then(|_| date.to_time().ok());
    if clock.is_none() {
        let spaced = rest.trim_start_matches([' ', 'T', 't', ':', ',', '_']);
        let word = spaced.split(' ').next()?;
        let is_clock = word.len() >= 4 || word.contains(':');
        if is_clock && word.starts_with(|first: char| first.is_ascii_digit()) {
            let (time, after) = take_clock(spaced)?;
            (clock, rest) = (Some(time.to_time().ok()?), after);
        }
    }
    let (mut fraction, mut offset) = (0, date.offset());
    if clock.is_some() {
        if let Some((time, after)) = rest.strip_prefix(['.', ',']).and_then(|s| take("%f", s)) {
            (fraction, rest) = (time.subsec_nanosecond()?, after);
        }
        if let Some((zone, after)) = take_zone(rest) {
            (offset, rest) = (Some(zone), after);
        }
    }
    let (day, cycle) = match date.year().or(date.iso_week_year()) {
        // `%Y` also takes the 26 of 03/04/26.
        Some(..1000) => return None,
        Some(_) => (date.to_date().ok()?, None),
        None if date.day().or(date.month()).is_none() && date.day_of_year().is_none() => {
            clock.map(|_| (Date::constant(LEAP_YEAR, 1, 1), Some(Cycle::Day)))?
        }
        None => {
            date.set_year(Some(LEAP_YEAR)).ok()?;
            date.set_weekday(None);
            (date.to_date().ok()?, Some(Cycle::Year))
        }
    };
    let epoch = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);
    let local = day.to_datetime(clock.unwrap_or_default()).duration_since(epoch).as_nanos();
    let ahead = offset.map_or(0, |offset| Nanos::from(offset.seconds()) * SECOND);
    let nanos = local + Nanos::from(fraction) - ahead;
    let (has_clock, has_zone) = (clock.is_some(), offset.is_some());
    Some((Stamp { nanos, is_number: false, has_clock, has_zone, cycle }, rest))
}

fn take<'a>(pattern: &str, text: &'a str) -> Option<(BrokenDownTime, &'a str)> {
    let (time, length) = BrokenDownTime::parse_prefix(pattern, text).ok()?;
    Some((time, text.get(length..)?))
}

fn take_clock(text: &str) -> Option<(BrokenDownTime, &str)> {
    let (time, rest) = take("%T", text).or_else(|| take("%R", text))?;
    let after = rest.trim_start_matches(|letter: char| letter == '.' || letter.is_ascii_digit());
    if !["AM", "PM", "am", "pm"].contains(&first_word(after).0) {
        return Some((time, rest));
    }
    take("%I:%M:%S%.f %p", text).or_else(|| take("%I:%M %p", text))
}

fn take_zone(text: &str) -> Option<(Offset, &str)> {
    let numeric = |text| {
        let signed = Some(str::trim_start(text)).filter(|text| text.starts_with(['+', '-']))?;
        let (time, rest) = ["%:z", "%z", "%:::z"].into_iter().find_map(|z| take(z, signed))?;
        Some((time.offset()?, rest))
    };
    let (word, rest) = first_word(text);
    match ZONES.iter().find(|(name, _)| *name == word) {
        Some(&(_, hours)) => numeric(rest).or(Some((Offset::constant(hours), rest))),
        None => numeric(text),
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(|letter: char| !letter.is_alphabetic()).unwrap_or(text.len()))
}

impl FromStr for TimeFormat {
    type Err = LogError;

    fn from_str(text: &str) -> Result<Self, LogError> {
        let pattern = || text.contains('%').then(|| Kind::Pattern(text.to_owned().into()));
        let kind = Unit::named(text).map(Kind::Count).or_else(pattern);
        kind.map(Self).ok_or_else(|| LogError::NotAFormat(text.into()))
    }
}

impl fmt::Display for TimeFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Count(unit) => f.write_str(unit.name()),
            Kind::Pattern(pattern) if pattern.is_empty() => f.write_str("'%T'"),
            Kind::Pattern(pattern) => write!(f, "'{pattern}'"),
        }
    }
}
