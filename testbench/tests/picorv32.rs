//! C firmware on a PicoRV32 drives two exported cores through their generated headers.

use std::fs;
use std::path::Path;

use sbfa_model::registers::Register;
use sbfa_model::{Automaton, Command, Config, Design, Device, Driver, Feedback, Fraction};
use sbfa_synth::{Bus, Export};
use sbfa_testbench::{Crash, Firmware, Soc, packaged_verilog};

const ACTIONS: u32 = 600;
const INTERVAL: u16 = 24;
const SEED: u32 = 0xdead_beef;

fn export(preset: &str, name: &str) -> Export {
    let design = Config::preset(preset).unwrap().design().unwrap();
    Export { design, name: name.parse().unwrap(), bus: Some(Bus::Wishbone) }
}

/// What the firmware should report.
fn modelled(designs: [&Design; 2]) -> Vec<u32> {
    let [mut timer, mut poller] = designs.map(Driver::model);
    timer.begin(SEED).unwrap();
    let (mut reports, mut waited, mut since_event) = (Vec::new(), 0, 0);
    for _ in 0..ACTIONS {
        let steps = [&mut timer, &mut poller].map(|core| core.advance(u16::MAX).unwrap().steps);
        reports.extend(steps);
        (waited, since_event) = (waited + steps[0], since_event + steps[1]);
        if waited < INTERVAL {
            timer.feedback(Feedback::Miss).unwrap();
        } else {
            timer.feedback(Feedback::hit(1.0)).unwrap();
            waited = 0;
        }
        if since_event < INTERVAL {
            poller.feedback(Feedback::Miss).unwrap();
        } else {
            since_event %= INTERVAL;
            let hit = Command::aged_hit(Fraction::ONE, Some(since_event));
            poller.device().demand(hit).unwrap();
        }
    }
    for (mut core, design) in [timer, poller].into_iter().zip(designs) {
        reports.extend(core.read(Register::Weight, design.oscillators()).unwrap());
    }
    reports.into_iter().map(u32::from).collect()
}

#[test]
#[ignore = "needs Verilator, a RISC-V gcc and the Python package pythondata-cpu-picorv32"]
fn firmware_gets_the_models_actions_and_weights_from_two_cores() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("picorv32");
    let cores = [export("toy", "timer"), export("tracker", "poller")];
    cores.iter().for_each(|core| _ = core.write(&folder).unwrap());
    let picorv32 = packaged_verilog("picorv32", "picorv32.v").unwrap();
    let mut soc = Soc::new(&picorv32, &cores).unwrap();
    let mut run = |source: &str| {
        fs::write(folder.join("main.c"), source).unwrap();
        let task = format!("-DACTIONS={ACTIONS} -DINTERVAL={INTERVAL} -DSEED={SEED}u main.c");
        let firmware = Firmware::compile(&folder, "rv32i", &Vec::from_iter(task.split(' ')));
        soc.run(&firmware.unwrap(), 10_000_000)
    };

    let reports = run(include_str!("picorv32.c")).unwrap();
    assert_eq!(reports, modelled([&cores[0].design, &cores[1].design]));
    let mut weights = &reports[2 * ACTIONS as usize..];
    for Export { design, name, .. } in &cores {
        let own = weights.split_off(..design.periods().len()).unwrap();
        let (_, &heaviest) = own.iter().zip(design.periods().iter()).max().unwrap();
        assert_eq!(heaviest, INTERVAL, "{name} has not learned");
    }

    let refused = "#include \"soc.h\"\n#include \"timer.h\"\n\
        int main(void) { timer_advance(SOC_CORE(0), 0); return 0; }";
    assert_eq!(run(refused), Err(Crash::Fault { address: 0x4000_00c4 }));
}
