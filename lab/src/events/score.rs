use super::Timeline;

/// How well some actions collected a timeline's events.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// The events collected.
    pub events: usize,
    /// The hits and the misses.
    pub actions: u64,
    /// The tick of the last action.
    pub span: u64,
    /// The mean wait of an event, in ticks. Each wait includes half a tick, as an event can come
    /// at any time within its own.
    pub mean_delay: f64,
}

impl Score {
    /// The mean delay, in ticks, of a blind timer that acts as often.
    pub fn timer_delay(&self) -> f64 {
        self.span as f64 / (2.0 * self.actions as f64)
    }

    /// The timer's delay over this one. Above 1 beats the timer.
    pub fn gain(&self) -> f64 {
        self.timer_delay() / self.mean_delay
    }
}

/// Answers the actions of any policy from a timeline, and keeps the score.
#[derive(Clone, Debug)]
pub struct Scorer<'a> {
    events: &'a [u64],
    collected: usize,
    actions: u64,
    last_action: u64,
    total_delay: u64,
}

impl<'a> Scorer<'a> {
    /// A scorer before the first action.
    pub fn new(timeline: &'a Timeline) -> Self {
        Self { events: timeline.events(), collected: 0, actions: 0, last_action: 0, total_delay: 0 }
    }

    /// Acts on `tick`, which is later than the last action's. Returns the ticks of the events
    /// that this collects, oldest first.
    #[inline]
    pub fn act(&mut self, tick: u64) -> &'a [u64] {
        let rest = self.uncollected();
        let found = &rest[..rest.iter().take_while(|&&event| event <= tick).count()];
        self.collected += found.len();
        self.actions += 1;
        self.last_action = tick;
        self.total_delay += found.iter().map(|event| tick - event).sum::<u64>();
        found
    }

    /// The events that are waiting or still to come.
    #[inline]
    pub fn uncollected(&self) -> &'a [u64] {
        &self.events[self.collected..]
    }

    /// The score, once the last event has been collected.
    #[inline]
    pub fn score(&self) -> Option<Score> {
        self.uncollected().is_empty().then(|| Score {
            events: self.collected,
            actions: self.actions,
            span: self.last_action,
            mean_delay: self.total_delay as f64 / self.collected as f64 + 0.5,
        })
    }
}
