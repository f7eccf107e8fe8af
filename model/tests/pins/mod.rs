//! A fixed run for each core, and its checksum. The testbench holds the Verilog to the same ones.

use sbfa_model::{Automaton, Config, Feedback, Rule, Stop};

/// Configurations, each with the [`checksum`] of its run.
pub fn pins() -> [(Config, u32); 4] {
    let preset = |name| Config::preset(name).unwrap();
    [
        (preset("toy"), 1_094_910_513),
        (Config { rule: Rule::UrMa, ..preset("toy") }, 1_998_758_995),
        (preset("naive-113"), 2_563_496_733),
        (preset("tracker"), 2_394_956_527),
    ]
}

/// Polls a source that jitters and changes its rate, and sums up every action, the last weights
/// and the clocks.
pub fn checksum(automaton: &mut dyn Automaton) -> u32 {
    let mut record = Vec::new();
    let (mut now, mut next_event) = (0, 0);
    for event in 0..240_u64 {
        next_event += [24, 61, 9, 300][event as usize / 60] + event * event % 5;
        loop {
            let advance = automaton.advance(50).unwrap();
            record.push(u32::from(advance.steps));
            now += u64::from(advance.steps);
            if advance.stop == Stop::Acted && now >= next_event {
                break;
            } else if advance.stop == Stop::Acted {
                automaton.feedback(Feedback::Miss).unwrap();
            }
        }
        let hits = [Feedback::hit(1.0), Feedback::aged_hit(0.75, now - next_event)];
        automaton.feedback(hits[event as usize / 20 % 2]).unwrap();
    }
    record.extend(automaton.weights().unwrap().iter().map(|&weight| (weight as f32).to_bits()));
    record.push(automaton.clocks().unwrap_or(0) as u32);
    record.iter().fold(0, |sum: u32, word| (sum.rotate_left(5) ^ word).wrapping_mul(0x9e37_79b9))
}
