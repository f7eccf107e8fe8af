//! Which oscillators are active on each step, worked out once.

use alloc::{vec, vec::Vec};

use crate::HORIZON;

/// For each step, the indices of the periods that divide it.
///
/// The lists repeat with the periods' least common multiple, so only one cycle is held. A step's
/// place in that cycle is its *phase*, which is 0 at a restart.
#[derive(Debug)]
pub(crate) struct Divisors {
    /// Where each phase's list starts in `indices`, and where the last one ends.
    starts: Vec<u32>,
    indices: Vec<u16>,
}

impl Divisors {
    pub fn new(periods: &[u16]) -> Self {
        let cycle = cycle(periods);
        let beats = || {
            let beating = (0..=u16::MAX).zip(periods).filter(|&(_, &period)| period > 0);
            beating.flat_map(|(index, &period)| {
                (0..cycle).step_by(period.into()).map(move |phase| (phase, index))
            })
        };

        // A counting sort of the beats by phase, which leaves each list in rising order.
        let mut starts = vec![0_u32; cycle + 1];
        beats().for_each(|(phase, _)| starts[phase + 1] += 1);
        (0..cycle).for_each(|phase| starts[phase + 1] += starts[phase]);
        let mut indices = vec![0; starts[cycle] as usize];
        let mut free = starts.clone();
        beats().for_each(|(phase, index)| {
            indices[free[phase] as usize] = index;
            free[phase] += 1;
        });
        Self { starts, indices }
    }

    /// The oscillators active at `phase`, in rising order.
    #[inline]
    pub fn active(&self, phase: usize) -> &[u16] {
        &self.indices[self.starts[phase] as usize..self.starts[phase + 1] as usize]
    }

    #[inline]
    pub fn phase_after(&self, phase: usize) -> usize {
        if phase + 1 == self.cycle() { 0 } else { phase + 1 }
    }

    pub fn phase_of(&self, step: u16) -> usize {
        usize::from(step) % self.cycle()
    }

    fn cycle(&self) -> usize {
        self.starts.len() - 1
    }
}

/// The steps after which the activity repeats, or all that there are if the horizon comes first.
fn cycle(periods: &[u16]) -> usize {
    let mut beating = periods.iter().copied().filter(|&period| period > 0);
    let multiple =
        beating.try_fold(1_u16, |lcm, period| lcm.checked_mul(period / gcd(lcm, period)));
    multiple.map_or(usize::from(HORIZON) + 1, usize::from)
}

pub(crate) fn gcd(a: u16, b: u16) -> u16 {
    if b == 0 { a } else { gcd(b, a % b) }
}
