//! Any change to what a core computes, or to how long it takes, shows here without a simulator.

use sbfa_model::{Config, Device, Driver, Model, Reference};

use crate::pins::{checksum, pins};

#[test]
fn the_model_makes_the_runs_that_the_verilog_does() {
    let actual = pins().map(|(config, _)| {
        let design = config.design().unwrap();
        // Boxed, as the command line has it.
        checksum(&mut Driver::new(Box::new(Model::new(&design)) as Box<dyn Device>, &design))
    });
    assert_eq!(actual, pins().map(|(_, pinned)| pinned));
}

/// Nothing else computes this run, so it shows a change and not that the rule is right.
#[test]
fn the_tracking_reference_makes_the_run_that_it_did() {
    assert_eq!(checksum(&mut Reference::new(&Config::preset("tracker").unwrap())), 1_023_150_359);
}
