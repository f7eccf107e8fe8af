use std::collections::BTreeMap;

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
    /// The shortest wait that 95% of the events do not exceed, with the same half tick.
    pub p95_delay: f64,
}

impl Score {
    /// The actions for each event.
    pub fn polls_per_event(&self) -> f64 {
        self.actions as f64 / self.events as f64
    }

    /// What a blind timer that acts as often scores, on average over its phases.
    pub fn of_timer(&self) -> Self {
        let mean_delay = self.timer_delay();
        Self { mean_delay, p95_delay: 0.95 * 2.0 * mean_delay, ..*self }
    }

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
    /// How many events waited for each number of ticks.
    waits: BTreeMap<u64, usize>,
}

impl<'a> Scorer<'a> {
    /// A scorer before the first action, for the rising ticks of one or more `events`.
    pub fn new(events: &'a [u64]) -> Self {
        Self { events, collected: 0, actions: 0, last_action: 0, waits: BTreeMap::new() }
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
        found.iter().for_each(|event| *self.waits.entry(tick - event).or_default() += 1);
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
            mean_delay: self.total_wait() / self.collected as f64 + 0.5,
            p95_delay: self.wait_of_rank((self.collected * 95).div_ceil(100)) as f64 + 0.5,
        })
    }

    fn total_wait(&self) -> f64 {
        self.waits.iter().map(|(&wait, &count)| wait as f64 * count as f64).sum()
    }

    /// The shortest wait has rank 1.
    fn wait_of_rank(&self, rank: usize) -> u64 {
        let mut seen = 0;
        let reached = self.waits.iter().find(|&(_, count)| {
            seen += count;
            seen >= rank
        });
        reached.map_or(0, |(&wait, _)| wait)
    }
}
