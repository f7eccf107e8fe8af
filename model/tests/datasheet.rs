//! The manual's tables, held to the code that they describe.
//!
//! A new core needs a line in [`CORES`]. A failure prints the table that the page should have.

use sbfa_model::registers::{Register, Table};
use sbfa_model::timing::{self, parallel, sieve, tracker};
use sbfa_model::{Command, Config, CoreKind, Design, Model, Status, datasheet};

const DATASHEET: &str = include_str!("../../docs/datasheet.md");
const INTEGRATION: &str = include_str!("../../docs/ip.md");
const PROTOCOL: &str = include_str!("../../docs/protocol.md");

/// Each core's columns in the table of latencies. Its registers are those of the first.
const CORES: [&[&str]; CoreKind::ALL.len()] = [
    &["toy", "parallel-32", "parallel-64"],      // parallel
    &["naive-113", "naive-1193", "naive-11939"], // sieve
    &["tracker"],
];

fn preset(name: &str) -> Design {
    Config::preset(name).unwrap().design().unwrap()
}

#[track_caller]
fn assert_listed(page: &str, rows: impl IntoIterator<Item = String>) {
    let table = rows.into_iter().collect::<Vec<_>>().join("\n");
    assert!(page.contains(&format!("|\n{table}\n")), "the page should have:\n{table}");
}

fn rows(table: &Table) -> Vec<String> {
    table.rows().iter().map(|row| datasheet::register(row, 1)).collect()
}

#[test]
fn it_lists_the_commands_and_the_statuses() {
    assert_listed(DATASHEET, datasheet::commands());
    assert_listed(DATASHEET, datasheet::statuses());
}

#[test]
fn it_lists_each_register_once_with_the_others_that_the_same_cores_have() {
    let tables = CORES.map(|presets| rows(&Table::new(&preset(presets[0]))));
    let cores_with = |row: &String| tables.iter().filter(|table| table.contains(row)).count();
    for (table, cores) in tables.iter().flat_map(|it| (1..=CORES.len()).map(move |n| (it, n))) {
        let rows = Vec::from_iter(table.iter().filter(|row| cores_with(row) == cores).cloned());
        if !rows.is_empty() {
            assert_listed(DATASHEET, rows);
        }
    }
}

#[test]
fn it_lists_the_boards_registers() {
    for presets in CORES {
        assert_listed(PROTOCOL, rows(&Table::board(&preset(presets[0]), true)));
    }
}

#[test]
fn it_lists_the_buses_registers_and_latencies() {
    for presets in CORES {
        let table = Table::bus(&preset(presets[0]));
        assert_listed(INTEGRATION, table.rows().iter().map(|row| datasheet::register(row, 4)));
    }
    for phrase in [
        format!("an access to `irq_enable` | {} |", timing::bus::OWN),
        format!("| A command | {}, and", timing::bus::COMMAND),
        format!("| A register of the core | {}, its", timing::bus::COMMAND),
        format!("latency + {} clocks", timing::bus::interrupt(0)),
    ] {
        assert!(INTEGRATION.contains(&phrase), "the page should have: {phrase}");
    }
}

/// What the model takes for a command that it carries out.
fn latency(design: &Design, command: Command) -> u32 {
    let (reply, clocks) = Model::new(design).respond(command);
    assert_eq!(reply.status, Status::Done);
    clocks
}

#[test]
fn it_lists_the_latencies() {
    let names = CORES.concat();
    let heading = format!("| Command | `{}` |", names.join("` | `"));
    assert!(DATASHEET.contains(&heading), "the page should have:\n{heading}");
    let columns = Vec::from_iter(names.iter().map(|name| datasheet::latencies(&preset(name))));
    let rows = columns[0].iter().enumerate().map(|(row, (name, _))| {
        let clocks = Vec::from_iter(columns.iter().map(|column| column[row].1.to_string()));
        format!("| {name} | {} |", clocks.join(" | "))
    });
    assert_listed(DATASHEET, rows);
}

#[test]
fn it_gives_the_latency_of_a_seed() {
    for name in CORES[..CoreKind::Tracker as usize].concat() {
        let clocks = latency(&preset(name), Command::write(Register::Seed.address(), 0));
        assert!(DATASHEET.contains(&format!("A write of `seed` takes {clocks} clocks")), "{name}");
    }
}

#[test]
fn it_gives_the_trackers_formulas() {
    let frame = tracker::FRAME;
    for phrase in [
        format!("| {} + {frame} for each step taken", tracker::advance(0)),
        format!("| N + {} + {frame}(`step` + `w`) |", tracker::settle(0, 0, 0)),
        format!("| N + {} + {frame}`w` |", tracker::hit(0, 0)),
        format!("| N + {} + {frame}(age + 1) |", tracker::hit(0, 0)),
        format!("| `miss` | {} |", tracker::MISS),
        format!("| {} + k |", tracker::seek(0)),
    ] {
        assert!(DATASHEET.contains(&phrase), "the page should have: {phrase}");
    }
}

#[test]
fn it_gives_the_sieves_formulas() {
    let design = preset("naive-11939");
    let (pass, per_clock) = (sieve::pass(&design), sieve::feedback(1) - sieve::feedback(0));
    let slowest = sieve::step_clocks(1).max().unwrap();
    for phrase in [
        format!("{} + the `c` of each step taken", sieve::advance(0)),
        format!("{} + {per_clock}`c`", sieve::feedback(0)),
        format!("N + {}", pass - u32::from(design.oscillators())),
        format!("at most {slowest}, on step 55,440"),
        format!("at most {} passes", sieve::MOST_PASSES),
        format!("takes {} clocks more than an advance", timing::SEEK),
    ] {
        assert!(DATASHEET.contains(&phrase), "the page should have: {phrase}");
    }
    assert_eq!(sieve::step_clocks(1).nth(55_440), Some(slowest));
}

#[test]
fn the_next_step_follows_feedback_within_96_clocks_and_one_per_oscillator() {
    for count in 1..=64 {
        let design = Config::new(format!("1..{count}").parse().unwrap()).design().unwrap();
        let to_the_reply_after_it = parallel::feedback(&design) + 1 + parallel::advance(&design, 1);
        assert!(to_the_reply_after_it <= count + 96);
    }
}
