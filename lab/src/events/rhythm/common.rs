//! The gaps that a log has most of.

/// The longest gap of a group is at most this many times its shortest.
const SPREAD: f64 = 1.3;

/// Poisson events put a tenth of their gaps in the best group.
const LEAST_SHARE: f64 = 0.15;

/// Fewer gaps than this are alike by chance.
const FEWEST: usize = 6;

/// A group of gaps of about one length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CommonGap {
    /// Their median.
    pub seconds: f64,
    /// Their share of all gaps.
    pub share: f64,
}

impl CommonGap {
    /// The largest group first.
    pub(super) fn find(gaps: &[f64]) -> Vec<Self> {
        let mut rest = gaps.to_vec();
        rest.sort_unstable_by(f64::total_cmp);
        let take_largest = || {
            let group =
                |first: usize| first..rest.partition_point(|&gap| gap <= SPREAD * rest[first]);
            let largest = (0..rest.len()).map(group).max_by_key(ExactSizeIterator::len)?;
            let group: Vec<_> = rest.drain(largest).collect();
            let share = group.len() as f64 / gaps.len() as f64;
            (share >= LEAST_SHARE && group.len() >= FEWEST)
                .then(|| Self { seconds: group[group.len() / 2], share })
        };
        let mut common = Vec::<Self>::new();
        for group in std::iter::from_fn(take_largest) {
            // The flank of one wide peak is no second length.
            let is_apart = |other: &Self| (group.seconds / other.seconds).ln().abs() > SPREAD.ln();
            if common.iter().all(is_apart) {
                common.push(group);
            }
        }
        common
    }
}
