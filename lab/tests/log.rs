//! Reading logs, and laying them on ticks.

use std::io::{self, Read};

use sbfa_lab::{EventLog, LogError, MAX_EVENTS, Tick, TickError, Timeline};

fn read(text: &str) -> Result<EventLog, LogError> {
    EventLog::read(text.as_bytes())
}

fn timeline(text: &str, tick: &str) -> Result<Timeline, TickError> {
    Timeline::new(&read(text).unwrap(), tick.parse().unwrap())
}

#[test]
fn untidy_logs_read_as_the_clean_one() {
    for text in [
        "0\n1.5\n30",
        "time\n0\n1.5\n30\n",
        "\u{feff}0\n1.5\n30\n",
        "\u{feff}\"time (s)\"\r\n0\r\n\"1.5\"\r\n30\r\n",
        "\n\ntime\n0\n\n  \n 1.5 ,\n,\n3e1\n\n",
        "30\n-0\n1.5\n30\n0\n",
    ] {
        assert_eq!(read(text).unwrap().times(), [0.0, 1.5, 30.0], "{text:?}");
    }
}

#[test]
fn a_bad_row_is_named_by_its_line() {
    for (text, expected) in [
        ("1\n2\nsoon", 3),
        ("time\r\n1\r\n\r\n\r\nsoon\r\n2\r\n", 5),
        ("1\n\n\n2,5\n3\n", 4),
        ("12x\n1\n2\n", 1),
        ("nan\n1\n2\n", 1),
        ("1\n2\n1e308\n", 3),
        ("title\ntime\n1\n2\n", 2),
        ("1\n\n\"2\n3\n4", 3),
        ("\"time\n1\n2\n", 1),
    ] {
        let result = read(text);
        let named = matches!(result, Err(LogError::BadRow { line, .. }) if line == expected);
        assert!(named, "{text:?} gave {result:?}");
    }
}

#[test]
fn a_log_needs_two_different_times() {
    for (text, expected) in [("", 0), ("time\n", 0), ("5\n5\n", 1)] {
        assert!(matches!(read(text), Err(LogError::TooFewEvents(count)) if count == expected));
    }
}

#[test]
fn reading_stops_at_the_first_event_too_many() {
    let rows = "1\n".repeat(MAX_EVENTS + 1);
    let endless = rows.as_bytes().chain(io::repeat(b'\n'));
    assert!(matches!(EventLog::read(endless), Err(LogError::TooManyEvents)));
}

#[test]
fn events_fall_on_their_nearest_tick_and_count_once() {
    let timeline = timeline("100\n104\n116\n124\n200\n", "10s").unwrap();
    assert_eq!(timeline.events(), [1, 3, 11]);
    assert_eq!(timeline.median_gap(), 5.0);
}

#[test]
fn a_refused_tick_comes_with_one_that_fits() {
    for (text, tick) in [("0\n1.04e9\n", "1ms"), ("0\n9e19\n", "1ns"), ("0\n1\n2\n", "1h")] {
        let Err(TickError::TooShort { fits, .. } | TickError::TooLong { fits, .. }) =
            timeline(text, tick)
        else {
            panic!("{tick} was accepted for {text:?}");
        };
        assert!(timeline(text, &fits.to_string()).is_ok(), "{fits} does not fit {text:?}");
    }
}

#[test]
fn ticks_take_units() {
    let seconds = |text: &str| text.parse().map(Tick::seconds).ok();
    let good = ["10s", "0.5", "20ms", "1.5m", "6h", "1d"].map(seconds);
    assert_eq!(good, [10.0, 0.5, 0.02, 90.0, 21_600.0, 86_400.0].map(Some));
    assert_eq!(["", "0s", "-1s", "nan", "inf", "10 parsecs"].map(seconds), [None; 6]);
}
