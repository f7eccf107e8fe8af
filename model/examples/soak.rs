//! Puts the bit-exact model through 10⁸ updates, and fails if the total weight drifts or a
//! weight dies: `cargo run --release -p sbfa-model --example soak`.

#[path = "../tests/stress/mod.rs"]
mod stress;

fn main() {
    let extremes = stress::soak(100_000_000);
    println!("updates       {}", extremes.updates);
    println!("total weight  {:.5} to {:.5}", extremes.lowest_total, extremes.highest_total);
    println!("least weight  {:.3e}", extremes.least_weight);
    assert!(extremes.are_sound(), "the total weight drifted, or a weight reached 0");
}
