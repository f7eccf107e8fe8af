//! Traces, read back as a viewer would.

use std::collections::{BTreeMap, HashMap};
use std::fs;

use sbfa_model::registers::Register;
use sbfa_model::{Automaton, ClockedModel, Config, Design, Device, Driver, Feedback, Fraction};
use sbfa_testbench::{Host, Rtl, Simulator, Traced, Verilog};
use vcd::{Command, IdCode, Parser, ScopeItem};

const NANOSECONDS_PER_CLOCK: u64 = 10;

/// A signal's changes: the value from each time on.
type Wave = BTreeMap<u64, f64>;

struct Trace {
    /// By the names that GTKWave gives them.
    waves: BTreeMap<String, Wave>,
    save_file: String,
}

fn toy() -> Design {
    Config::preset("toy").unwrap().design().unwrap()
}

/// Gives twenty hits and misses, and calls `after_update` after each.
fn train<D: Device>(driver: &mut Driver<D>, mut after_update: impl FnMut(&mut Driver<D>)) {
    driver.begin(7).unwrap();
    for action in 0..20 {
        driver.advance(1000).unwrap();
        driver
            .feedback(if action % 3 == 0 { Feedback::hit(0.75) } else { Feedback::Miss })
            .unwrap();
        after_update(driver);
    }
}

fn record(simulator: impl Simulator) -> Trace {
    let folder = tempfile::tempdir().unwrap();
    let [vcd, save_file] = Traced::files(&folder.path().join("toy.vcd"));
    let traced = Traced::new(simulator, &toy(), &vcd).unwrap();
    let mut driver = Driver::new(Host::new(traced).unwrap(), &toy());
    train(&mut driver, |_| {});
    driver.into_device().into_simulator().finish().unwrap();
    let paths = format!("[dumpfile] {vcd:?}\n[savefile] {save_file:?}\n");
    let save_file = fs::read_to_string(save_file).unwrap();
    assert!(save_file.starts_with(&paths), "GTKWave would not find the trace");
    Trace { waves: parse(&fs::read(vcd).unwrap()), save_file }
}

fn parse(vcd: &[u8]) -> BTreeMap<String, Wave> {
    let mut parser = Parser::new(vcd);
    let names: HashMap<_, _> =
        names_in(&parser.parse_header().unwrap().items, "").into_iter().collect();
    let bit = |value| f64::from(value == vcd::Value::V1);
    let (mut waves, mut now) = (BTreeMap::<_, Wave>::new(), 0);
    for command in parser {
        let (code, value) = match command.unwrap() {
            Command::Timestamp(time) => {
                assert!(time >= now);
                now = time;
                continue;
            }
            Command::ChangeScalar(code, value) => (code, bit(value)),
            Command::ChangeVector(code, bits) => {
                (code, bits.iter().fold(0.0, |number, value| 2.0 * number + bit(value)))
            }
            Command::ChangeReal(code, value) => (code, value),
            other => panic!("unexpected {other:?}"),
        };
        waves.entry(names[&code].clone()).or_default().insert(now, value);
    }
    waves
}

fn names_in(items: &[ScopeItem], prefix: &str) -> Vec<(IdCode, String)> {
    let names = items.iter().flat_map(|item| match item {
        ScopeItem::Scope(scope) => {
            names_in(&scope.items, &format!("{prefix}{}.", scope.identifier))
        }
        ScopeItem::Var(var) if var.var_type == vcd::VarType::Real || var.size == 1 => {
            vec![(var.code, format!("{prefix}{}", var.reference))]
        }
        ScopeItem::Var(var) => {
            vec![(var.code, format!("{prefix}{}[{}:0]", var.reference, var.size - 1))]
        }
        _ => vec![],
    });
    names.collect()
}

fn value_at(wave: &Wave, time: u64) -> Option<f64> {
    wave.range(..=time).next_back().map(|(_, &value)| value)
}

/// Checks that `trace` has every signal of `expected`, with the same value on every clock after
/// the first reset.
fn assert_agrees(trace: &Trace, expected: &Trace) {
    let ready = &expected.waves["sbfa.ports.command_ready"];
    let (&start, _) = ready.range(1..).find(|&(_, &value)| value == 1.0).unwrap();
    let (&end, _) = expected.waves["sbfa.ports.clock"].last_key_value().unwrap();
    assert!(end - start > 1000 * NANOSECONDS_PER_CLOCK);
    for (name, wave) in &expected.waves {
        for time in (start..end).step_by(NANOSECONDS_PER_CLOCK as usize) {
            assert_eq!(value_at(&trace.waves[name], time), value_at(wave, time), "{name}, {time}");
        }
    }
}

#[test]
fn the_weight_curves_are_the_models_weights() {
    let trace = record(Rtl::new(&toy()));
    for (index, period) in toy().periods().iter().enumerate() {
        let mut expected = vec![toy().initial_weight().to_num::<f64>()];
        train(&mut Driver::model(&toy()), |model| {
            let weight = model.read(Register::Weight, toy().oscillators()).unwrap()[index];
            expected.push(Fraction::from_bits(weight).to_num());
        });
        expected.dedup();
        assert!(expected.len() > 10);
        let curve = &trace.waves[&format!("sbfa.bank.weight_{period}")];
        assert_eq!(Vec::from_iter(curve.values().copied()), expected, "period {period}");
    }
}

#[test]
fn the_rtl_trace_agrees_with_the_models() {
    assert_agrees(&record(Rtl::new(&toy())), &record(ClockedModel::new(&toy())));
}

#[test]
#[ignore = "needs Verilator"]
fn the_verilog_trace_is_the_rtl_trace() {
    let (verilog, rtl) = (record(Verilog::new(&toy()).unwrap()), record(Rtl::new(&toy())));
    assert!(verilog.waves.keys().eq(rtl.waves.keys()));
    assert_agrees(&verilog, &rtl);
}

#[test]
fn the_save_file_shows_every_signal_in_its_group() {
    let Trace { waves, save_file } = record(Rtl::new(&toy()));
    let is_signal = |line: &&str| !line.starts_with(['[', '*', '@', '-']);
    let mut rows: Vec<_> = save_file.lines().filter(is_signal).collect();
    rows.sort_unstable();
    assert_eq!(rows, Vec::from_iter(waves.keys()));

    for group in ["ports", "bank", "executive", "update"] {
        let between_titles = save_file.split(&format!("\n-{group}\n")).nth(1).unwrap().to_owned();
        let mut members = between_titles.lines().filter(is_signal).peekable();
        assert!(members.peek().is_some(), "{group}");
        assert!(members.all(|name| name.starts_with(&format!("sbfa.{group}."))), "{group}");
    }
}
