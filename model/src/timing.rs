//! How long each command takes: the clocks from the one on which the core takes it to the first
//! on which the reply is valid. The lock-step tests hold the hardware to these.

use crate::{CoreKind, Design, HORIZON, SEED_STIRS};

/// A restart, a refusal, or an access to a plain register.
pub const IMMEDIATE: u32 = 4;

/// A write of `seed`.
pub const SEED: u32 = IMMEDIATE + SEED_STIRS + 1;

/// What a write of k > 0 to `step` takes beyond an advance of k steps: the oscillators restart and
/// run through the steps again.
pub const SEEK: u32 = 4;

/// The clocks for which `command_ready` stays low after the last clock of a reset.
pub fn reset(design: &Design) -> u32 {
    let fill = match design.kind() {
        CoreKind::Parallel => 0,
        CoreKind::Sieve => sieve::pass(design),
        CoreKind::Tracker => return tracker::reset(design.oscillators()),
    };
    18 + SEED_STIRS + fill
}

/// No command takes longer.
pub fn longest(design: &Design) -> u32 {
    SEEK + match design.kind() {
        CoreKind::Parallel => parallel::advance(design, HORIZON),
        CoreKind::Sieve => {
            let steps = sieve::step_clocks(design.shape().stride).sum();
            sieve::advance(steps) + sieve::MOST_PASSES * sieve::pass(design)
        }
        CoreKind::Tracker => {
            tracker::settle(design.oscillators(), HORIZON - 1, HORIZON - 1) + tracker::advance(1)
        }
    }
}

/// A core behind a bus: the clocks from the first of a request to the one that ends it.
pub mod bus {
    /// An access to one of the bus's own registers, or a value that it refuses by itself.
    pub const OWN: u32 = 3;

    /// A command that finds the core ready. An access to a register of the core takes its latency
    /// on top of this.
    pub const COMMAND: u32 = 4;

    /// From the end of an advance's transfer to `irq`, if an advance of this `latency` acts.
    pub fn interrupt(latency: u32) -> u32 {
        latency + 1
    }
}

/// The parallel core.
pub mod parallel {
    use crate::Design;

    /// An advance that takes `steps` steps: one clock each, once the pipeline has filled.
    #[inline]
    pub fn advance(design: &Design, steps: u16) -> u32 {
        let adder_levels = design.oscillators().max(8).next_power_of_two().ilog2();
        6 + adder_levels.div_ceil(2) + u32::from(steps)
    }

    /// A hit or a miss.
    #[inline]
    pub fn feedback(design: &Design) -> u32 {
        66 + u32::from(design.oscillators())
    }

    /// An access to a period or a weight: the array turns once past its one port.
    pub fn element(design: &Design) -> u32 {
        6 + u32::from(design.oscillators())
    }
}

/// The sieve core.
pub mod sieve {
    use crate::{Design, HORIZON};

    /// An access to a weight.
    pub const ELEMENT: u32 = 7;

    /// The most passes that come before an advance: a sum, then 13 sweeps with a sum each.
    pub const MOST_PASSES: u32 = 27;

    /// The clocks of each step from 0 to the horizon. Step 0 is never taken. A multiple of the
    /// stride takes two for each pair of divisors of its quotient, and any other step one.
    pub fn step_clocks(stride: u16) -> impl Iterator<Item = u32> {
        let mut pairs = alloc::vec![0_u8; usize::from(HORIZON / stride) + 1];
        for divisor in 1..256 {
            pairs.iter_mut().skip(divisor * divisor).step_by(divisor).for_each(|count| *count += 1);
        }
        (0..=HORIZON).map(move |step| match step % stride {
            0 => 2 * u32::from(pairs[usize::from(step / stride)]),
            _ => 1,
        })
    }

    /// An advance whose steps have so many clocks in all, apart from any passes.
    pub fn advance(step_clocks: u32) -> u32 {
        37 + step_clocks
    }

    /// A hit or a miss on a step of so many clocks. Its weights are summed, scaled and summed.
    pub fn feedback(step_clocks: u32) -> u32 {
        109 + 3 * step_clocks
    }

    /// One pass over all of the weights, to fill, sum or shift them.
    pub fn pass(design: &Design) -> u32 {
        17 + u32::from(design.oscillators())
    }
}

/// The tracker core.
pub mod tracker {
    /// The clocks of each step, whether it is taken or gone over again.
    pub const FRAME: u32 = 16;

    /// An access to a weight.
    pub const ELEMENT: u32 = 9;

    /// A miss.
    pub const MISS: u32 = 5;

    /// An advance that takes `steps` steps, apart from any settling.
    #[inline]
    pub fn advance(steps: u16) -> u32 {
        5 + FRAME * u32::from(steps)
    }

    /// What an advance takes first, after a hit, a restart or a write: it sums the weights, goes
    /// over the `step`s since the restart, and then over those `waited` since the last action.
    pub fn settle(oscillators: u16, step: u16, waited: u16) -> u32 {
        44 + u32::from(oscillators) + FRAME * (u32::from(step) + u32::from(waited))
    }

    /// A hit that goes over `span` steps: those waited, or with an age, one more than that.
    pub fn hit(oscillators: u16, span: u16) -> u32 {
        34 + u32::from(oscillators) + FRAME * u32::from(span)
    }

    /// A write of `step`, above 0.
    pub fn seek(step: u16) -> u32 {
        9 + u32::from(step)
    }

    pub(super) fn reset(oscillators: u16) -> u32 {
        30 + u32::from(oscillators)
    }
}
