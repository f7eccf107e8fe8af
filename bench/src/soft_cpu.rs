//! The parallel core beside the same rule in C, on soft processors in the same FPGA.

use std::fs;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use sbfa_lab::Experiment;
use sbfa_model::{Config, Driver, timing};
use sbfa_synth::{Fit, measure, measure_core};
use sbfa_testbench::{Firmware, Soc, packaged_verilog};

use crate::presets::{preset, task_of};
use crate::table::{self, figure};

const PRESET: &str = "parallel-64";
const TRIALS: usize = 200;
const RUNS: usize = 20;

/// 1, as the C has it.
const FULL: f64 = 4096.0;

struct Processor {
    name: &'static str,
    package: &'static str,
    file: &'static str,
    /// Joins it to `system.v`.
    wrapper: &'static str,
    /// A product takes it about 32 clocks, so the C avoids them.
    slow_multiplier: bool,
}

const VEXRISCV: Processor = Processor {
    name: "VexRiscv",
    package: "vexriscv",
    file: "VexRiscv.v",
    wrapper: include_str!("../rivals/soft_cpu/vexriscv_processor.v"),
    slow_multiplier: false,
};

const PROCESSORS: [Processor; 3] = [
    VEXRISCV,
    Processor { name: "VexRiscv Lite", file: "VexRiscv_Lite.v", slow_multiplier: true, ..VEXRISCV },
    Processor {
        name: "PicoRV32",
        package: "picorv32",
        file: "picorv32.v",
        wrapper: include_str!("../rivals/soft_cpu/picorv32_processor.v"),
        slow_multiplier: false,
    },
];

const PROGRAMS: [(&str, &str); 2] = [
    ("plain", include_str!("../rivals/soft_cpu/plain.c")),
    ("tuned", include_str!("../rivals/soft_cpu/tuned.c")),
];

/// What all the runs of the task took.
#[derive(Clone, Copy, Default)]
struct Work {
    steps: u64,
    step_clocks: u64,
    updates: u64,
    update_clocks: u64,
}

impl Work {
    /// Steps and updates per second.
    fn rates(self, fit: Fit) -> [f64; 2] {
        [(self.steps, self.step_clocks), (self.updates, self.update_clocks)]
            .map(|(count, clocks)| 1e6 * fit.fmax_mhz * count as f64 / clocks as f64)
    }
}

pub fn compare() -> Result<()> {
    let experiment = task_of(PRESET, TRIALS, RUNS)?;
    let (core_fit, core) = (measure_core(&preset(PRESET)?)?, on_core(&experiment)?);
    let rivals = PROCESSORS.par_iter().with_max_len(1).map(|it| on_processor(it, &experiment));
    let rivals: Vec<_> = rivals.collect::<Result<_>>()?;

    let columns = [
        "64 oscillators",
        "Logic cells",
        "RAMs",
        "MHz",
        "Clocks per step",
        "Clocks per update",
        "Core's lead in steps/s",
        "In updates/s",
    ];
    table::begin("Soft processors", &columns);
    let row = |name: String, fit: Fit, work: Work| {
        let [steps, updates] = work.rates(fit);
        let [core_steps, core_updates] = core.rates(core_fit);
        let clocks = [steps, updates].map(|rate| 1e6 * fit.fmax_mhz / rate);
        let figures = [clocks, [core_steps / steps, core_updates / updates]].concat();
        table::row(
            [name].into_iter().chain(table::fit(fit)).chain(figures.into_iter().map(figure)),
        );
    };
    row(format!("`{PRESET}`"), core_fit, core);
    for (processor, (fit, works)) in PROCESSORS.iter().zip(rivals) {
        for ((program, _), work) in PROGRAMS.iter().zip(works) {
            let name = format!("{}, {program} C", processor.name);
            // A rival counts only if it does the same work.
            let ratio = work.updates as f64 / core.updates as f64;
            ensure!((ratio - 1.0).abs() < 0.05, "{name} takes {ratio} times the core's actions");
            row(name, fit, work);
        }
    }
    Ok(())
}

/// With the handshakes, and the filling of the pipeline after each action.
fn on_core(experiment: &Experiment) -> Result<Work> {
    let design = preset(PRESET)?;
    let summary = experiment.run_on(&mut Driver::model(&design))?;
    let updates = summary.actions;
    let update_clocks = updates * u64::from(timing::parallel::feedback(&design) + 1);
    let step_clocks = summary.clocks.unwrap_or_default() - update_clocks;
    Ok(Work { steps: summary.steps, step_clocks, updates, update_clocks })
}

fn on_processor(processor: &Processor, experiment: &Experiment) -> Result<(Fit, Vec<Work>)> {
    let system = include_str!("../rivals/soft_cpu/system.v");
    let verilog = packaged_verilog(processor.package, processor.file)? + processor.wrapper + system;
    let mut soc = Soc::from_verilog(&verilog)?;
    let works = PROGRAMS.iter().map(|(_, source)| {
        let mut work = Work::default();
        for seed in experiment.seeds() {
            let firmware = compile(source, processor, experiment, seed)?;
            add_marks(&mut work, &soc.run_timed(&firmware, 1_000_000_000)?);
        }
        Ok(work)
    });
    let works = works.collect::<Result<_>>()?;
    Ok((measure(&verilog)?, works))
}

fn compile(source: &str, processor: &Processor, task: &Experiment, seed: u32) -> Result<Firmware> {
    let folder = tempfile::tempdir()?;
    for (name, text) in [
        ("main.c", source),
        ("task.h", include_str!("../rivals/soft_cpu/task.h")),
        ("fit.ld", include_str!("../rivals/soft_cpu/fit.ld")),
    ] {
        fs::write(folder.path().join(name), text)?;
    }
    let (config, interval) = (Config::preset(PRESET)?, f64::from(task.criterion.get()));
    let macros = [
        ("OSCILLATORS", config.periods.len() as f64),
        ("ALPHA", FULL * config.alpha.get()),
        ("BETA", FULL * config.beta.get()),
        ("INTERVAL", interval),
        ("DECAY", 65_536.0 * (-1.0 / interval).exp()),
        ("TRIALS", task.trials as f64),
        ("SEED", seed.into()),
        ("SLOW_MULTIPLIER", processor.slow_multiplier.into()),
    ];
    let macros = macros.map(|(name, value)| format!("-D{name}={value:.0}u"));
    let arguments = macros.iter().map(String::as_str).chain(["main.c", "fit.ld"]);
    Ok(Firmware::compile(folder.path(), "rv32im", &Vec::from_iter(arguments))?)
}

/// Counts the clocks between the marks of `task.h`. Those of the reward are the task's own.
fn add_marks(work: &mut Work, marks: &[(u64, u32)]) {
    for action in marks.array_windows().step_by(3) {
        let &[(began, from), (acted, step), (rewarded, _), (learned, _)] = action;
        work.steps += u64::from(step - from);
        work.step_clocks += acted - began;
        work.updates += 1;
        work.update_clocks += learned - rewarded;
    }
}
