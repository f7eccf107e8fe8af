//! The blocks that keep time.

use proptest::collection::{btree_set, vec};
use proptest::{bool::weighted, prelude::*};
use sbfa_hdl::Word;
use sbfa_hdl::blocks::{Cue, Delay, DownCounter, Window};

use crate::{before, low, seeded, unsigned};

#[test]
fn a_window_counts_its_clocks_and_then_closes() {
    for clocks in 1..=65 {
        let mut window = Window::new(clocks);
        // The second round shows that the first leaves nothing behind.
        for now in (0..clocks + 3).chain(0..clocks + 3) {
            window.start.next = now == 0;
            let seen = clock!(window, |w| {
                (w.opening.val(), w.open.val(), w.position.val().to_u32(), w.closed.val())
            });
            let open = (1..=clocks).contains(&now);
            let position = if open { now - 1 } else { 0 };
            assert_eq!(seen, (now < clocks, open, position, now == clocks + 1), "{now}/{clocks}");
        }
    }
}

#[test]
fn a_start_on_the_last_clock_keeps_a_window_open() {
    for clocks in 1..=9 {
        let mut window = Window::new(clocks);
        for now in 0..2 * clocks + 3 {
            window.start.next = now == 0 || now == clocks;
            let seen =
                clock!(window, |w| (w.open.val(), w.position.val().to_u32(), w.closed.val()));
            let open = (1..=2 * clocks).contains(&now);
            let position = if open { (now - 1) % clocks } else { 0 };
            assert_eq!(seen, (open, position, now == 2 * clocks + 1), "{now}/{clocks}");
        }
    }
}

#[test]
fn a_reset_shuts_a_window_without_closed() {
    for reset_at in 0..=5 {
        let mut window = Window::new(5);
        for now in 0..8 {
            window.start.next = now == 0;
            window.reset.next = now == reset_at;
            let seen = clock!(window, |w| (w.open.val(), w.closed.val()));
            assert_eq!(seen, ((1..=reset_at).contains(&now), false), "{now}, reset at {reset_at}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_cue_is_high_at_its_times(times in btree_set(1..64_u32, 0..20)) {
        let mut cue = Cue::at(times.clone());
        for count in 0..64 {
            cue.count.next = low(count);
            prop_assert_eq!(clock!(cue, |cue| cue.now.val()), times.contains(&count));
        }
    }

    #[test]
    fn a_delay_repeats_its_input_later(clocks in 1..=8_u32, words in vec(any::<u16>(), 20)) {
        let mut delay = Delay::<Word>::new(clocks);
        for (now, &word) in words.iter().enumerate() {
            delay.early.next = low(word);
            let late = clock!(delay, |delay| delay.late.val().to_u16());
            prop_assert_eq!(late, *before(&words, now, clocks).unwrap_or(&0));
        }
    }

    #[test]
    fn a_down_counter_fills_loads_counts_and_holds(
        inputs in vec((weighted(0.1), weighted(0.7), any::<bool>(), unsigned(16)), 40),
    ) {
        let mut counter = DownCounter::default();
        let mut value = 0_u16;
        for (fill, enable, count, load) in inputs {
            counter.fill.next = fill;
            counter.enable.next = enable;
            counter.count.next = count;
            counter.load.next = low(load);
            prop_assert_eq!(clock!(counter, |counter| counter.value.val().to_u16()), value);
            value = match (fill, enable, count) {
                (true, ..) => u16::MAX,
                (_, true, true) => value.wrapping_sub(1),
                (_, true, false) => load as u16,
                (_, false, _) => value,
            };
        }
    }
}
