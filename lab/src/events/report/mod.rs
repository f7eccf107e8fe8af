//! A replay as one HTML page, whose size does not grow with the log.

mod prices;
mod recording;

use maud::html;
use sbfa_model::Config;

use super::{Answer, EventLog, Findings};
use crate::report::{Cell, Page, Table, Tone};
pub use recording::Recording;

/// What the page shows.
#[derive(Clone, Copy, Debug)]
pub struct ReplayReport<'a> {
    /// What the user calls the log.
    pub name: &'a str,
    /// The log that was replayed.
    pub log: &'a EventLog,
    /// The core that polled for it.
    pub config: &'a Config,
    /// What the polls told the core.
    pub answer: Answer,
    /// What came of it.
    pub findings: &'a Findings,
    /// What was seen on the way.
    pub recording: &'a Recording<'a>,
    /// The command that builds the core, if a board can run it.
    pub build_command: Option<&'a str>,
}

impl ReplayReport<'_> {
    /// The whole file. This replays the log, or its start, at several prices.
    pub fn html(&self) -> String {
        let Self { name, log, config, answer, findings, recording, build_command } = *self;
        let mut page = Page::new(format!("Replay of {name}"));
        page.paragraph(html! {
            @for (label, text) in findings.facts() { b { (label) ": " } (text) br; }
            b { "polls tell: " }
            @match answer {
                Answer::HitOrMiss => "hit or miss",
                Answer::Age => "hit or miss, and the age of the newest event",
            }
            @if let Some(command) = build_command { br; b { "build: " } code { (command) } }
        });
        let caption = "The gain is the mean delay of a blind timer that polls as often, over the \
                       policy's own. Above 1 beats the timer.";
        page.table("The scores.", caption, &scores(findings));

        page.heading("Delay against polls");
        prices::add_to(&mut page, log, findings.tick, config, answer);

        page.heading("Weights");
        let caption = "On the left, a dot's area is the weight of one oscillator; only the \
                       heaviest are drawn.";
        page.figure("What the core learned.", caption, &recording.weights(config, findings.tick));

        page.heading("Events and polls");
        let caption = "A hit collects the events that came since the poll before it.";
        page.figure("Two stretches of the log.", caption, &recording.time_lines(findings.tick));
        page.html()
    }
}

fn scores(findings: &Findings) -> Table {
    let mut table = Table::new(["policy"].into_iter().chain(Findings::COLUMNS));
    for (name, figures) in findings.comparison() {
        let cells = match figures {
            Some(figures) => figures.map(Cell::number).to_vec(),
            None => vec![Cell::toned(Findings::STOPPED, Tone::Muted)],
        };
        table.push([Cell::name(name)].into_iter().chain(cells));
    }
    table
}
