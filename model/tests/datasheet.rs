//! The manual's tables, held to the code that they describe.

use sbfa_model::registers::{Register, Table};
use sbfa_model::{Config, Design, timing};

const DATASHEET: &str = include_str!("../../docs/datasheet.md");
const PROTOCOL: &str = include_str!("../../docs/protocol.md");

fn preset(name: &str) -> Design {
    Config::preset(name).unwrap().design().unwrap()
}

#[track_caller]
fn assert_listed(page: &str, rows: impl IntoIterator<Item = String>) {
    let table = rows.into_iter().collect::<Vec<_>>().join("\n");
    assert!(page.contains(&table), "the page should have:\n{table}");
}

#[test]
fn it_lists_the_register_tables() {
    assert_listed(DATASHEET, rows(&Table::new(&preset("toy"))));
    assert_listed(PROTOCOL, rows(&Table::board(&preset("toy"), true)));
}

fn rows(table: &Table) -> impl Iterator<Item = String> {
    table.rows().iter().map(|row| {
        let address = row.register.address();
        let (index, element) = if row.count > 1 { (" + i", "[i]") } else { ("", "") };
        let accepts = match &row.accepts {
            Some(range) if row.readable => format!("{} to {}", range.start(), range.end()),
            Some(range) => format!("{} to {}, write only", range.start(), range.end()),
            None => "read only".into(),
        };
        let (name, description) = (row.name, row.description);
        format!("| `{address:#06x}`{index} | `{name}{element}` | {accepts} | {description} |")
    })
}

#[test]
fn it_lists_the_latencies() {
    type Latency = fn(&Design) -> u32;
    let commands: [(&str, Latency); 6] = [
        ("`advance` of k steps, less k", |design| timing::advance(design, 0)),
        ("`hit`, `miss`", timing::feedback),
        ("`restart`, a refusal, a plain register", |_| timing::IMMEDIATE),
        ("`period[i]`, `weight[i]`", |design| timing::read(design, Register::Weight)),
        ("Write of `seed`", |design| timing::write(design, Register::Seed, 0)),
        ("Write of k > 0 to `step`, less k", |design| timing::write(design, Register::Step, 1) - 1),
    ];
    let designs = ["toy", "parallel-32", "parallel-64"].map(preset);
    assert_listed(
        DATASHEET,
        commands.map(|(name, latency)| {
            let clocks = designs.each_ref().map(|design| latency(design).to_string());
            format!("| {name} | {} |", clocks.join(" | "))
        }),
    );
    assert!(DATASHEET.contains(&format!("stays low for {} clocks", timing::RESET)));
}

#[test]
fn the_next_step_follows_feedback_within_96_clocks_and_one_per_oscillator() {
    for count in 1..=64 {
        let design = Config::new(format!("1..{count}").parse().unwrap()).design().unwrap();
        let to_the_reply_after_it = timing::feedback(&design) + 1 + timing::advance(&design, 1);
        assert!(to_the_reply_after_it <= count + 96);
    }
}
