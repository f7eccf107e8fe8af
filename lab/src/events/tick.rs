use std::{fmt, str::FromStr};

use super::{Lines, MAX_TICKS};

/// The units in which a tick is written, each with its seconds.
const UNITS: [(&str, f64); 7] = [
    ("d", 86_400.0),
    ("h", 3600.0),
    ("m", 60.0),
    ("s", 1.0),
    ("ms", 1e-3),
    ("us", 1e-6),
    ("ns", 1e-9),
];

/// The real time that one step stands for. It is written `10s`, `20ms` or `6h`, or as a bare
/// number of seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick(f64);

/// Why a tick cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages are the documentation")]
pub enum TickError {
    #[error("'{0}' is not a tick; write a duration of 1ns or more, such as 10s, 20ms or 6h")]
    NotATick(String),
    #[error(
        "with a tick of {tick} the log spans more than {MAX_TICKS} ticks; use a tick of {fits} or \
         more{}",
        blame(.strays)
    )]
    TooShort { tick: Tick, fits: Tick, strays: Lines },
    #[error("with a tick of {tick} all events fall on one tick; use a tick of {fits} or less")]
    TooLong { tick: Tick, fits: Tick },
}

fn blame(strays: &Lines) -> String {
    match strays.count() {
        0 => String::new(),
        _ => format!(", or correct what lies far from the other rows: {strays}"),
    }
}

impl Tick {
    const SHORTEST: f64 = 1e-9;

    /// The nearest tick to `seconds` that has two significant digits.
    pub fn near(seconds: f64) -> Self {
        let seconds = seconds.max(Self::SHORTEST);
        // Going through text gives the number that a user would get by typing those digits.
        Self(format!("{seconds:.1e}").parse().unwrap_or(seconds))
    }

    /// Its length.
    pub fn seconds(self) -> f64 {
        self.0
    }
}

impl FromStr for Tick {
    type Err = TickError;

    fn from_str(text: &str) -> Result<Self, TickError> {
        let bare = text.strip_suffix('s').unwrap_or(text).parse().ok();
        bare.or_else(|| Some(humantime::parse_duration(text).ok()?.as_nanos() as f64 / 1e9))
            .filter(|seconds| (Self::SHORTEST..f64::INFINITY).contains(seconds))
            .map(Self)
            .ok_or_else(|| TickError::NotATick(text.into()))
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // People write 90s and 2.5s, not 1.5m and 2500ms.
        let in_unit = |&(unit, seconds): &(&str, f64)| {
            let count = (self.0 / seconds * 1e3).round() / 1e3;
            let is_natural = count >= 1.0 && (count.fract() == 0.0 || seconds <= 1.0);
            Some(format!("{count}{unit}")).filter(|text| is_natural && text.parse() == Ok(*self))
        };
        f.pad(&UNITS.iter().find_map(in_unit).unwrap_or_else(|| format!("{}s", self.0)))
    }
}
