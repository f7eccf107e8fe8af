//! Builds `naive-11939` for the Alchitry Cu, and fails unless it closes timing and its simulated
//! bitstream equals the model: `cargo run --release -p sbfa --example naive_bitstream`.

use sbfa_boards::{BuildOptions, host::Link};
use sbfa_lab::{Session, Task};
use sbfa_model::registers::Register;
use sbfa_model::{Automaton, Command, Config, Device, Driver, SieveWeight};
use sbfa_synth::cached_build;
use sbfa_testbench::SimulatedBoard;

fn main() {
    let design = Config::preset("naive-11939").unwrap().design().unwrap();
    let (_, fit) = cached_build(&design, &BuildOptions::default()).unwrap();
    println!("{} logic cells, {} RAMs, {:.1} MHz", fit.logic_cells, fit.rams, fit.fmax_mhz);
    assert!(fit.fmax_mhz >= 100.0);

    let board = SimulatedBoard::from_bitstream(&design, &BuildOptions::default()).unwrap();
    let mut board = Driver::new(Link::open_for(board, &design).unwrap(), &design);
    let mut model = Driver::model(&design);
    board.begin(design.seed()).unwrap();
    let mut sessions = [(); 2].map(|()| Session::new(Task::Decaying, 11_939.try_into().unwrap()));
    for _ in 0..3 {
        assert_eq!(sessions[0].trial(&mut board).unwrap(), sessions[1].trial(&mut model).unwrap());
    }

    // Reading all of the weights over the simulated line would take far longer than the rest.
    let weights = model.read(Register::Weight, design.oscillators()).unwrap();
    let initial = SieveWeight::initial(design.oscillators()).0;
    let addressed = (Register::Weight.address()..).zip(weights);
    let moved = Vec::from_iter(addressed.filter(|&(_, weight)| weight != initial));
    assert!(moved.len() >= 20);
    for (address, weight) in moved.iter().copied().rev().step_by(moved.len() / 20) {
        assert_eq!(board.device().demand(Command::read(address)).unwrap().data, weight);
    }
    println!("3 trials, and a sample of the weights that they moved, equal the model's");
}
