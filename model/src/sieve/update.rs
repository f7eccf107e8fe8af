//! The one number that an update comes down to.

use super::float::Float;
use crate::Fraction;
use crate::model::{ALMOST_ONE, Rates};

/// What the active weights must be multiplied by, if the others stay as they are: the growth of
/// their group over that of the other. `None` if no weight moves.
pub(super) fn ratio(
    active: u32,
    inactive: u32,
    hit: Option<Fraction>,
    rates: Rates,
) -> Option<Float> {
    let reward = rates.reward(hit);
    let (gain, loss) = (reward * rates.alpha, (ALMOST_ONE - reward) * rates.beta);
    if inactive == 0 || (gain == 0 && loss == 0) {
        return None;
    }
    let (p, q) = (Float::of(active), Float::of(inactive));
    // Both complements are a last bit short, which cancels in the ratio.
    let new_p = Float::of(p.times(ALMOST_ONE - loss) + q.times(gain));
    let new_q = Float::of(q.times(ALMOST_ONE - gain) + p.times(loss));
    let (above, below) = (product(new_p, q), product(new_q, p));
    Some(Float {
        mantissa: above.mantissa / below.mantissa,
        exponent: above.exponent - below.exponent,
    })
}

/// `a · b · 2³⁰`.
fn product(a: Float, b: Float) -> Float {
    let top = Float::of(Float { exponent: 31, ..a }.times(b.mantissa >> 1));
    Float { exponent: top.exponent + a.exponent + b.exponent, ..top }
}
