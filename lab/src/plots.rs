//! The learning curves and the weights of a fixed-interval experiment, as charts.

use std::ops::RangeInclusive;

use sbfa_model::{Config, Rule};

use crate::report::{Axis, Chart, Figure, Line, Page};
use crate::{Experiment, Metrics, Sample, Summary, Survey};

/// The most points on a curve. Beyond that, neighbours are pooled.
const MAX_POINTS: usize = 400;

/// The most weights that a survey keeps for a plot.
const MAX_READINGS: usize = 1 << 19;

/// A survey that reads the weights often enough for a smooth plot, memory allowing.
pub fn survey(experiment: Experiment, config: &Config) -> Survey {
    Survey::new(experiment, (MAX_READINGS / config.periods.len() / 4 * 4).min(200))
}

/// One experiment's plots.
pub struct Plots {
    title: String,
    settings: String,
    figure: Figure,
}

impl Plots {
    /// Reward, actions, delay and weights over time, from `survey`'s `summary`.
    pub fn new(config: &Config, survey: &Survey, summary: &Summary) -> Self {
        let Experiment { task, criterion, trials, runs, seed } = *survey.experiment();
        let Config { rule, periods, alpha, beta, thrift, .. } = config;
        let rates = match rule {
            Rule::Track => format!("price {}", thrift.price()),
            _ => format!("α = {alpha}, β = {beta}"),
        };
        let curves = [("mean of the runs", summary)];
        let charts = [
            reward(&curves),
            actions(&curves, criterion.get()),
            delay(&curves),
            weights("Weights", periods, survey, summary),
        ];
        Self {
            title: format!("{rule} on the {task} task, T = {criterion}"),
            settings: format!(
                "Periods {periods}; {rates}; trials {trials}, runs {runs}, \
                 seed {seed}."
            ),
            figure: Figure::new(2, charts),
        }
    }

    /// The plots as an SVG file.
    pub fn svg(&self) -> String {
        self.figure.svg()
    }

    /// The plots and their settings as an HTML file.
    pub fn html(&self) -> String {
        let mut page = Page::new(&self.title);
        page.paragraph(&self.settings);
        let caption = "Lines are means, and bands reach one standard deviation to each side.";
        page.figure("Learning over time.", caption, &self.figure);
        page.html()
    }
}

/// A label for the legend, and what it stands for.
pub(crate) type Curve<'a> = (&'a str, &'a Summary);

pub(crate) fn reward(curves: &[Curve]) -> Chart {
    let lines = banded(curves, |metrics| metrics.reward, 1.0, 0.0..=1.0);
    Chart::new("Reward", trial_axis(), Axis::linear("Reward").including(1.0), lines)
}

pub(crate) fn actions(curves: &[Curve], criterion: u16) -> Chart {
    let lines = banded(curves, |metrics| metrics.actions, criterion.into(), 0.0..=f64::INFINITY);
    Chart::new("Actions", trial_axis(), Axis::linear("Actions per trial / T").including(0.0), lines)
}

fn delay(curves: &[Curve]) -> Chart {
    let lines = banded(curves, |metrics| metrics.delay, 1.0, 0.0..=f64::INFINITY);
    Chart::new("Delay", trial_axis(), Axis::linear("Delay (steps)").including(0.0), lines)
}

/// The mean weights over time, of as many of the finally heaviest oscillators as there are
/// colours. The first colour is kept for other curves.
pub(crate) fn weights(title: &str, periods: &[u16], survey: &Survey, summary: &Summary) -> Chart {
    let mean = |sample: &Sample| sample.mean().unwrap_or_default();
    let mut shown: Vec<_> = (0..periods.len()).collect();
    shown.sort_by(|&a, &b| mean(&summary.weights[b]).total_cmp(&mean(&summary.weights[a])));
    shown.truncate(Line::COLOURS - 1);
    shown.sort_unstable();
    let lines = shown.into_iter().zip(1..Line::COLOURS).map(|(index, colour)| {
        let readings = survey.checkpoints().iter().zip(&summary.history);
        let points = readings.map(|(&trial, weights)| (trial as f64, mean(&weights[index])));
        Line::new(format!("period {}", periods[index]), colour, points)
    });
    let title = match lines.len() {
        shown if shown < periods.len() => format!("{title}: the {shown} heaviest"),
        _ => title.into(),
    };
    Chart::new(title, trial_axis(), Axis::linear("Mean weight").including(0.0), lines)
}

pub(crate) fn trial_axis() -> Axis {
    Axis::linear("Trial").including(0.0)
}

/// Each curve's mean `metric` in `unit`s, in a band of one standard deviation that stops at the
/// `possible` values.
fn banded(
    curves: &[Curve],
    metric: fn(&Metrics) -> Sample,
    unit: f64,
    possible: RangeInclusive<f64>,
) -> Vec<Line> {
    let limit = |value: f64| (value / unit).clamp(*possible.start(), *possible.end());
    let line = |(colour, &(label, summary)): (usize, &Curve)| {
        let pooled = pool(&summary.trials, metric, MAX_POINTS);
        let points = pooled.iter().filter_map(|&(x, sample)| Some((x, sample.mean()? / unit)));
        let band = pooled.iter().filter_map(|&(x, sample)| {
            let (mean, deviation) = (sample.mean()?, sample.standard_deviation()?);
            Some((x, limit(mean - deviation)..limit(mean + deviation)))
        });
        Line::new(label, colour, points).with_band(band)
    };
    curves.iter().enumerate().map(line).collect()
}

/// At `most` so many groups of neighbouring trials, each with the number of its middle one.
pub(crate) fn pool(
    trials: &[Metrics],
    metric: fn(&Metrics) -> Sample,
    most: usize,
) -> Vec<(f64, Sample)> {
    let size = trials.len().div_ceil(most).max(1);
    let groups = trials.chunks(size).enumerate().map(|(index, group)| {
        let middle = (index * size) as f64 + (group.len() + 1) as f64 / 2.0;
        (middle, group.iter().map(metric).sum())
    });
    groups.collect()
}
