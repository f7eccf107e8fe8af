//! The `sbfa` command.
fn main() {}
