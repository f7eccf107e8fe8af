//! A short form of the `soak` example.

#[test]
fn the_total_weight_holds_and_no_weight_dies() {
    let extremes = crate::stress::soak(2_000_000);
    assert!(extremes.are_sound(), "{extremes:?}");
}
