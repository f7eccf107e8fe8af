//! The update unit and its parts.

use proptest::{bool::weighted, collection::vec, prelude::*, sample::select};
use sbfa_hdl::parallel::Vote;
use sbfa_hdl::parallel::update::{Normaliser, Scaler, UpdateUnit};
use sbfa_model::Rule;

use crate::{before, low, seeded, unsigned};

const ONE: u64 = 1 << 15;

/// How far a new weight may be from the equations, in 32,768ths. The reward and the shares stop one
/// short of 1, and four products, a division and the weight itself are each rounded.
const TOLERANCE: f64 = 5.0;

#[derive(Clone, Debug)]
struct Update {
    rule: Rule,
    alpha: u64,
    beta: u64,
    /// The reward, or `None` for a miss.
    hit: Option<u64>,
    /// Each weight, and whether it is active. They sum to [`ONE`].
    bank: Vec<(u64, bool)>,
}

impl Update {
    /// The sum and the size of a group.
    fn group(&self, active: bool) -> (u64, u64) {
        let members = self.bank.iter().filter(|member| member.1 == active);
        members.fold((0, 0), |(sum, count), (weight, _)| (sum + weight, count + 1))
    }

    fn by_the_equations(&self) -> Vec<f64> {
        let real = |value: u64| value as f64 / ONE as f64;
        let worth = |reward| if self.rule.is_sensitive() { real(reward) } else { 1.0 };
        let reward = self.hit.map_or(0.0, worth);
        let gives = |active| match active {
            _ if self.group(false).1 == 0 => 0.0,
            true => (1.0 - reward) * real(self.beta),
            false => reward * real(self.alpha),
        };
        let updated = |&(weight, active): &(u64, bool)| {
            let (sum, count) = self.group(active);
            let (part, whole) =
                if self.rule.is_proportional() { (weight, sum) } else { (1, count) };
            let income = gives(!active) * self.group(!active).0 as f64;
            weight as f64 * (1.0 - gives(active)) + income * part as f64 / whole as f64
        };
        self.bank.iter().map(updated).collect()
    }

    /// Plays the bank's part, and gives the weights that it is told to store, if any.
    fn by_the_hardware(&self) -> Vec<u64> {
        let oscillators = self.bank.len() as u16;
        let mut unit = UpdateUnit::new(oscillators);
        unit.rule.next = low(self.rule as u8);
        unit.alpha.next = low(self.alpha);
        unit.beta.next = low(self.beta);
        unit.hit.next = self.hit.is_some();
        unit.data.next = low(self.hit.unwrap_or(0));
        unit.reset.next = true;
        clock!(unit);
        unit.reset.next = false;

        let (mut unfed, mut stored, mut inverts) = (self.bank.iter(), vec![], vec![]);
        let mut shifting = false;
        let latency = 62 + self.bank.len();
        for now in 0..=latency + 6 {
            unit.feedback.next = now == 0;
            let inverted = before(&inverts, now, Vote::latency(oscillators) + 1) == Some(&true);
            let (sum, count) = self.group(!inverted);
            unit.sum.next = low(sum);
            unit.count.next = low(count);
            if unit.feeding.val() {
                let &(weight, active) = unfed.next().expect("one clock for each weight");
                unit.weight.next = low(weight);
                unit.active.next = active;
            }
            clock!(unit, |unit| {
                if shifting && unit.storing.val() {
                    stored.push(unit.new_weight.val().to_u64());
                }
                shifting = unit.will_shift.val();
                inverts.push(unit.invert.val());
                assert_eq!(unit.done.val(), now == latency, "done on clock {now}");
            });
        }
        stored
    }
}

/// A number from 0 to [`ONE`], of any magnitude.
fn fraction() -> impl Strategy<Value = u64> {
    prop_oneof![Just(0), Just(ONE), 1..64_u64, 0..=ONE, 0..=ONE]
}

/// Weights of at least 1, often far apart, of which at least one is active.
fn bank() -> impl Strategy<Value = Vec<(u64, bool)>> {
    let member = || (fraction(), any::<bool>());
    prop_oneof![3 => vec(member(), 1..8), 1 => vec(member(), 8..=64)].prop_map(|mut bank| {
        let total: u64 = bank.iter().map(|member| member.0).sum();
        let spare = ONE - bank.len() as u64;
        bank.iter_mut().for_each(|member| member.0 = 1 + member.0 * spare / total.max(1));
        bank[0].0 += ONE - bank.iter().map(|member| member.0).sum::<u64>();
        let acting = total as usize % bank.len();
        bank[acting].1 = true;
        bank
    })
}

fn update() -> impl Strategy<Value = Update> {
    let hit = proptest::option::weighted(0.7, fraction());
    (select(Rule::PAPER.to_vec()), fraction(), fraction(), hit, bank())
        .prop_map(|(rule, alpha, beta, hit, bank)| Update { rule, alpha, beta, hit, bank })
}

#[test]
fn nothing_is_stored_without_a_rate_or_an_inactive_group() {
    for rule in Rule::PAPER {
        for hit in [None, Some(ONE / 2)] {
            for (rate, active, stored) in [(0, false, 0), (ONE / 8, true, 0), (ONE / 8, false, 2)] {
                let bank = vec![(ONE / 2, true), (ONE / 2, active)];
                let update = Update { rule, alpha: rate, beta: rate, hit, bank };
                assert_eq!(update.by_the_hardware().len(), stored, "{update:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn an_update_follows_the_rules_equations(update in update()) {
        let mut weights = update.by_the_hardware();
        if weights.is_empty() {
            weights = update.bank.iter().map(|member| member.0).collect();
        }
        prop_assert_eq!(weights.len(), update.bank.len());
        for (weight, exact) in weights.into_iter().zip(update.by_the_equations()) {
            prop_assert!(weight > 0, "PCR could not raise this weight again");
            prop_assert!((weight as f64 - exact).abs() <= TOLERANCE, "{} for {}", weight, exact);
        }
    }

    #[test]
    fn the_normaliser_shifts_each_weight_as_far_as_its_groups_sum(
        sums in proptest::array::uniform2((unsigned(16), 0..16).prop_map(|(sum, by)| sum >> by)),
        values in vec((unsigned(16), weighted(0.7), any::<bool>()), 12),
    ) {
        let shift = |sum: u64| (0..15).find(|shift| sum << shift >= ONE / 2).unwrap_or(15);
        // Each slot is `(value, is_sum, is_weight, is_active, shift)`.
        let mut slots = sums.map(|sum| (sum, true, false, false, shift(sum))).to_vec();
        slots.extend(values.into_iter().map(|(value, is_weight, is_active)| {
            let sum = sums[usize::from(!is_active)];
            let (value, shift) = if is_weight { (value.min(sum), shift(sum)) } else { (value, 0) };
            (value, false, is_weight, is_active, shift)
        }));
        let mut normaliser = Normaliser::new();
        for now in 0..slots.len() + Normaliser::LATENCY as usize {
            let (value, is_sum, is_weight, is_active, _) = slots[now % slots.len()];
            normaliser.value.next = low(value);
            normaliser.is_sum.next = is_sum;
            normaliser.is_weight.next = is_weight;
            normaliser.is_active.next = is_active;
            let (shifted, flags) = clock!(normaliser, |n| {
                (n.shifted.val().to_u64(), (n.is_weight_late.val(), n.is_active_late.val()))
            });
            if let Some(&(_, _, weight, active, _)) = before(&slots, now, Normaliser::LATENCY - 1) {
                prop_assert_eq!(flags, (weight, active));
            }
            if let Some((value, .., shift)) = before(&slots, now, Normaliser::LATENCY) {
                prop_assert_eq!(shifted, value << shift);
            }
        }
    }

    #[test]
    fn the_scaler_carries_each_remainder_into_the_next_result(
        remainder in unsigned(4),
        slots in vec((unsigned(16), unsigned(16), unsigned(20), weighted(0.2)), 16),
    ) {
        let mut scaler = Scaler::default();
        scaler.new_remainder.next = low(remainder);
        // The empty slots ahead of the first product must keep this remainder.
        let mut total = remainder;
        for now in 0..slots.len() + Scaler::LATENCY as usize {
            let slot = |delay| before(&slots, now, delay).copied().unwrap_or_default();
            scaler.write_remainder.next = now == 0;
            scaler.factor.next = low(slot(0).1);
            scaler.offset_low.next = low(slot(0).2);
            scaler.value.next = low(slot(1).0);
            scaler.offset_top.next = low(slot(Scaler::OFFSET_TOP).2 >> 13);
            scaler.accumulate.next = slot(Scaler::LATENCY - 1).3;
            let seen =
                clock!(scaler, |s| s.result.val().to_u64() << 4 | s.remainder.val().to_u64());
            if now >= Scaler::LATENCY as usize {
                let (value, factor, offset, accumulate) = slot(Scaler::LATENCY);
                let carried = if accumulate { total } else { total % 16 };
                total = (((value * factor) >> 11) + offset + carried) % (1 << 20);
                prop_assert_eq!(seen, total);
            }
        }
    }
}
