use super::{EventLog, Tick, TickError};

/// The most ticks that a log can span.
pub const MAX_TICKS: u64 = 10_000_000_000;

/// The ticks on which a log's events fall: two or more, rising from 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    events: Vec<u64>,
}

impl Timeline {
    /// Puts each event on its nearest tick. Events that share a tick become one.
    pub fn new(log: &EventLog, tick: Tick) -> Result<Self, TickError> {
        let first = log.times()[0];
        let tick_of = |time: &f64| (((time - first) / tick.seconds()).round() + 1.0) as u64;
        let mut events: Vec<_> = log.times().iter().map(tick_of).collect();
        events.dedup();
        match events[..] {
            [.., last] if last > MAX_TICKS => {
                // Two significant digits can round down by 5%.
                let fits = Tick::near(1.06 * log.span() / MAX_TICKS as f64);
                Err(TickError::TooShort { tick, fits, strays: log.stray_lines() })
            }
            [_] => Err(TickError::TooLong { tick, fits: Tick::near(log.median_gap()) }),
            _ => Ok(Self { events }),
        }
    }

    /// The tick of each event.
    pub fn events(&self) -> &[u64] {
        &self.events
    }

    /// The tick of the last event.
    pub fn end(&self) -> u64 {
        self.events[self.events.len() - 1]
    }

    /// The median of the ticks between one event and the next.
    pub fn median_gap(&self) -> f64 {
        super::median_gap(self.events.iter().map(|&tick| tick as f64))
    }
}
