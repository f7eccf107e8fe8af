//! The tracker's logarithms, beats and first weights, on every input.

use std::ops::Range;

use sbfa_hdl::tracker::{Beats, Logarithm, Prior};

use crate::{low, settle};

/// A logarithm is the leading one's place, and the next four bits.
fn check_logarithms(values: Range<u64>) {
    let mut block = Logarithm::default();
    for now in values.start..values.end + 2 {
        block.value.next = low(now);
        let log = clock!(block, |b| b.log.val().to_u64());
        let expected = match now.saturating_sub(2) {
            value if value == 0 || value < values.start => 0,
            value => 16 * u64::from(value.ilog2()) + (value << 4 >> value.ilog2()) - 16,
        };
        assert_eq!(log, expected, "on clock {now}");
    }
}

// In halves, so that two cores share the work.
#[test]
fn the_logarithms_of_the_lower_values_are_right() {
    check_logarithms(0..1 << 23);
}

#[test]
fn the_logarithms_of_the_upper_values_are_right() {
    check_logarithms(1 << 23..1 << 24);
}

#[test]
fn a_frame_has_the_oscillators_that_beat_on_the_next_step() {
    const OTHER: u64 = 0x2a5;
    for (oscillators, last_cursor) in [(1024, u16::MAX), (200, 4200), (1, 4200)] {
        let mut block = Beats::new(oscillators);
        block.other.next = low(OTHER);
        for cursor in 0..=last_cursor {
            let frame: [_; 16] = std::array::from_fn(|now| {
                block.frame.next = low(1_u64 << now);
                let seen = clock!(block, |b| (b.index.val().to_u64(), b.present.val()));
                // The cursor moves on a frame's first clock.
                block.cursor.next = low(cursor);
                seen
            });
            let step = u64::from(cursor) + 1;
            for (slot, beat) in [1, 2, 4, 3].into_iter().enumerate() {
                let beats = step.is_multiple_of(beat) && step / beat <= u64::from(oscillators);
                assert_eq!(frame[3 + slot].1, beats, "beat {beat} on step {step}");
                if beats {
                    let indices = [2, 10].map(|first| frame[first + slot].0);
                    assert_eq!(indices, [step / beat - 1; 2], "beat {beat} on step {step}");
                }
            }
            assert!((0..3).chain(7..16).all(|now| !frame[now].1), "step {step}");
            assert!([1, 6, 7, 8, 9, 14, 15].iter().all(|&now| frame[now].0 == OTHER));
        }
    }
}

#[test]
fn the_first_weights_halve_with_each_octave_and_sum_to_one() {
    let (mut block, mut total) = (Prior::default(), 0);
    for period in 1..=1024_u64 {
        block.index.next = low(period - 1);
        settle(&mut block);
        assert_eq!(block.prior.val().to_u64(), 1024 / period.next_power_of_two().max(16));
        total += block.prior.val().to_u64();
    }
    assert_eq!(total, 4096);
}
