//! From numbers to verdicts.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use crate::Estimate;
use crate::report::{Cell, Tone};

/// The most checks that a finding quotes. Of more, it quotes the one least in the claim's favour.
const QUOTED_CHECKS: usize = 2;

/// What the results say of a claim, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// They contradict it by more than sampling error.
    NotReproduced,
    /// Sampling error leaves it open.
    Undecided,
    /// They bear it out.
    Reproduced,
}

impl Verdict {
    pub(in crate::paper) fn cell(self) -> Cell {
        let tone = match self {
            Self::NotReproduced => Tone::Bad,
            Self::Undecided => Tone::Unsure,
            Self::Reproduced => Tone::Good,
        };
        Cell::toned(self, tone)
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::NotReproduced => "not reproduced",
            Self::Undecided => "undecided",
            Self::Reproduced => "reproduced",
        })
    }
}

/// One of the conditions that a claim must meet.
#[derive(Clone, Debug)]
pub(super) struct Check {
    verdict: Verdict,
    /// In the claim's favour, in standard errors.
    margin: f64,
    evidence: String,
}

impl Check {
    /// Holds if `value` is below `other` by more than sampling error.
    pub fn below(subject: impl Display, value: Estimate, other: Estimate) -> Self {
        let evidence = format!("{subject}: {value} against {other}");
        Self::new(other.clearly_exceeds(value), other - value, evidence)
    }

    /// Holds if `value` is above `other` by more than sampling error.
    pub fn above(subject: impl Display, value: Estimate, other: Estimate) -> Self {
        let evidence = format!("{subject}: {value} against {other}");
        Self::new(value.clearly_exceeds(other), value - other, evidence)
    }

    /// Holds if `value` is in `range`.
    pub fn within(subject: impl Display, value: Estimate, range: RangeInclusive<f64>) -> Self {
        let inside = (value.value - range.start()).min(range.end() - value.value);
        Self::new(inside >= 0.0, Estimate { value: inside, ..value }, format!("{subject}: {value}"))
    }

    fn new(holds: bool, margin: Estimate, evidence: String) -> Self {
        let verdict = if holds {
            Verdict::Reproduced
        } else if margin.value < -margin.sampling_error() {
            Verdict::NotReproduced
        } else {
            Verdict::Undecided
        };
        Self { verdict, margin: margin.value / margin.error.max(f64::EPSILON), evidence }
    }
}

/// A verdict and its grounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The worst of the verdicts of the claim's checks.
    pub verdict: Verdict,
    /// The numbers that decided it.
    pub evidence: String,
}

impl Finding {
    /// `None` if there is nothing to check.
    pub(super) fn of(checks: &[Check]) -> Option<Self> {
        let worst = checks
            .iter()
            .min_by(|a, b| a.verdict.cmp(&b.verdict).then(a.margin.total_cmp(&b.margin)))?;
        let evidence = if checks.len() <= QUOTED_CHECKS {
            checks.iter().map(|check| check.evidence.as_str()).collect::<Vec<_>>().join("; ")
        } else {
            let count = |verdict| checks.iter().filter(|check| check.verdict == verdict).count();
            let (held, failed) = (count(Verdict::Reproduced), count(Verdict::NotReproduced));
            let all = checks.len();
            format!(
                "Of {all} checks, {held} held and {failed} failed. Least favourable is {}",
                worst.evidence
            )
        };
        Some(Self { verdict: worst.verdict, evidence })
    }
}

#[cfg(test)]
mod tests {
    use super::{Verdict::*, *};

    fn about(value: f64) -> Estimate {
        Estimate { value, error: 1.0 }
    }

    #[test]
    fn a_comparison_is_decided_only_beyond_sampling_error() {
        let ten = Estimate::exact(10.0);
        let values = [5.0, 7.0, 13.0, 15.0];
        let below = values.map(|value| Check::below("", about(value), ten).verdict);
        assert_eq!(below, [Reproduced, Undecided, Undecided, NotReproduced]);
        let above = values.map(|value| Check::above("", about(value), ten).verdict);
        assert_eq!(above, [NotReproduced, Undecided, Undecided, Reproduced]);
    }

    #[test]
    fn a_value_that_chance_may_have_pushed_out_of_range_is_undecided() {
        let verdicts = [5.0, 7.0, 15.0, 23.0, 25.0]
            .map(|value| Check::within("", about(value), 10.0..=20.0).verdict);
        assert_eq!(verdicts, [NotReproduced, Undecided, Reproduced, Undecided, NotReproduced]);
    }

    #[test]
    fn the_worst_check_decides() {
        let checks = [("a", 1.0), ("b", 9.0), ("c", 7.0), ("d", 3.0)]
            .map(|(name, value)| Check::within(name, about(value), 0.0..=2.0));
        let Finding { verdict, evidence } = Finding::of(&checks).unwrap();
        assert_eq!(verdict, NotReproduced);
        assert!(
            evidence.starts_with("Of 4 checks, 1 held and 2 failed. Least favourable is b:"),
            "{evidence}"
        );
    }
}
