//! Laying logs on ticks.

use sbfa_lab::{EventLog, Tick, TickError, Timeline};

fn timeline(text: &str, tick: &str) -> Result<Timeline, TickError> {
    Timeline::new(&EventLog::read(text.as_bytes()).unwrap(), tick.parse().unwrap())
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

#[test]
fn ticks_print_as_they_are_typed_and_read_back_the_same() {
    for text in ["1ns", "2.5us", "20ms", "2.5s", "10s", "90s", "5m", "6h", "1d"] {
        assert_eq!(text.parse::<Tick>().unwrap().to_string(), text);
    }
    for seconds in (-90..120).map(|power| 10f64.powf(f64::from(power) / 10.0)) {
        for tick in [Tick::near(seconds), seconds.max(1e-9).to_string().parse().unwrap()] {
            assert_eq!(tick.to_string().parse(), Ok(tick));
        }
    }
}
