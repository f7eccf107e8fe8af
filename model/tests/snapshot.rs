//! Saving and restoring on the model, and the files that must be refused.

use std::assert_matches;

use crc::{CRC_32_ISO_HDLC, Crc};
use sbfa_model::registers::Register;
use sbfa_model::{
    Advance, Automaton, Config, CoreKind, Design, Driver, Feedback, Model, PRESETS, Rule, Snapshot,
    SnapshotError, Stop, TOTAL_RANGE,
};

/// From `sbfa run --preset toy --rule pcr-ma --seed 7 --trials 50 --save`.
const VERSION_1: &[u8] = include_bytes!("data/version-1.sbfa");

/// A file's shape and blocks, as `docs/board.md` lays them out.
type Contents = ([u16; 6], Vec<(u16, Vec<u16>)>);

fn design(preset: &str) -> Design {
    Config::preset(preset).unwrap().design().unwrap()
}

/// One advance, and its feedback if it acts. Both vary with the `turn`.
fn play(automaton: &mut Driver<Model>, turn: u16) -> Advance {
    play_up_to(automaton, turn, 1 + turn % 13)
}

fn play_up_to(automaton: &mut Driver<Model>, turn: u16, limit: u16) -> Advance {
    let advance = automaton.advance(limit).unwrap();
    if advance.stop == Stop::Acted {
        let hit = Feedback::hit(f64::from(turn % 11) / 10.0);
        automaton.feedback(if turn.is_multiple_of(3) { hit } else { Feedback::Miss }).unwrap();
    }
    advance
}

/// The sample file with a change, and a checksum that is right for it.
fn forged(version: u16, change: impl FnOnce(&mut Contents)) -> Result<Snapshot, SnapshotError> {
    let mut contents = postcard::from_bytes(&VERSION_1[10..]).unwrap();
    change(&mut contents);
    let mut bytes = [&VERSION_1[..8], &version.to_le_bytes()].concat();
    postcard::to_extend(&contents, &mut bytes).unwrap();
    bytes.extend(Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&bytes).to_le_bytes());
    Snapshot::from_bytes(&bytes)
}

fn values(contents: &mut Contents, register: Register) -> &mut Vec<u16> {
    &mut contents.1.iter_mut().find(|(address, _)| *address == register.address()).unwrap().1
}

#[test]
fn a_fresh_core_after_every_stop_equals_an_unbroken_run() {
    let presets = PRESETS.into_iter().filter(|name| design(name).kind() == CoreKind::Parallel);
    for (preset, rule) in presets.flat_map(|preset| Rule::PAPER.map(|rule| (preset, rule))) {
        let design = Config { rule, seed: 5, ..Config::preset(preset).unwrap() }.design().unwrap();
        // With other periods and settings, so that all of them must come from the file.
        let blank = design.shape().example().unwrap();
        let (mut unbroken, mut moved) = (Driver::model(&design), Driver::model(&design));
        let mut stops = Vec::new();
        for turn in 0..1000 {
            let advance = play(&mut unbroken, turn);
            assert_eq!(play(&mut moved, turn), advance, "{preset}, {rule}, turn {turn}");
            let file = moved.save().unwrap().to_bytes();
            moved = Driver::model(&blank);
            moved.restore(&Snapshot::from_bytes(&file).unwrap()).unwrap();
            assert_eq!(moved.device().weights(), unbroken.device().weights());
            stops.push(advance.stop);
        }
        assert_eq!(moved.save().unwrap(), unbroken.save().unwrap());
        assert!(stops.contains(&Stop::Acted) && stops.contains(&Stop::Limit));
    }
}

#[test]
fn a_fresh_sieve_after_every_stop_equals_an_unbroken_run() {
    let strided = Config { weight_bits: Some(8), ..Config::new("6..60:3".parse().unwrap()) };
    let presets = ["naive-113", "naive-11939"].map(|name| Config::preset(name).unwrap());
    for (config, rule) in
        presets.iter().chain([&strided]).zip([Rule::PcrMa, Rule::PcrMs, Rule::PcrMa])
    {
        // Rates so high that some saves fall between an update and the sweep that it calls for.
        let [alpha, beta] = ["3/4", "1/2"].map(|rate| rate.parse().unwrap());
        let design = Config { rule, alpha, beta, seed: 5, ..config.clone() }.design().unwrap();
        let blank = Driver::model(&design.shape().example().unwrap());
        let (mut unbroken, mut moved) = (Driver::model(&design), Driver::model(&design));
        let (mut stops, mut unsettled) = (Vec::new(), 0);
        for turn in 0..300 {
            let limit = 1 << (turn % 13);
            let advance = play_up_to(&mut unbroken, turn, limit);
            assert_eq!(play_up_to(&mut moved, turn, limit), advance, "{design}, turn {turn}");
            let snapshot = Snapshot::from_bytes(&moved.save().unwrap().to_bytes()).unwrap();
            assert!(snapshot == unbroken.save().unwrap(), "{design}, turn {turn}");
            moved = blank.clone();
            moved.restore(&snapshot).unwrap();
            let weights = snapshot.values(Register::Weight).iter();
            let total: f64 = weights.map(|&bits| design.weight_value(bits)).sum();
            unsettled += u32::from(!TOTAL_RANGE.contains(&(total as u32)));
            stops.push(advance.stop);
        }
        assert!(stops.contains(&Stop::Acted) && stops.contains(&Stop::Limit), "{design}");
        assert!(unsettled > 0, "{design}");
    }
}

#[test]
fn a_sieve_refuses_a_state_with_other_periods_or_weights() {
    let sieve = |periods: &str, bits| {
        let config = Config { weight_bits: Some(bits), ..Config::new(periods.parse().unwrap()) };
        Driver::model(&config.design().unwrap())
    };
    let snapshot = sieve("0..99", 16).save().unwrap();
    for mut other in [sieve("1..100", 16), sieve("0..198:2", 16), sieve("0..99", 8)] {
        assert_matches!(other.restore(&snapshot), Err(SnapshotError::OtherCore { .. }));
    }
}

#[test]
fn owed_feedback_stops_a_save_but_not_a_restore() {
    let mut automaton = Driver::model(&design("toy"));
    let before = automaton.save().unwrap();
    assert_eq!(automaton.advance(u16::MAX).unwrap().stop, Stop::Acted);
    assert_matches!(automaton.save(), Err(SnapshotError::FeedbackOwed));
    assert!(automaton.device().feedback_owed());
    automaton.restore(&before).unwrap();
    assert_eq!(automaton.save().unwrap(), before);
}

#[test]
fn a_file_of_version_1_opens_whole() {
    let snapshot = Snapshot::from_bytes(VERSION_1).unwrap();
    let toy = Config::preset("toy").unwrap();
    let config = snapshot.config().unwrap();
    assert_eq!((config.rule, config.alpha, config.beta), (Rule::PcrMa, toy.alpha, toy.beta));
    assert_eq!(Some(config.seed), snapshot.seed());
    assert_eq!((config.periods, snapshot.shape()), (toy.periods, design("toy").shape()));

    let mut automaton = Driver::model(&design("toy"));
    automaton.restore(&snapshot).unwrap();
    let weights = automaton.weights().unwrap();
    assert!(weights[3] > 2.0 * weights[0], "period 24 was learned: {weights:?}");
    assert_eq!(automaton.save().unwrap().to_bytes(), VERSION_1);
}

#[test]
fn every_truncation_and_every_flipped_bit_is_refused() {
    let truncated = (0..VERSION_1.len()).map(|length| VERSION_1[..length].to_vec());
    let flipped = (0..VERSION_1.len() * 8).map(|bit| {
        let mut bytes = VERSION_1.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        bytes
    });
    for bytes in truncated.chain(flipped).chain([[VERSION_1, &[0]].concat()]) {
        let error = Snapshot::from_bytes(&bytes).unwrap_err();
        match bytes.starts_with(b"SBFASAVE") {
            true => assert_matches!(error, SnapshotError::Damaged),
            false => assert_matches!(error, SnapshotError::Foreign),
        }
    }
}

#[test]
fn wrong_contents_are_refused_despite_a_right_checksum() {
    assert!(forged(1, |_| {}).is_ok());
    assert_matches!(forged(2, |_| {}), Err(SnapshotError::Version(2)));
    let changes: [(fn(&mut Contents), _); 13] = [
        (|contents| contents.0[0] = 200, "registers"),
        (|contents| contents.0[1] = 0, "registers"),
        (|contents| contents.0[2] = 99, "registers"),
        (|contents| contents.0[3] = 8, "registers"),
        (|contents| contents.0[4] = 3, "registers"),
        (|contents| contents.0[5] = 3, "registers"),
        (|contents| drop(contents.1.pop()), "registers"),
        (|contents| contents.1.reverse(), "registers"),
        (|contents| values(contents, Register::Weight).push(1), "registers"),
        (|contents| values(contents, Register::Rule)[0] = 4, "rule 4"),
        (|contents| values(contents, Register::Period)[5] = 64, "period 64"),
        (|contents| values(contents, Register::Weight)[5] = 0, "weight 0"),
        (|contents| values(contents, Register::Weight).fill(0x4000), "sum to 3.000"),
    ];
    for (change, cause) in changes {
        let message = forged(1, change).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_core_that_cannot_hold_a_state_keeps_its_own() {
    let snapshot = Snapshot::from_bytes(VERSION_1).unwrap();
    for (periods, cause) in [("1..7", "does not fit a parallel core of 7"), ("1..6", "period 12")] {
        let mut automaton = Driver::model(&Config::new(periods.parse().unwrap()).design().unwrap());
        (0..50).for_each(|turn| _ = play(&mut automaton, turn));
        let before = automaton.save().unwrap();
        let message = automaton.restore(&snapshot).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(automaton.save().unwrap(), before);
    }
}

#[test]
fn every_presets_file_is_within_the_limit_on_size() {
    for preset in PRESETS {
        let file = Driver::model(&design(preset)).save().unwrap().to_bytes();
        assert!((file.len() as u64) < Snapshot::MAX_BYTES, "{preset}");
    }
}
