//! The tracker core's arithmetic.
//!
//! Votes are 24-bit numbers with 22 fraction bits. Their sums wrap as the hardware's do, which
//! takes written weights that sum to more than 3.

mod habits;
mod update;

use alloc::{vec, vec::Vec};

use habits::Habits;
pub use habits::{FIRST_MEAN, MOST_CALM};

use crate::registers::Register;
use crate::{Design, timing};

/// The most oscillators that a tracker holds.
pub const MAX_TRACKED: u16 = 1024;

const VOTE_MASK: u32 = (1 << 24) - 1;

/// Mitchell's base-2 logarithm, in sixteenths: the place of the leading one, then the four bits
/// after it. That of 0 is 0.
#[inline]
fn log(value: u32) -> i32 {
    let place = (value | 1).ilog2();
    (place << 4 | (value << 4 >> place) & 15) as i32
}

/// The first weight of the oscillator at `index` is 2 to the minus this. Each octave of periods
/// above 16 holds an eighth of the total.
#[inline]
pub(crate) fn prior_shift(index: usize) -> u32 {
    (index | 15).ilog2() + 3
}

#[derive(Clone, Debug)]
pub(crate) struct Tracker {
    weights: Vec<u16>,
    /// Zero between updates, with one more at each end.
    shares: Vec<u16>,
    habits: Habits,
    price: u16,
    min_sleep: u16,
    max_sleep: u16,
    /// The steps since the last action.
    gap: u16,
    /// The votes since the last action.
    waiting: u32,
    /// The votes still to come.
    to_come: u32,
    /// Those two sums must be worked out again.
    stale: bool,
}

impl Tracker {
    pub fn new(design: &Design) -> Self {
        let count = usize::from(design.oscillators());
        let [price, min_sleep, max_sleep] = design.thrift().words();
        Self {
            weights: (0..count).map(|index| 0x8000 >> prior_shift(index)).collect(),
            shares: vec![0; count + 2],
            habits: Habits::default(),
            price,
            min_sleep,
            max_sleep,
            gap: 0,
            waiting: 0,
            to_come: 0,
            stale: true,
        }
    }

    /// The oscillators have moved, or a register has changed.
    pub fn unsettle(&mut self) {
        self.stale = true;
    }

    /// Brings the sums up to `step`, and returns the clocks that this takes.
    pub fn settle(&mut self, step: u16) -> u32 {
        if !core::mem::take(&mut self.stale) {
            return 0;
        }
        let floors = (0..self.weights.len()).map(|index| self.floor(index));
        let total = self.weights.iter().map(|&weight| u32::from(weight)).sum::<u32>() * 32
            + floors.sum::<u32>();
        let waited = self.gap.min(step);
        self.to_come = (total << 2).wrapping_sub(self.votes_after(0, step)) & VOTE_MASK;
        self.waiting = self.votes_after(step - waited, step);
        timing::tracker::settle(self.weights.len() as u16, step, waited)
    }

    /// Steps from `step` until one acts or is `last`. Returns that one, and whether it acts.
    pub fn walk(&mut self, mut step: u16, last: u16) -> (u16, bool) {
        let last_beat = 4 * self.weights.len() as u16;
        let mut next = self.votes(step.wrapping_add(1));
        while step < last_beat {
            (step, self.gap) = (step + 1, self.gap + 1);
            self.waiting = (self.waiting + next) & VOTE_MASK;
            self.to_come = self.to_come.wrapping_sub(next) & VOTE_MASK;
            next = self.votes(step + 1);
            let acts = self.acts(self.gap, next);
            if acts || step == last {
                return (step, acts);
            }
        }
        self.wait(step, last)
    }

    /// The same past the last beat. Only the gap changes there, and a longer one acts if a shorter
    /// one does, so a search by halves finds the step.
    fn wait(&mut self, step: u16, last: u16) -> (u16, bool) {
        let (mut fewest, mut most) = (1, (last - step).min(u16::MAX - self.gap));
        while fewest < most {
            let middle = fewest.midpoint(most);
            if self.acts(self.gap + middle, 0) {
                most = middle;
            } else {
                fewest = middle + 1;
            }
        }
        self.gap += fewest;
        (step + fewest, self.acts(self.gap, 0))
    }

    /// Whether it acts `steps` after the last action, if the step after has `next` votes.
    #[inline]
    fn acts(&self, steps: u16, next: u32) -> bool {
        let (gap, waiting) = (log(steps.into()), log(self.waiting));
        let slack = waiting - (log(self.to_come) + self.habits.mean() - i32::from(self.price));
        let pays = waiting > 0 && gap + slack >= 0 && log(next) <= waiting + 16 + slack.min(0);
        (pays || gap >= self.habits.patience()) && steps >= self.min_sleep
            || steps >= self.max_sleep
    }

    pub fn miss(&mut self) {
        (self.habits.missed, self.waiting, self.gap) = (1, 0, 0);
    }

    pub fn read(&self, register: Register, index: usize) -> u16 {
        match register {
            Register::Price => self.price,
            Register::MinSleep => self.min_sleep,
            Register::MaxSleep => self.max_sleep,
            Register::Gap => self.gap,
            Register::Mean => self.habits.mean,
            Register::Experience => self.habits.experience,
            Register::Calm => self.habits.calm,
            Register::Missed => self.habits.missed,
            _ => self.weights[index],
        }
    }

    pub fn write(&mut self, register: Register, index: usize, value: u16) {
        self.unsettle();
        *match register {
            Register::Price => &mut self.price,
            Register::MinSleep => &mut self.min_sleep,
            Register::MaxSleep => &mut self.max_sleep,
            Register::Gap => &mut self.gap,
            Register::Mean => &mut self.habits.mean,
            Register::Experience => &mut self.habits.experience,
            Register::Calm => &mut self.habits.calm,
            Register::Missed => &mut self.habits.missed,
            _ => &mut self.weights[index],
        } = value;
    }

    /// What an oscillator votes with besides its weight, with 20 fraction bits.
    #[inline]
    fn floor(&self, index: usize) -> u32 {
        1 << 20 >> (prior_shift(index) + 2 * u32::from(self.habits.calm))
    }

    /// The index and the vote of each oscillator that has one of its first four beats on `step`.
    #[inline]
    fn beats(&self, step: u16) -> [(usize, u32); 4] {
        // Not `map`, which may not be inlined, and then divides by a variable.
        [self.beat::<1>(step), self.beat::<2>(step), self.beat::<3>(step), self.beat::<4>(step)]
    }

    #[inline]
    fn beat<const BEAT: u16>(&self, step: u16) -> (usize, u32) {
        let index = usize::from(step / BEAT).wrapping_sub(1);
        match self.weights.get(index).filter(|_| step.is_multiple_of(BEAT)) {
            Some(&weight) => {
                let whole = u32::from(weight) * 32 + self.floor(index);
                (index, (15 * whole) >> 2 >> (4 * (BEAT - 1)))
            }
            None => (0, 0),
        }
    }

    #[inline]
    fn votes(&self, step: u16) -> u32 {
        self.beats(step).iter().map(|(_, vote)| vote).sum()
    }

    /// The votes of the steps after `first`, up to `last`.
    fn votes_after(&self, first: u16, last: u16) -> u32 {
        let steps = first..last.min(4 * MAX_TRACKED);
        steps.fold(0, |sum, before| (sum + self.votes(before + 1)) & VOTE_MASK)
    }
}
