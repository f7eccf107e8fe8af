use proptest::prelude::*;
use sbfa_hdl::link::{Crc32, UartIn, UartOut};
use sbfa_hdl::system::{Scout, Timer};

use crate::{low, seeded};

proptest! {
    #![proptest_config(seeded(16))]

    /// The sender's bit is up to 4% longer or shorter than the receiver's.
    #[test]
    fn a_uart_receives_what_another_sends(bytes: [u8; 6], sender_bit in 48..=52_u16) {
        let (mut sender, mut receiver) = (UartOut::new(sender_bit), UartIn::new(50));
        let (mut sent, mut received) = (0, Vec::new());
        for now in 0..70 * sender_bit {
            sender.valid.next = now > 5 && sent < bytes.len();
            sender.data.next = low(bytes[sent % bytes.len()]);
            let (taken, line) = clock!(sender, |s| (s.valid.val() && s.ready.val(), s.line.val()));
            sent += usize::from(taken);
            receiver.line.next = line;
            received.extend(clock!(receiver, |r| r.valid.val().then(|| r.data.val().to_u8())));
        }
        prop_assert_eq!(received, bytes);
    }

    #[test]
    fn the_scout_finds_the_first_heaviest(weights in prop::collection::vec(1..9_u16, 1..20)) {
        let mut scout = Scout::new(weights.len() as u16);
        for &weight in &weights {
            for now in 0..4 {
                (scout.valid.next, scout.weight.next) = (now == 0, low(weight << 12));
                clock!(scout);
            }
        }
        let heaviest = weights.iter().position(|weight| Some(weight) == weights.iter().max());
        prop_assert_eq!(Some(clock!(scout, |scout| scout.leader.val().index())), heaviest);
    }
}

#[test]
fn a_uart_drops_a_glitch_and_a_break() {
    let mut receiver = UartIn::new(25);
    for (level, clocks) in [(true, 9), (false, 5), (true, 300), (false, 600), (true, 300)] {
        receiver.line.next = level;
        assert!((0..clocks).all(|_| !clock!(receiver, |receiver| receiver.valid.val())));
    }
}

#[test]
fn the_checksum_has_the_standard_check_value() {
    let mut crc = Crc32::new();
    crc.clear.next = true;
    clock!(crc);
    crc.clear.next = false;
    let checksum = 0xcbf4_3926_u32.to_le_bytes();
    for (place, &byte) in b"123456789".iter().chain(&checksum).enumerate() {
        assert!(!crc.intact.val());
        assert!(place != 9 || crc.next_byte.val().to_u8() == byte);
        for now in 0..9 {
            (crc.feed.next, crc.data.next) = (now == 0, low(byte));
            clock!(crc);
        }
    }
    assert!(crc.intact.val());
}

#[test]
fn a_timer_is_due_once_in_each_period() {
    for period in 1..20 {
        let mut timer = Timer::new(period);
        for now in 0..200 {
            timer.count.next = now % 3 == 0;
            let due = now % (3 * period) == 3 * period - 1;
            assert_eq!(clock!(timer, |timer| timer.due.val()), due, "period {period}, clock {now}");
        }
    }
}
