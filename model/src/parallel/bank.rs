use alloc::vec::Vec;

use crate::{Design, Fraction};

/// Oscillators per vector operation.
const LANES: usize = 8;

/// The oscillators. The vectors are padded to whole [`LANES`] with ones that never beat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bank {
    len: usize,
    periods: Vec<[u16; LANES]>,
    /// The next step on which each oscillator beats. It is 0 for one that has no beat left
    /// before the horizon, or else a step that has passed.
    due: Vec<[u16; LANES]>,
    weights: Vec<[Fraction; LANES]>,
}

impl Bank {
    pub fn new(design: &Design) -> Self {
        let len = design.periods().len();
        let vectors = len.div_ceil(LANES);
        let mut bank = Self {
            len,
            periods: alloc::vec![[0; LANES]; vectors],
            due: alloc::vec![[0; LANES]; vectors],
            weights: alloc::vec![[Fraction::ZERO; LANES]; vectors],
        };
        bank.periods_mut().copy_from_slice(design.periods());
        bank.weights_mut().fill(design.initial_weight());
        bank.seek(0);
        bank
    }

    pub fn periods(&self) -> &[u16] {
        &self.periods.as_flattened()[..self.len]
    }

    /// A seek must follow any change.
    pub fn periods_mut(&mut self) -> &mut [u16] {
        &mut self.periods.as_flattened_mut()[..self.len]
    }

    pub fn weights(&self) -> &[Fraction] {
        &self.weights.as_flattened()[..self.len]
    }

    pub fn weights_mut(&mut self) -> &mut [Fraction] {
        &mut self.weights.as_flattened_mut()[..self.len]
    }

    /// Puts the oscillators where `step` steps after a restart would leave them.
    pub fn seek(&mut self, step: u16) {
        if step == 0 {
            return self.due.copy_from_slice(&self.periods);
        }
        let periods = self.periods.as_flattened();
        for (due, &period) in self.due.as_flattened_mut().iter_mut().zip(periods) {
            *due = step.checked_rem(period).map_or(0, |past| (step - past).wrapping_add(period));
        }
    }

    /// Moves on to `step`, the one after the last, and sums the weights that are active on it.
    #[inline]
    pub fn beat(&mut self, step: u16) -> Fraction {
        let mut sums = [0_u16; LANES];
        for ((due, periods), weights) in self.due.iter_mut().zip(&self.periods).zip(&self.weights) {
            for lane in 0..LANES {
                let mask = if due[lane] == step { u16::MAX } else { 0 };
                due[lane] = due[lane].wrapping_add(periods[lane] & mask);
                sums[lane] = sums[lane].wrapping_add(weights[lane].to_bits() & mask);
            }
        }
        Fraction::from_bits(sums.into_iter().fold(0, u16::wrapping_add))
    }

    /// The oscillators that beat on `step`, the last one taken, as a bit each.
    pub fn active(&self, step: u16) -> u64 {
        let oscillators = self.periods().iter().zip(self.due.as_flattened()).enumerate();
        oscillators.fold(0, |set, (index, (&period, &due))| {
            set | u64::from(due.wrapping_sub(period) == step) << index
        })
    }
}
