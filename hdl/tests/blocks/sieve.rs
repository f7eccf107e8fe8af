//! The sieve's divisors and its floating-point arithmetic.

use proptest::{collection::vec, prelude::*, sample::select};
use sbfa_hdl::sieve::{Accumulator, Ratio, Rounder, ToFloat, Wheel};

use crate::{before, low, seeded, unsigned};

const ONE: u64 = 1 << 15;

/// A number above 0 of up to `width` bits, as often short as long.
fn magnitudes(width: u32) -> impl Strategy<Value = u64> {
    (unsigned(width), 0..width).prop_map(|(value, shift)| (value >> shift).max(1))
}

/// The divisors that `wheel` gives for each of so many steps after a restart, in rising order.
fn steps_of(wheel: &mut Wheel, steps: usize, pauses: &[bool]) -> Vec<Vec<u64>> {
    wheel.restart.next = true;
    clock!(*wheel);
    wheel.restart.next = false;
    let (mut found, mut divisors) = (Vec::new(), Vec::new());
    for &pause in pauses.iter().cycle().take(100 * steps) {
        wheel.pause.next = pause;
        let (valid, present, divisor, last) = clock!(*wheel, |w| {
            (w.warm.val() && w.valid.val(), w.present.val(), w.divisor.val().to_u64(), w.last.val())
        });
        divisors.extend((valid && present).then_some(divisor));
        if valid && last {
            divisors.sort_unstable();
            found.push(std::mem::take(&mut divisors));
        }
        if found.len() == steps {
            break;
        }
    }
    found
}

/// Plays the pipeline's part, and gives the factor for the active weights, if they move.
fn factor_of(mut ratio: Ratio, active: u64, inactive: u64) -> Option<f64> {
    let mut accumulator = Accumulator::new();
    accumulator.present.next = true;
    let mut quotient = None;
    for now in 0..64 {
        let (product, sum) = clock!(accumulator, |a| (a.product.val(), a.sum.val()));
        ratio.start.next = now == 0;
        ratio.product.next = product;
        ratio.sum.next = if now == 2 { low(active) } else { sum };
        ratio.inactive.next = low(if now == 3 { inactive } else { 0 });
        let (term, division, finished) = clock!(ratio, |r| {
            let division = r.above.val().to_u64() as f64 / r.below.val().to_u64() as f64;
            let term = (r.mantissa.val(), r.exponent.val(), r.factor.val(), r.first.val());
            (term, r.divide.val().then_some(division), r.finished.val())
        });
        (accumulator.mantissa.next, accumulator.exponent.next) = (term.0, term.1);
        (accumulator.factor.next, accumulator.first.next) = (term.2, term.3);
        quotient = quotient.or(division);
        if finished {
            let power = ratio.power.val().to_u8() as i8;
            return ratio.moves.val().then(|| quotient.unwrap() * 2_f64.powi(power.into()));
        }
    }
    panic!("it does not finish");
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn the_wheel_lists_each_divisor_once_whatever_it_did_before(
        stride in select(&[1_u16, 2, 5][..]),
        mut pauses in vec(any::<bool>(), 0..20),
        earlier in 1..300_usize,
    ) {
        pauses.extend([false; 8]);
        let mut wheel = Wheel::new(stride);
        // The second run goes more than once round the 256 slots.
        for steps in [earlier, 300 * usize::from(stride)] {
            let divisors = |step: u64| {
                let divides = |divisor: &u64| step.is_multiple_of(divisor * u64::from(stride));
                Vec::from_iter((1..=step).filter(divides))
            };
            let expected = Vec::from_iter((1..=steps as u64).map(divisors));
            prop_assert_eq!(steps_of(&mut wheel, steps, &pauses), expected);
        }
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_float_has_the_top_16_bits(values in vec(magnitudes(32), 30)) {
        let mut block = ToFloat::new();
        for (now, &value) in values.iter().enumerate() {
            block.value.next = low(value);
            let float = clock!(block, |b| (b.mantissa.val().to_u64(), b.exponent.val().to_u32()));
            if let Some(&value) = before(&values, now, ToFloat::LATENCY) {
                prop_assert_eq!(float, (value << 15 >> value.ilog2(), value.ilog2()));
            }
        }
    }

    #[test]
    fn rounding_goes_to_a_neighbour_and_is_right_on_average(
        bits in select(&[8_u8, 16][..]),
        product in 1_u64 << 29..1 << 32,
        exponent in 0..28_u8,
        power in -4..3_i8,
        index in unsigned(14),
    ) {
        let mut rounder = Rounder::new(bits);
        rounder.product.next = low(product);
        rounder.exponent.next = low(exponent);
        rounder.power.next = low(power as u8);
        rounder.index.next = low(index);
        let exact = product as f64 * 2_f64.powi(i32::from(exponent) + i32::from(power) - 30);
        // There is no weight below 1.
        let exact = exact.max(1.0);
        let last_bit = 2_f64.powi(exact.log2() as i32 + 5 - i32::from(bits));
        let (noises, mut sum) = (1_u32 << (20 - bits), 0.0);
        for now in 0..noises + Rounder::LATENCY {
            rounder.noise.next = low(now);
            let stored = clock!(rounder, |r| r.weight.val().to_u16()) & u16::MAX << (16 - bits);
            if now >= Rounder::LATENCY {
                let mantissa = 1.0 + f64::from(stored & 0x7ff) / 2048.0;
                let weight = mantissa * 2_f64.powi((stored >> 11).into());
                prop_assert!((weight - exact).abs() < last_bit, "{weight} for {exact}");
                sum += weight;
            }
        }
        let mean = sum / f64::from(noises);
        prop_assert!((mean - exact).abs() <= exact / ONE as f64, "{mean} for {exact}");
    }

    #[test]
    fn the_ratio_follows_the_equations(
        active in 1_u64 << 16..1 << 27,
        inactive in prop_oneof![1 => Just(0), 9 => 1_u64 << 16..1 << 27],
        rates in prop_oneof![1 => Just([0, 0]), 9 => [512..=ONE * 3 / 4, 512..=ONE * 3 / 4]],
        hit in prop::option::of(prop_oneof![Just(ONE), 0..ONE]),
        sensitive in any::<bool>(),
    ) {
        let mut ratio = Ratio::new();
        [ratio.alpha.next, ratio.beta.next] = rates.map(low);
        (ratio.hit.next, ratio.reward.next) = (hit.is_some(), low(hit.unwrap_or(ONE)));
        ratio.sensitive.next = sensitive;
        let factor = factor_of(ratio, active, inactive);
        prop_assert_eq!(factor.is_some(), inactive > 0 && rates != [0, 0]);

        let real = |value: u64| value as f64 / ONE as f64;
        let reward = hit.map_or(0.0, |reward| if sensitive { real(reward) } else { 1.0 });
        let (gain, loss) = (reward * real(rates[0]), (1.0 - reward) * real(rates[1]));
        let (p, q) = (active as f64, inactive as f64);
        let expected = (p * (1.0 - loss) + q * gain) / (p + q);
        let share = factor.map_or(expected, |factor| p * factor / (p * factor + q));
        // Each rate, sum and product is cut to 16 bits.
        prop_assert!((share - expected).abs() < real(4), "{share} for {expected}");
    }
}
