//! Grades the lock-step test of `toy` on 200 random faults in its netlist.
//!
//! `cargo run -p sbfa-testbench --example mutants -- FOLDER [SEED]`

mod netlist;

use std::cell::RefCell;
use std::path::Path;

use netlist::Netlist;
use proptest::prelude::*;
use sbfa_model::{Config, Design};
use sbfa_testbench::lockstep::{compare, search};
use sbfa_testbench::stimulus::{Move, PARALLEL_SCRIPTS, long_scripts};
use sbfa_testbench::{Mutant, corners};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const MUTANTS: u16 = 200;
const TARGET_PERCENT: u32 = 95;

/// The scripts of the lock-step test. The netlist must pass them with no fault picked.
fn scripts(design: &Design, sound: &Mutant, folder: &Path) -> Result<Vec<Vec<Move>>> {
    let played = RefCell::new(Vec::new());
    let recorded = long_scripts().prop_map(|script| {
        played.borrow_mut().push(script.clone());
        script
    });
    let (cases, trace) = ((Just(design.clone()), recorded), folder.join("no-fault.vcd"));
    let random = search(PARALLEL_SCRIPTS, cases, |_| sound.another(0), &trace)?;
    let fixed = compare(design, &corners(design), &mut sound.another(0))?;
    println!("With no fault, {} clocks match.", random + fixed);
    let mut scripts = played.into_inner();
    // The corners are long, and the first few scripts catch most faults.
    scripts.insert(10, corners(design));
    Ok(scripts)
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let folder = arguments.next().ok_or("name a folder to work in, and optionally a seed")?;
    let (folder, seed) = (Path::new(&folder), arguments.next().map_or(Ok(1), |it| it.parse())?);

    let design = Config::preset("toy")?.design()?;
    let netlist = Netlist::new(&design, folder)?;
    let mutations = netlist.mutations(MUTANTS, seed)?;
    let sound = Mutant::new(&netlist.with_all(&mutations)?)?;
    let scripts = scripts(&design, &sound, folder)?;

    let (mut caught, mut equivalent, mut survived) = (0, 0, 0);
    for (mutation, number) in mutations.iter().zip(1..) {
        let fails = |script: &Vec<_>| compare(&design, script, &mut sound.another(number)).is_err();
        if scripts.iter().any(fails) {
            caught += 1;
        } else if netlist.is_shown_equivalent(mutation)? {
            equivalent += 1;
            println!("{number:3} is equivalent: {mutation}");
        } else {
            survived += 1;
            println!("{number:3} survives: {mutation}");
        }
    }
    println!("{caught} caught, {equivalent} shown equivalent, {survived} survive.");
    if 100 * caught < TARGET_PERCENT * (caught + survived) {
        return Err(format!("fewer than {TARGET_PERCENT}% were caught").into());
    }
    Ok(())
}
