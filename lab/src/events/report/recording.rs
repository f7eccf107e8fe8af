//! The little of a replay that a report draws.

use sbfa_model::{Automaton, Config, Error};

use crate::events::words::unit;
use crate::events::{Poll, Tick};
use crate::report::{Axis, Chart, Figure, Line};

/// How often the weights are read.
const READINGS: usize = 64;

/// The most weights that are drawn of each reading.
const HEAVIEST: usize = 16;

/// A weight is not drawn if the heaviest is more than this many times as heavy.
const FAINTEST: f64 = 20.0;

/// The events on a time line.
const STRETCH_EVENTS: usize = 12;

/// The most polls on one, which ends early at that.
const STRETCH_POLLS: usize = 300;

/// Readings of the weights, and the polls of two stretches of events.
#[derive(Clone, Debug)]
pub struct Recording<'a> {
    events: &'a [u64],
    /// The events collected by each reading, and the weights then.
    readings: Vec<(usize, Vec<f64>)>,
    stretches: [Stretch<'a>; 2],
}

#[derive(Clone, Debug)]
struct Stretch<'a> {
    /// The index of the first of the events.
    first: usize,
    events: &'a [u64],
    /// The tick of each, and whether it hit.
    polls: Vec<(u64, bool)>,
}

impl<'a> Recording<'a> {
    /// An empty recording of a replay of `events`.
    pub fn new(events: &'a [u64]) -> Self {
        // The last tenth of a log may hold strays.
        let late = (events.len() * 9 / 10).saturating_sub(STRETCH_EVENTS);
        let stretches = [0, late].map(|first| {
            let events = &events[first..events.len().min(first + STRETCH_EVENTS)];
            Stretch { first, events, polls: Vec::new() }
        });
        Self { events, readings: Vec::new(), stretches }
    }

    /// Call it after each action of the replay.
    pub fn record<A: Automaton + ?Sized>(
        &mut self,
        poll: Poll,
        automaton: &mut A,
    ) -> Result<(), Error> {
        let before = poll.collected - poll.found.len();
        for Stretch { first, events, polls } in &mut self.stretches {
            if poll.collected > *first
                && before < *first + events.len()
                && polls.len() < STRETCH_POLLS
            {
                polls.push((poll.tick, !poll.found.is_empty()));
            }
        }
        let readings_due = |collected: usize| collected * READINGS / self.events.len();
        if readings_due(poll.collected) > readings_due(before) {
            self.readings.push((poll.collected, automaton.weights()?));
        }
        Ok(())
    }

    pub(super) fn weights(&self, config: &Config, tick: Tick) -> Figure {
        let mut dots = Vec::new();
        for (collected, weights) in &self.readings {
            let mut heaviest: Vec<_> = config.periods.iter().zip(weights).collect();
            heaviest.sort_by(|(_, a), (_, b)| b.total_cmp(a));
            let shown =
                heaviest.iter().take(HEAVIEST).filter(|&&(_, it)| it * FAINTEST >= *heaviest[0].1);
            dots.extend(shown.map(|&(&period, weight)| {
                ((*collected as f64, f64::from(period)), 6.0 * weight.sqrt())
            }));
        }
        let longest = dots.iter().map(|&((_, period), _)| period).fold(1.0, f64::max);
        let (unit, length) = unit(longest * tick.seconds());
        let scale = tick.seconds() / length;
        let period_axis = || Axis::linear(format!("Period ({unit})")).including(0.0);

        let dots = dots.into_iter().map(|((x, period), radius)| ((x, period * scale), radius));
        let over_time = Chart::new(
            "Weights over time",
            Axis::linear("Events collected").including(0.0),
            period_axis().including(1.1 * longest * scale),
            [Line::dots("weight", 0, dots)],
        );

        let last = self.readings.last().map_or(&[][..], |(_, weights)| weights);
        let mut profile: Vec<_> =
            config.periods.iter().map(|&it| f64::from(it)).zip(last.iter().copied()).collect();
        profile.retain(|&(period, _)| period <= 1.25 * longest + 2.0);
        profile.sort_by(|a, b| a.0.total_cmp(&b.0));
        let profile = Line::new(
            "weight",
            0,
            profile.into_iter().map(|(period, weight)| (period * scale, weight)),
        );
        let weight_axis = Axis::linear("Weight").including(0.0);
        Figure::new(
            2,
            [over_time, Chart::new("Weights at the end", period_axis(), weight_axis, [profile])],
        )
    }

    pub(super) fn time_lines(&self, tick: Tick) -> Figure {
        let [early, late] = &self.stretches;
        let distinct = [early].into_iter().chain((late.first > 0).then_some(late));
        Figure::new(1, distinct.map(|stretch| stretch.chart(tick)))
    }
}

impl Stretch<'_> {
    fn chart(&self, tick: Tick) -> Chart {
        let start = self.events[0];
        let end = self.polls.last().map_or(start, |&(last, _)| last);
        let events = &self.events[..self.events.partition_point(|&event| event <= end)];
        let (unit, length) = unit((end - start + 1) as f64 * tick.seconds() / 4.0);
        let dot =
            |at: u64, row, radius| (((at - start) as f64 * tick.seconds() / length, row), radius);
        let polls = |hit| self.polls.iter().filter(move |poll| poll.1 == hit).map(|poll| poll.0);
        Chart::new(
            format!("Events {} to {}", self.first + 1, self.first + events.len()),
            Axis::linear(format!("Time since event {} ({unit})", self.first + 1)),
            Axis::blank().including(0.0).including(4.0),
            [
                Line::dots("event", 6, events.iter().map(|&at| dot(at, 3.0, 4.0))),
                Line::dots("hit", 2, polls(true).map(|at| dot(at, 2.0, 4.0))),
                Line::dots("miss", 3, polls(false).map(|at| dot(at, 1.0, 2.5))),
            ],
        )
    }
}
