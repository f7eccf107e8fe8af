//! What other prices would give.

use rayon::prelude::*;
use sbfa_model::{Automaton, Config, Driver, Rate, Reference, Rule, Thrift};

use crate::events::findings::figures;
use crate::events::replay::ticks_of;
use crate::events::words::unit;
use crate::events::{Answer, EventLog, Findings, Rival, Score, Tick, replay};
use crate::report::{Axis, Cell, Chart, Figure, Line, Page, Table};

/// Each price is 1 over one of these.
const DENOMINATORS: [u16; 7] = [4, 16, 64, 256, 1024, 4096, 16_384];

/// The most events that are replayed at each price.
const MOST_EVENTS: usize = 10_000;

/// The most ticks.
const MOST_TICKS: u64 = 1 << 22;

/// Adds a figure of the tracker at each price beside the rivals, and its table.
pub(super) fn add_to(page: &mut Page, log: &EventLog, tick: Tick, config: &Config, answer: Answer) {
    let times = log.times_without_strays();
    let mut events = ticks_of(times, tick);
    let all = events.len();
    events.truncate(MOST_EVENTS.min(events.partition_point(|&event| event <= MOST_TICKS)));
    if events.len() < 2 {
        return page.paragraph("The log starts with too few events to compare prices on.");
    }

    let tracker = match config.rule {
        Rule::Track => config.clone(),
        _ => Config::preset("tracker").expect("this is a preset"),
    };
    let at_price =
        |denominator| Some((denominator, score(&priced(&tracker, denominator)?, &events, answer)?));
    let prices: Vec<_> = DENOMINATORS.into_par_iter().filter_map(at_price).collect();
    let rivals = Rival::score_all(&events).into_iter().map(|(rival, score)| (rival.name(), score));
    let others: Vec<_> =
        [("this core", score(config, &events, answer))].into_iter().chain(rivals).collect();

    let part = if events.len() < all { "the first" } else { "all" };
    let strays = if log.strays().is_empty() { "" } else { ", strays aside" };
    let caption = format!(
        "Lower and further left is better. Each policy starts untrained, on {part} {} events{strays}.",
        events.len()
    );
    page.figure("The trade.", caption, &Figure::new(1, [chart(&prices, &others, tick)]));
    page.table("The tracker's points.", "Choose one with --price.", &table(&prices, tick));
}

fn priced(tracker: &Config, denominator: u16) -> Option<Config> {
    let price = Rate::new(1.0 / f64::from(denominator)).ok()?;
    let thrift = Thrift::new(price, tracker.thrift.min_sleep(), tracker.thrift.max_sleep()).ok()?;
    Some(Config { thrift, ..tracker.clone() })
}

/// On the model, or in `f64` if no hardware can hold the core.
fn score(config: &Config, events: &[u64], answer: Answer) -> Option<Score> {
    let mut automaton: Box<dyn Automaton> = match config.design() {
        Ok(design) => Box::new(Driver::model(&design)),
        Err(_) => Box::new(Reference::new(config)),
    };
    replay(&mut *automaton, config.seed, events, answer, |_, _| Ok(())).ok()
}

fn chart(prices: &[(u16, Score)], others: &[(&str, Option<Score>)], tick: Tick) -> Chart {
    let scores = || prices.iter().map(|&(_, score)| score);
    let (unit, length) = unit(usual_delay(prices) * tick.seconds());
    let point =
        |score: Score| (score.polls_per_event(), score.mean_delay * tick.seconds() / length);

    let everyone = scores().chain(others.iter().filter_map(|&(_, score)| score));
    let mut timer: Vec<_> = everyone.map(|score| point(score.of_timer())).collect();
    timer.sort_by(|a, b| a.0.total_cmp(&b.0));
    let ends = timer.first().into_iter().chain(timer.last()).copied();
    let curves = [
        Line::new("blind timer", Line::COLOURS - 1, ends),
        Line::new("tracker, by price", 0, scores().map(point)),
    ];
    let dots = others.iter().zip([6, 1, 2, 3]).filter_map(|(&(name, score), colour)| {
        Some(Line::dots(name, colour, [(point(score?), 5.0)]))
    });
    let delay = Axis::logarithmic(format!("Mean delay ({unit})"));
    Chart::new(
        "Delay against polls",
        Axis::logarithmic("Polls per event"),
        delay,
        curves.into_iter().chain(dots),
    )
}

fn table(prices: &[(u16, Score)], tick: Tick) -> Table {
    let mut table = Table::new(["price"].into_iter().chain(Findings::COLUMNS));
    let usual = usual_delay(prices);
    for &(denominator, score) in prices {
        let price = Cell::name(format!("1/{denominator}"));
        table.push([price].into_iter().chain(figures(score, tick, usual).map(Cell::number)));
    }
    table
}

/// In ticks, at the middle price.
fn usual_delay(prices: &[(u16, Score)]) -> f64 {
    prices.get(prices.len() / 2).map_or(1.0, |(_, score)| score.mean_delay)
}
