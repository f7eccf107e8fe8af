//! The LFSR, against one that shifts a bit at a time.

use proptest::{collection::vec, prelude::*};
use sbfa_hdl::Lfsr;
use sbfa_model::registers::Register;
use sbfa_model::{LFSR_TAPS, SEED_MASK, SEED_STIRS};

use crate::{low, seeded};

fn leapt(state: u32, leaps: u32) -> u32 {
    (0..16 * leaps).fold(state, |state, _| {
        state << 1 | LFSR_TAPS.iter().fold(0, |bit, tap| bit ^ (state >> (tap - 1) & 1))
    })
}

fn select(lfsr: &mut Lfsr, register: Register) {
    lfsr.selected.next = low(1_u32 << register as u32);
}

fn write(lfsr: &mut Lfsr, register: Register, value: u32) {
    select(lfsr, register);
    lfsr.data.next = low(value);
    lfsr.write.next = true;
    clock!(*lfsr);
    lfsr.write.next = false;
}

/// The state, as read through its two registers.
fn state(lfsr: &mut Lfsr) -> u32 {
    let [high, low] = [Register::LfsrHigh, Register::LfsrLow].map(|register| {
        select(lfsr, register);
        clock!(*lfsr, |lfsr| lfsr.read_data.val().to_u32())
    });
    (high << 16 | low) ^ SEED_MASK
}

fn in_state(state: u32) -> Lfsr {
    let mut lfsr = Lfsr::new(0);
    write(&mut lfsr, Register::LfsrHigh, (state ^ SEED_MASK) >> 16);
    write(&mut lfsr, Register::LfsrLow, state ^ SEED_MASK);
    lfsr
}

/// The clocks, from 1 for the next, on which `stirred` is high.
fn stirred_on(lfsr: &mut Lfsr) -> Vec<u32> {
    (1..2 * SEED_STIRS).filter(|_| clock!(*lfsr, |lfsr| lfsr.stirred.val())).collect()
}

#[test]
fn unstick_changes_only_the_zero_state() {
    for start in (0..32).map(|bit| 1 << bit).chain([0, u32::MAX]) {
        let mut lfsr = in_state(start);
        assert_eq!(state(&mut lfsr), start);
        lfsr.unstick.next = true;
        clock!(lfsr);
        lfsr.unstick.next = false;
        assert_eq!(state(&mut lfsr), start.max(1));
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_leap_is_sixteen_shifts(mut expected: u32, leaps in vec(any::<bool>(), 40)) {
        let mut lfsr = in_state(expected);
        for leap in leaps {
            lfsr.leap.next = leap;
            let fresh = clock!(lfsr, |lfsr| !lfsr.state_inverted.val().get_bits::<16>(0).to_u16());
            prop_assert_eq!(fresh, expected as u16);
            expected = leapt(expected, leap.into());
        }
        lfsr.leap.next = false;
        prop_assert_eq!(state(&mut lfsr), expected);
    }

    #[test]
    fn a_reset_and_a_written_seed_are_both_stirred(first: u32, second: u32) {
        let mut lfsr = Lfsr::new(first);
        lfsr.reset.next = true;
        clock!(lfsr);
        lfsr.reset.next = false;
        prop_assert_eq!(stirred_on(&mut lfsr), [SEED_STIRS + 2]);
        prop_assert_eq!(state(&mut lfsr), leapt(first ^ SEED_MASK, SEED_STIRS));

        write(&mut lfsr, Register::LfsrHigh, second >> 16);
        write(&mut lfsr, Register::Seed, second);
        prop_assert_eq!(stirred_on(&mut lfsr), [SEED_STIRS + 1]);
        prop_assert_eq!(state(&mut lfsr), leapt(second ^ SEED_MASK, SEED_STIRS));
    }
}
