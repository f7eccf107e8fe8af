//! Runs each row of the naive regime 1,000 times on the reference and on the bit-exact model, with
//! the default weights and with 8-bit ones. Fails if a model's actions are off by 5% or its delay
//! by 15%, beyond sampling error: `cargo run --release -p sbfa-lab --example naive`.

#[path = "../tests/agreement/mod.rs"]
mod agreement;

fn main() {
    let mut check = agreement::Check::default();
    let table = check.naive_regime(|_| 1000);
    print!("\n{table}");
    check.finish();
}
