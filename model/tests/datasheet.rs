//! The manual's tables, held to the code that they describe.
//!
//! A new core needs a line in [`CORES`] and an arm in [`step_and_update`]. A failure prints the
//! table that the page should have.

use sbfa_model::registers::{Register, Table};
use sbfa_model::timing::{self, parallel, sieve, tracker};
use sbfa_model::{Command, Config, CoreKind, Design, Model, Status};

const DATASHEET: &str = include_str!("../../docs/datasheet.md");
const PROTOCOL: &str = include_str!("../../docs/protocol.md");

/// Each core's columns in the table of latencies. Its registers are those of the first.
const CORES: [&[&str]; CoreKind::ALL.len()] = [
    &["toy", "parallel-32", "parallel-64"],      // parallel
    &["naive-113", "naive-1193", "naive-11939"], // sieve
    &["tracker"],
];

/// The latencies of an advance of one step and of feedback, at best or at worst.
fn step_and_update(design: &Design, worst: bool) -> [u32; 2] {
    match design.kind() {
        CoreKind::Parallel => [parallel::advance(design, 1), parallel::feedback(design)],
        CoreKind::Sieve => {
            let steps = sieve::step_clocks(design.shape().stride).skip(1);
            let clocks = if worst { steps.max() } else { steps.min() }.unwrap();
            [sieve::advance(clocks), sieve::feedback(clocks)]
        }
        CoreKind::Tracker if worst => {
            [timing::longest(design) - timing::SEEK, tracker::hit(design.oscillators(), u16::MAX)]
        }
        CoreKind::Tracker => [tracker::advance(1), tracker::MISS],
    }
}

fn preset(name: &str) -> Design {
    Config::preset(name).unwrap().design().unwrap()
}

#[track_caller]
fn assert_listed(page: &str, rows: impl IntoIterator<Item = String>) {
    let table = rows.into_iter().collect::<Vec<_>>().join("\n");
    assert!(page.contains(&format!("|\n{table}\n")), "the page should have:\n{table}");
}

fn rows(table: &Table) -> Vec<String> {
    let rows = table.rows().iter().map(|row| {
        let address = row.register.address();
        let (index, element) = if row.count > 1 { (" + i", "[i]") } else { ("", "") };
        let accepts = match &row.accepts {
            Some(range) if row.readable => format!("{} to {}", range.start(), range.end()),
            Some(range) => format!("{} to {}, write only", range.start(), range.end()),
            None => "read only".into(),
        };
        let (name, description) = (row.name, row.description);
        format!("| `{address:#06x}`{index} | `{name}{element}` | {accepts} | {description} |")
    });
    rows.collect()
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

/// What the model takes for a command that it carries out.
fn latency(design: &Design, command: Command) -> u32 {
    let (reply, clocks) = Model::new(design).respond(command);
    assert_eq!(reply.status, Status::Done);
    clocks
}

#[test]
fn it_lists_the_latencies() {
    type Latency = fn(&Design) -> u32;
    let commands: [(&str, Latency); 8] = [
        ("`advance` of one step, at best", |it| step_and_update(it, false)[0]),
        ("`advance` of one step, at worst", |it| step_and_update(it, true)[0]),
        ("`hit`, `miss`, at best", |it| step_and_update(it, false)[1]),
        ("`hit`, `miss`, at worst", |it| step_and_update(it, true)[1]),
        ("`restart`, a refusal, a plain register", |it| latency(it, Command::restart())),
        ("`period[i]`, `weight[i]`", |it| latency(it, Command::read(Register::Weight.address()))),
        ("No command takes more than", timing::longest),
        ("From a reset's last clock to `command_ready`", timing::reset),
    ];
    let names = CORES.concat();
    let heading = format!("| Command | `{}` |", names.join("` | `"));
    assert!(DATASHEET.contains(&heading), "the page should have:\n{heading}");
    assert_listed(
        DATASHEET,
        commands.map(|(name, latency)| {
            let clocks: Vec<_> = names.iter().map(|it| latency(&preset(it)).to_string()).collect();
            format!("| {name} | {} |", clocks.join(" | "))
        }),
    );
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
