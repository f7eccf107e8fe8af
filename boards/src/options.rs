//! What a bitstream holds besides its core.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::{Board, CLOCK_HZ};

/// The choices in a build, other than the core.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BuildOptions {
    /// Whose pins to use.
    pub board: Board,
    /// The speed of the serial link.
    pub baud: Baud,
    /// If set, the board runs by itself from its reset on.
    pub standalone: Option<Pace>,
}

/// What is wrong with an option. Each message names the value and the fix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages are the documentation")]
pub enum OptionError {
    #[error(
        "the board cannot make {0} baud; choose 9600 to 4000000, within 1% of 100 MHz over a whole \
         number, such as 115200 or 1000000"
    )]
    Baud(String),
    #[error("the board cannot tick every {0:?}; choose whole microseconds, from 10us to 24h")]
    Tick(Duration),
    #[error(
        "the board cannot sample {sample_after:?} after a poll; choose whole microseconds, from \
         1us to 5us less than the tick of {tick:?}"
    )]
    SampleAfter { sample_after: Duration, tick: Duration },
}

/// Bits per second on the serial line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Baud(u32);

impl Baud {
    /// The rate itself.
    pub fn get(self) -> u32 {
        self.0
    }

    /// The length of a bit in the board's clocks.
    pub fn clocks_per_bit(self) -> u16 {
        (CLOCK_HZ as f64 / f64::from(self.0)).round() as u16
    }
}

impl Default for Baud {
    /// The highest rate that divides both the board's 100 MHz and its USB chip's 12 MHz.
    fn default() -> Self {
        Self(4_000_000)
    }
}

impl FromStr for Baud {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        let is_close = |baud: &Self| {
            (u64::from(baud.0) * u64::from(baud.clocks_per_bit())).abs_diff(CLOCK_HZ)
                <= CLOCK_HZ / 100
        };
        let rate = text.trim().parse().ok().filter(|rate| (9_600..=4_000_000).contains(rate));
        rate.map(Self).filter(is_close).ok_or_else(|| OptionError::Baud(text.into()))
    }
}

impl fmt::Display for Baud {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The timing of a board that runs by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    tick: Duration,
    sample_after: Duration,
}

impl Pace {
    /// A step on every `tick`; on an action, `hit` is sampled `sample_after` the rise of `poll`.
    pub fn new(tick: Duration, sample_after: Duration) -> Result<Self, OptionError> {
        let micros = Duration::from_micros;
        let fits = |time: Duration, least, most| {
            time.subsec_nanos().is_multiple_of(1000) && (least..=most).contains(&time)
        };
        if !fits(tick, micros(10), Duration::from_hours(24)) {
            return Err(OptionError::Tick(tick));
        }
        // The rest of the tick is for the step and the update.
        if !fits(sample_after, micros(1), tick - micros(5)) {
            return Err(OptionError::SampleAfter { sample_after, tick });
        }
        Ok(Self { tick, sample_after })
    }

    /// The time of one step.
    pub fn tick(self) -> Duration {
        self.tick
    }

    /// The time from the rise of `poll` to the sample of `hit`.
    pub fn sample_after(self) -> Duration {
        self.sample_after
    }
}
