//! What a hit teaches a tracker.

use super::{Tracker, VOTE_MASK, log};

/// A hit with fewer votes than this is a surprise: 1/128.
const EXPECTED: u32 = 1 << 15;

/// The logarithm of 4/3, rounded.
const THREE_QUARTERS: i32 = 7;

impl Tracker {
    /// Learns from a hit on `step`. Returns the event's age, and the steps that were gone over.
    pub fn hit(&mut self, step: u16, age: Option<u16>) -> (u16, u16) {
        let (event, total, span) = match age {
            Some(age) => {
                let event = step.wrapping_sub(age);
                let total = log(self.votes(event));
                self.share_out(event, total);
                (event, total, age + 1)
            }
            None => {
                let (waited, total) = (self.gap.min(step), log(self.waiting));
                (self.share_out_since(step - waited, step, total), total, waited)
            }
        };
        self.habits.learn(event, self.waiting < EXPECTED);
        if total > 0 {
            self.blend();
        }
        self.shares.fill(0);
        (self.gap, self.stale) = (0, true);
        (step.wrapping_sub(event), span)
    }

    /// Shares the reward among the beats after `first`, up to `last`. Returns the step on which
    /// their votes reach three quarters of the `total`.
    fn share_out_since(&mut self, first: u16, last: u16, total: i32) -> u16 {
        let (mut sum, mut event) = (0, None);
        for step in first + 1..=last {
            sum = (sum + self.share_out(step, total)) & VOTE_MASK;
            if event.is_none() && total > 0 && log(sum) + THREE_QUARTERS >= total {
                event = Some(step);
            }
        }
        event.unwrap_or(last)
    }

    /// Gives each beat on `step` its share, unless an earlier one of its oscillator has had one.
    /// Returns the step's votes.
    fn share_out(&mut self, step: u16, total: i32) -> u32 {
        let beats = self.beats(step);
        for (index, vote) in beats.into_iter().filter(|&(_, vote)| vote > 1) {
            // One sixteenth of an octave less keeps every share below 1.
            let ratio = log(vote) - total - 1;
            let share = match ratio {
                -256..0 => (16 + (ratio & 15)) << 10 >> !(ratio >> 4),
                _ => 0,
            };
            // The top bit marks the share as given, even if it rounds to 0.
            let slot = &mut self.shares[index + 1];
            if *slot == 0 {
                *slot = 0x8000 | share as u16;
            }
        }
        beats.iter().map(|(_, vote)| vote).sum()
    }

    /// Moves each weight towards its own share and its neighbours'.
    fn blend(&mut self) {
        let shift = self.habits.rate_shift();
        // Over successive hits this takes every value, so small weights decay at the right rate.
        let dither = i32::from((self.habits.experience as u8).reverse_bits() >> 2) >> (6 - shift);
        let share = |from: usize| self.shares[from..].iter().map(|&bits| i32::from(bits & 0x7fff));
        let neighbourhoods = share(0).zip(share(1)).zip(share(2));
        for (weight, ((below, own), above)) in self.weights.iter_mut().zip(neighbourhoods) {
            let target = ((below + above) >> 3) + ((own + (own >> 1)) >> 1);
            let old = i32::from(*weight);
            *weight = (old + ((target + dither - old) >> shift)) as u16;
        }
    }
}
