//! Boundaries that random runs seldom meet.

use sbfa_model::registers::{Register, StatusWord, Table};
use sbfa_model::{Automaton, Config, CoreKind, Driver, SEED_MASK, Status, Stop};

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

#[test]
fn each_flag_of_the_status_word_has_its_own_bit() {
    for (busy, feedback_owed, flags) in [(true, false, 0b0_1000), (false, true, 0b1_0000)] {
        let word = StatusWord { code: Status::Acted, busy, feedback_owed };
        let bits = flags | Status::Acted as u16;
        assert_eq!((word.to_bits(), StatusWord::from_bits(bits)), (bits, word));
    }
}
