//! The weights, and the two ways to update them.

use alloc::{vec, vec::Vec};

/// The inactive weight is found by subtraction from a total that carries the rounding of its
/// highest value. Below this share of that value, too many of its digits would be noise.
const LEAST_INACTIVE_SHARE: f64 = 1.0 / 256.0;

/// Leaves room to add the weights up in any order without overflow.
const LARGEST_TOTAL: f64 = 1e300;

/// The shares of their weight that the two groups hand to each other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exchange {
    /// From the inactive to the active: `r·α`.
    pub gain: f64,
    /// From the active to the inactive: `(1 − r)·β`.
    pub loss: f64,
    /// Whether a group divides what it receives by weight (PCR) and not equally (UR).
    pub proportional: bool,
}

/// Weights that need not sum to 1: the paper's are these over their total.
#[derive(Clone, Debug)]
pub(super) struct Weights {
    values: Vec<f64>,
    total: f64,
    /// The highest total since the last sweep.
    highest_total: f64,
    updates_since_sweep: usize,
}

impl Weights {
    pub fn equal(count: usize) -> Self {
        let values = vec![1.0 / count as f64; count];
        Self { values, total: 1.0, highest_total: 1.0, updates_since_sweep: 0 }
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn normalised(&self) -> Vec<f64> {
        let total: f64 = self.values.iter().sum();
        self.values.iter().map(|weight| weight / total).collect()
    }

    /// Whether the `active` oscillators hold more than `share` of the weight.
    #[inline]
    pub fn hold_more_than(&self, active: &[u16], share: f64) -> bool {
        share * self.total < self.sum_of(active)
    }

    /// Learns from an action. `active` must be in rising order.
    pub fn update(&mut self, active: &[u16], exchange: Exchange) {
        if exchange.gain == 0.0 && exchange.loss == 0.0 {
            return;
        }
        match self.active_scale(active, exchange) {
            Some((scale, total)) => {
                active.iter().for_each(|&index| self.values[usize::from(index)] *= scale);
                self.total = total;
                self.highest_total = self.highest_total.max(total);
                self.updates_since_sweep += 1;
            }
            None => self.sweep(active, exchange),
        }
    }

    #[inline]
    fn sum_of(&self, group: &[u16]) -> f64 {
        group.iter().map(|&index| self.values[usize::from(index)]).sum()
    }

    /// PCR scales each group as a whole, and only ratios matter, so one factor on the active
    /// weights does the work. Gives that factor and the new total, where they can be trusted.
    fn active_scale(&self, active: &[u16], exchange: Exchange) -> Option<(f64, f64)> {
        let Exchange { gain, loss, proportional } = exchange;
        // One sweep in N updates clears the total's rounding, at a constant cost for each.
        if !proportional || self.updates_since_sweep >= self.len() {
            return None;
        }
        let p = self.sum_of(active);
        let q = self.total - p;
        let scale = (1.0 - loss + gain * q / p) / (1.0 - gain + loss * p / q);
        let total = q + p * scale;
        // An empty group, or a gain of 1, makes the total infinite or NaN, and so fails too.
        let is_sound = q >= LEAST_INACTIVE_SHARE * self.highest_total && total < LARGEST_TOTAL;
        is_sound.then_some((scale, total))
    }

    /// The paper's update of every weight, which also brings the total back to 1.
    fn sweep(&mut self, active: &[u16], Exchange { gain, loss, proportional }: Exchange) {
        let inactive = self.values.iter().zip(membership(active)).filter(|&(_, active)| !active);
        let (p, q) = (self.sum_of(active), inactive.map(|(weight, _)| weight).sum::<f64>());
        let counts = [self.len() - active.len(), active.len()];
        if counts.contains(&0) || (proportional && (p == 0.0 || q == 0.0)) {
            return;
        }

        // Each pair is for the inactive group, then the active.
        let sums = [q, p];
        let kept = [1.0 - gain, 1.0 - loss].map(|share| share / (p + q));
        let received = [loss * p, gain * q].map(|weight| weight / (p + q));
        let equal_portions = counts.map(|count| 1.0 / count as f64);
        let mut total = 0.0;
        for (weight, is_active) in self.values.iter_mut().zip(membership(active)) {
            let group = usize::from(is_active);
            let portion = if proportional { *weight / sums[group] } else { equal_portions[group] };
            *weight = *weight * kept[group] + portion * received[group];
            total += *weight;
        }
        (self.total, self.highest_total, self.updates_since_sweep) = (total, total, 0);
    }
}

/// For each oscillator in turn, whether it is in the rising list `group`.
fn membership(group: &[u16]) -> impl Iterator<Item = bool> {
    let mut members = group.iter().map(|&index| usize::from(index)).peekable();
    (0..).map(move |index| members.next_if_eq(&index).is_some())
}
