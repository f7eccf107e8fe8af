//! The sieve core, bit for bit.
//!
//! Under PCR only the ratios of the weights matter. So they are not kept at a sum of 1: an update
//! scales just the active ones, and a probability is their sum over the total.

mod float;
mod update;

use alloc::{sync::Arc, vec::Vec};

pub use float::{SieveWeight, WeightFormat};

use crate::divisors::Divisors;
use crate::lfsr::Lfsr;
use crate::model::Rates;
use crate::{Design, Fraction, timing};

/// The total is kept in this range, by sweeps that move every exponent by [`SWEEP_SHIFT`]. Above
/// it there is room for one update at the largest reward rate.
pub const TOTAL_RANGE: core::ops::Range<u32> = 1 << 25..1 << 28;

/// How far one sweep moves the exponents.
pub const SWEEP_SHIFT: u8 = 2;

/// The most divisors that a step has: those of 55,440.
const MOST_DIVISORS: u64 = 120;

/// What depends on the periods alone, and so is shared by copies and kept over resets.
#[derive(Debug)]
struct Calendar {
    divisors: Divisors,
    /// The clocks of all steps up to each one.
    clocks_through: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Sieve {
    calendar: Arc<Calendar>,
    format: WeightFormat,
    weights: Vec<SieveWeight>,
    /// Each weight's [`value`](SieveWeight::value), to spare the inner loop.
    values: Vec<u32>,
    /// The sum of `values`, unless they have been written or swept since.
    total: Option<u64>,
}

impl Sieve {
    pub fn new(design: &Design) -> Self {
        let clocks = timing::sieve::step_clocks(design.shape().stride);
        let running = |sum: &mut u32, clocks| Some(core::mem::replace(sum, *sum + clocks) + clocks);
        let calendar = Calendar {
            divisors: Divisors::new(design.periods()),
            clocks_through: clocks.scan(0, running).collect(),
        };
        let count = design.periods().len();
        let mut sieve = Self {
            calendar: Arc::new(calendar),
            format: design.weight_format(),
            weights: alloc::vec![SieveWeight::default(); count],
            values: alloc::vec![0; count],
            total: None,
        };
        sieve.clear();
        sieve
    }

    pub fn clear(&mut self) {
        let weight = SieveWeight::initial(self.weights.len() as u16);
        self.weights.fill(weight);
        self.values.fill(weight.value());
        self.total = None;
    }

    pub fn weight(&self, index: usize) -> u16 {
        self.weights[index].0
    }

    pub fn write_weight(&mut self, index: usize, bits: u16) {
        self.store(index, self.format.truncate(bits));
        self.total = None;
    }

    /// The clocks that the steps after `from`, up to `to`, take in the pipeline.
    pub fn clocks(&self, from: u16, to: u16) -> u32 {
        let through = |step| self.calendar.clocks_through[usize::from(step)];
        through(to) - through(from)
    }

    /// Brings the total into its range. Returns the number of passes over all weights.
    pub fn settle(&mut self) -> u32 {
        let mut passes = 0;
        loop {
            let total = *self.total.get_or_insert_with(|| {
                passes += 1;
                self.values.iter().copied().map(u64::from).sum()
            });
            let shift = match u32::try_from(total) {
                Ok(total) if TOTAL_RANGE.contains(&total) => return passes,
                Ok(total) if total < TOTAL_RANGE.start => i32::from(SWEEP_SHIFT),
                _ => -i32::from(SWEEP_SHIFT),
            };
            for (weight, value) in self.weights.iter_mut().zip(&mut self.values) {
                *weight = weight.shifted(shift);
                *value = weight.value();
            }
            self.total = None;
            passes += 1;
        }
    }

    /// Takes the steps after `first` up to `last`, or to one that acts. The total must be settled.
    pub fn walk(&self, first: u16, last: u16, lfsr: &mut Lfsr) -> (u16, bool) {
        let total = self.total.expect("an advance settles the total") as u32;
        // The range's start stands for a probability of 1.
        let reciprocal = Fraction::from_bits(((TOTAL_RANGE.start << 3) / (total >> 12)) as u16);
        let divisors = &self.calendar.divisors;
        let (mut random, mut phase, mut step) = (*lfsr, divisors.phase_of(first), first);
        let mut acted = false;
        while step < last && !acted {
            (step, phase) = (step + 1, divisors.phase_after(phase));
            let active = divisors.active(phase).iter().map(|&index| usize::from(index));
            let draw = random.wide_draw();
            // Nearly every draw is above a bound that takes one multiplication, not one per weight.
            let sum: u32 = active.clone().map(|index| self.values[index]).sum();
            let bound = ((u64::from(sum) + MOST_DIVISORS) * u64::from(reciprocal.to_bits())) >> 15;
            acted = u64::from(draw) <= bound + MOST_DIVISORS
                && draw
                    < active
                        .map(|index| self.weights[index].unpack().times(reciprocal))
                        .sum::<u32>();
        }
        *lfsr = random;
        (step, acted)
    }

    /// Learns from the action on `step`. `hit` is the reward, or `None` for a miss.
    pub fn learn(&mut self, step: u16, hit: Option<Fraction>, rates: Rates, lfsr: &mut Lfsr) {
        let calendar = self.calendar.clone();
        let active = calendar.divisors.active(calendar.divisors.phase_of(step));
        let sum = |values: &[u32]| active.iter().map(|&i| values[usize::from(i)]).sum::<u32>();
        let inactive = self.total.expect("an advance settles the total") as u32 - sum(&self.values);
        let noise = lfsr.noise();
        if let Some(ratio) = update::ratio(sum(&self.values), inactive, hit, rates) {
            for &index in active {
                let weight = self.weights[usize::from(index)];
                let dither = noise ^ index ^ index << 4 ^ index << 8;
                self.store(index.into(), self.format.scale(weight, ratio, dither));
            }
        }
        self.total = Some((inactive + sum(&self.values)).into());
    }

    fn store(&mut self, index: usize, weight: SieveWeight) {
        (self.weights[index], self.values[index]) = (weight, weight.value());
    }
}
