//! The path from the oscillators to the decision.

use proptest::{collection::vec, prelude::*};
use sbfa_hdl::Executive;
use sbfa_hdl::parallel::{Bank, Oscillator, Vote};
use sbfa_model::Fraction;

use crate::{before, design, low, seeded, unsigned};

/// Clears the counter, then checks `beat` on each step, also across clocks without a tick.
fn check_beats(oscillator: &mut Oscillator, period: u16, steps: u32) {
    oscillator.tick.next = true;
    oscillator.clear.next = true;
    clock!(*oscillator);
    oscillator.clear.next = false;
    let mut step = 0_u32;
    for tick in [true, true, false, true].into_iter().cycle() {
        oscillator.tick.next = tick;
        let beat = clock!(*oscillator, |oscillator| oscillator.beat.val());
        assert_eq!(beat, step > 0 && step.is_multiple_of(u32::from(period)), "{step}/{period}");
        step += u32::from(tick);
        if step > steps {
            break;
        }
    }
}

fn oscillator(period: u16, max_period: u16) -> Oscillator {
    let mut oscillator = Oscillator::new(period, max_period, Fraction::ONE);
    oscillator.init.next = true;
    oscillator.shift_period.next = true;
    clock!(oscillator);
    oscillator.init.next = false;
    oscillator.shift_period.next = false;
    oscillator
}

#[test]
fn an_oscillator_beats_on_the_multiples_of_its_period_and_never_for_zero() {
    // Enough steps for the counter of period 0 to wrap.
    for period in 0..=31 {
        check_beats(&mut oscillator(period, 31), period, 100);
    }
    check_beats(&mut oscillator(u16::MAX, u16::MAX), u16::MAX, 65_540);
}

#[test]
fn an_oscillator_takes_its_neighbours_period() {
    let mut oscillator = oscillator(3, 15);
    for period in [7, 0, 15, 1] {
        oscillator.period_in.next = low(period);
        oscillator.steady_in.next = period < 2;
        oscillator.shift_period.next = true;
        clock!(oscillator);
        oscillator.shift_period.next = false;
        assert_eq!(oscillator.period.val().to_u16(), period);
        check_beats(&mut oscillator, period, 40);
    }
}

const PERIODS: [u16; 6] = [2, 0, 3, 5, 7, 16];

/// A bank at rest on step 0. Weight `i` is `2^i`, so a sum names the active oscillators.
fn bank() -> Bank {
    let mut bank = Bank::new(&design(&PERIODS.map(|period| period.to_string()).join(",")));
    for now in 0..32 {
        bank.reset.next = now < 16;
        bank.restart.next = now < 16;
        clock!(bank);
    }
    for now in 0..16 {
        bank.will_shift_weights.next = now < PERIODS.len();
        bank.weight_in.next = low(1_u32 << now >> 1);
        clock!(bank);
    }
    bank
}

/// The sum and count on `step` of the active group, or else of the inactive one.
fn group(step: u16, active: bool) -> (u16, u16) {
    let beats = |index: &usize| (step > 0 && step.is_multiple_of(PERIODS[*index])) == active;
    (0..PERIODS.len()).filter(beats).fold((0, 0), |(sum, count), i| (sum + (1 << i), count + 1))
}

fn tally(bank: &mut Bank) -> (u16, u16) {
    clock!(*bank, |bank| (bank.sum.val().to_u16(), bank.count.val().to_u16()))
}

/// A probability and a draw, often so close that the last bit decides.
fn chance() -> impl Strategy<Value = (u64, u64)> {
    let close = (unsigned(15), 0..3_u64).prop_map(|(p, up)| (p, (p + up).clamp(1, 0x8000) - 1));
    prop_oneof![close, (unsigned(16), unsigned(15)), (Just(0), unsigned(15))]
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_bank_runs_ahead_and_rewinds_to_the_step_that_acted(advances in vec(1..40_u32, 4)) {
        let latency = Bank::latency(PERIODS.len() as u16);
        let invert_latency = Vote::latency(PERIODS.len() as u16) + 1;
        let mut bank = bank();
        let mut step = 0;
        for steps in advances {
            // As the executive drives it: the reader overshoots by the depth of the pipeline.
            for now in 0..=latency + steps {
                let deciding = (latency..latency + steps).contains(&now);
                bank.run_ahead.next = true;
                bank.step.next = low(step);
                let seen = tally(&mut bank);
                if now < latency + steps {
                    step += u16::from(deciding);
                    prop_assert_eq!(seen, group(step, true), "step {}", step);
                }
            }
            bank.run_ahead.next = false;
            (0..latency).for_each(|_| clock!(bank));
            for now in 0..invert_latency + 2 {
                bank.invert.next = now == 0;
                prop_assert_eq!(tally(&mut bank), group(step, now != invert_latency));
            }
        }
    }

    #[test]
    fn the_vote_sums_and_counts_the_active_weights(
        weights in vec(unsigned(16), 64),
        masks in vec(unsigned(64), 8),
    ) {
        for oscillators in [1, 8, 9, 32, 64] {
            let latency = Vote::latency(oscillators);
            let members = |mask: u64| (0..oscillators.into()).filter(move |i| mask >> i & 1 == 1);
            let mut vote = Vote::new(oscillators);
            for (port, &weight) in vote.weight.iter_mut().zip(&weights) {
                port.next = low(weight);
            }
            for now in 0..masks.len() + latency as usize {
                vote.active.iter_mut().for_each(|port| port.next = false);
                members(masks[now % masks.len()]).for_each(|i: usize| vote.active[i].next = true);
                let seen = clock!(vote, |vote| (vote.sum.val().to_u64(), vote.count.val().index()));
                if let Some(&mask) = before(&masks, now, latency) {
                    let sum: u64 = members(mask).map(|i| weights[i]).sum();
                    prop_assert_eq!(seen, (sum % 65_536, members(mask).count()));
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn the_executive_stops_on_the_first_draw_below_its_probability(
        latency in 2..=9_u32,
        chances in vec(chance(), 1..8),
        seeking: bool,
    ) {
        let acts = chances.iter().position(|(probability, draw)| !seeking && draw < probability);
        let first = latency as usize;
        let stop = first + acts.map_or(chances.len(), |index| index + 1);
        let mut executive = Executive::<15>::new(latency);
        executive.arriving.next = true;
        executive.seeking.next = seeking;
        for now in 0..stop + 3 {
            // A certain action outside the advance must be ignored.
            let (probability, draw) = *before(&chances, now, latency).unwrap_or(&(0x8000, 0));
            executive.advance.next = now == 0;
            executive.last.next = now + 1 == first + chances.len();
            executive.probability.next = low(probability);
            executive.draw_inverted.next = low(!draw);
            let seen = clock!(executive, |e| {
                (e.run_ahead.val(), e.stepped.val(), e.stopped.val().then_some(e.acted.val()))
            });
            let stopped = (now == stop).then_some(acts.is_some());
            prop_assert_eq!(seen, (now <= stop, (first..stop).contains(&now), stopped));
        }
    }
}
