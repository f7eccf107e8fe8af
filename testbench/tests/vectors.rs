//! The vectors of an exported testbench.

use proptest::{option, prelude::*, sample, test_runner::RngSeed};
use sbfa_synth::{Bus, Export};
use sbfa_testbench::stimulus::{designs, sieve_designs, tracker_designs};

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    /// Extreme rates can stop a core from ever acting again, which the script must not wait for.
    #[test]
    fn they_are_few_whatever_the_settings(
        design in prop_oneof![designs(64), sieve_designs(40), tracker_designs(1024)],
        bus in option::of(sample::select(&Bus::ALL[..])),
    ) {
        let clocks = Export { bus, ..Export::new(&design) }.vectors().clocks();
        prop_assert!(clocks < 100_000, "{clocks} clocks for {design}");
    }
}
