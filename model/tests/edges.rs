//! Boundaries that random runs seldom meet.

use sbfa_model::registers::{Register, Table};
use sbfa_model::{Automaton, Config, CoreKind, Driver, SEED_MASK, Stop};

#[test]
fn the_lowest_draw_acts_only_if_an_oscillator_is_active() {
    for core in [CoreKind::Parallel, CoreKind::Sieve] {
        let config = Config { core: Some(core), ..Config::new("2..8:2".parse().unwrap()) };
        let mut automaton = Driver::model(&config.design().unwrap());
        let state = SEED_MASK ^ 1;
        for stop in [Stop::Limit, Stop::Acted] {
            automaton.write(Register::LfsrHigh, &[(state >> 16) as u16]).unwrap();
            automaton.write(Register::LfsrLow, &[state as u16]).unwrap();
            assert_eq!(automaton.advance(1).unwrap().stop, stop, "{core:?}");
        }
    }
}

#[test]
fn a_register_is_as_wide_as_its_largest_value() {
    let design = Config::preset("toy").unwrap().design().unwrap();
    let bits = |table: Table, register: Register| table.find(register.address()).unwrap().0.bits();
    assert_eq!(bits(Table::board(&design, false), Register::Autopilot), 1);
    assert_eq!(bits(Table::board(&design, true), Register::Autopilot), 1);
    assert_eq!(bits(Table::new(&design), Register::Rule), 2);
    assert_eq!(bits(Table::new(&design), Register::Alpha), 16);
}
