//! Confirms the checksums that the model's own tests rely on.

use sbfa_model::Driver;
use sbfa_testbench::{Host, Verilog};

#[test]
#[ignore = "needs Verilator"]
fn the_verilog_makes_the_pinned_runs() {
    for (config, pinned) in crate::pins::pins() {
        let design = config.design().unwrap();
        let host = Host::new(Verilog::new(&design).unwrap()).unwrap();
        assert_eq!(crate::pins::checksum(&mut Driver::new(host, &design)), pinned, "{design}");
    }
}
