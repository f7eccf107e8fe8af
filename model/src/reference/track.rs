//! The tracking rule.

use alloc::{vec, vec::Vec};

use crate::{Config, Periods, Thrift};

const LEAST_DOUBT: f64 = 1.0 / 256.0;

#[derive(Clone, Debug)]
pub(super) struct Track {
    periods: Periods,
    thrift: Thrift,
    /// By period, up to one past the longest. Zero where there is no oscillator.
    priors: Vec<f64>,
    weights: Vec<f64>,
    /// The share of its prior that each oscillator votes with, besides its weight.
    doubt: f64,
    /// A geometric mean of the steps between events.
    mean: f64,
    /// One more than the hits since the start, or four more than those since a jolt.
    experience: u64,
    missed: bool,
    gap: u16,
    waiting: f64,
    to_come: f64,
}

impl Track {
    pub fn new(config: &Config) -> Self {
        Self::fresh(config.periods.clone(), config.thrift)
    }

    fn fresh(periods: Periods, thrift: Thrift) -> Self {
        let mut priors = vec![0.0; usize::from(periods.longest()) + 2];
        for period in periods.iter().map(|&period| usize::from(period)).filter(|&it| it > 0) {
            priors[period] = 0.25 / period.next_power_of_two().max(16) as f64;
        }
        Self {
            periods,
            thrift,
            weights: priors.clone(),
            to_come: priors.iter().sum::<f64>() * (1.0 + LEAST_DOUBT),
            priors,
            doubt: LEAST_DOUBT,
            mean: 32.0,
            experience: 1,
            missed: false,
            gap: 0,
            waiting: 0.0,
        }
    }

    pub fn begin(&mut self) {
        *self = Self::fresh(self.periods.clone(), self.thrift);
    }

    /// Restarts the oscillators `age` steps ago.
    pub fn restart(&mut self, age: u16) {
        let total: f64 = (0..self.weights.len()).map(|period| self.strength(period)).sum();
        let past: f64 = (1..=usize::from(age)).map(|step| self.votes(step)).sum();
        (self.waiting, self.to_come) = (0.0, total - past);
    }

    /// Steps from `step` until one acts or is `last`. Returns that one, and whether it acts.
    pub fn walk(&mut self, step: u16, last: u16) -> (u16, bool) {
        let acting = (step + 1..=last).find(|&step| self.take(step.into()));
        (acting.unwrap_or(last), acting.is_some())
    }

    fn take(&mut self, step: usize) -> bool {
        let (votes, next) = (self.votes(step), self.votes(step + 1));
        self.gap += 1;
        self.waiting += votes;
        self.to_come = (self.to_come - votes).max(0.0);

        let (gap, waiting) = (f64::from(self.gap), self.waiting);
        let cost = self.thrift.price().get() * self.mean * self.to_come;
        let past_peak = 2.0 * waiting >= next && 2.0 * waiting * waiting >= cost * next;
        let pays = waiting > 0.0 && gap * waiting >= cost && past_peak;
        // An early look now and then finds a source that has sped up.
        let probing = self.experience % 8 == 1 && !self.missed;
        let overdue = gap >= self.mean * if probing { 0.7 } else { 1.3 };
        (pays || overdue) && self.gap >= self.thrift.min_sleep()
            || self.gap >= self.thrift.max_sleep()
    }

    pub fn miss(&mut self) {
        (self.missed, self.waiting, self.gap) = (true, 0.0, 0);
    }

    /// Learns from a hit on `step`, and returns the event's age.
    pub fn hit(&mut self, step: u16, age: Option<u16>) -> u16 {
        let mut window = step.saturating_sub(self.gap) + 1..=step;
        let event = age.map_or_else(|| self.likely_event(window.clone()), |a| step.wrapping_sub(a));
        if age.is_some() {
            window = event..=event;
        }
        let mut votes = vec![0.0; self.weights.len()];
        for (period, vote) in window.flat_map(|step| self.beats(step.into())) {
            votes[period] += vote;
        }

        let surprised = self.waiting < 1.0 / 128.0;
        // A surprise on the first look is a jolt: the source has changed, so learn fast again.
        let most = if surprised && !self.missed { 4 } else { u64::MAX };
        self.experience = most.min(self.experience + 1);
        self.blend(&votes, 1.0 / f64::from(1 << self.experience.ilog2().min(6)));
        self.mean *= libm::pow((f64::from(event.max(1)) / self.mean).min(4.0), 0.125);
        self.doubt = if surprised { 1.0 } else { LEAST_DOUBT.max(self.doubt / 4.0) };
        (self.missed, self.gap) = (false, 0);
        step.wrapping_sub(event)
    }

    pub fn weights(&self) -> Vec<f64> {
        let total: f64 = self.weights.iter().sum();
        self.periods.iter().map(|&period| self.weights[usize::from(period)] / total).collect()
    }

    /// The step on which the votes of `window` reach three quarters of their sum.
    fn likely_event(&self, mut window: core::ops::RangeInclusive<u16>) -> u16 {
        let (last, mut sum) = (*window.end(), 0.0);
        let reached = window.find(|&step| {
            sum += self.votes(step.into());
            sum > 0.0 && sum >= 0.75 * self.waiting
        });
        reached.unwrap_or(last)
    }

    fn blend(&mut self, votes: &[f64], rate: f64) {
        let total: f64 = votes.iter().sum();
        for (period, near) in (1..).zip(votes.windows(3)) {
            if total > 0.0 && self.priors[period] > 0.0 {
                let share = (0.75 * near[1] + 0.125 * (near[0] + near[2])) / total;
                self.weights[period] += rate * (share - self.weights[period]);
            }
        }
    }

    fn strength(&self, period: usize) -> f64 {
        self.weights[period] + self.doubt * self.priors[period]
    }

    /// The period and the vote of each oscillator that has one of its first four beats on `step`.
    fn beats(&self, step: usize) -> impl Iterator<Item = (usize, f64)> {
        let on_step =
            move |&beat: &usize| step.is_multiple_of(beat) && step / beat < self.weights.len();
        (1..=4).filter(on_step).map(move |beat| {
            (step / beat, self.strength(step / beat) * 15.0 / f64::from(1 << (4 * beat)))
        })
    }

    fn votes(&self, step: usize) -> f64 {
        self.beats(step).map(|(_, vote)| vote).sum()
    }
}
