//! The parts of the shell.

use sbfa_hdl::shell::{Decoder, Timeline};
use sbfa_model::HORIZON;
use sbfa_model::registers::{Row, Table};

use crate::{before, design, low};

fn around(edge: u16) -> [u16; 3] {
    [edge.wrapping_sub(1), edge, edge.wrapping_add(1)]
}

/// The `(address, data, enable)` at and beside each edge of a row.
fn probes(row: &Row) -> Vec<(u16, u16, bool)> {
    let first = row.register.address();
    let accepts = row.accepts.clone().unwrap_or(0..=u16::MAX);
    let values = [around(*accepts.start()), around(*accepts.end())].concat();
    let edges = [around(first), around(first + row.count - 1)].concat();
    // An address one bit away shows a line that is not decoded.
    let aliases = (0..16).map(|bit| first ^ 1 << bit);
    let addresses = edges.into_iter().chain(aliases);
    let enabled = addresses.flat_map(|address| values.iter().map(move |&v| (address, v, true)));
    enabled.chain([(first, 1, false)]).collect()
}

#[test]
fn the_decoder_agrees_with_the_table_at_every_edge() {
    for periods in ["1", "3,6,12,24,36,48", "0..63", "1,2,65535"] {
        let table = Table::new(&design(periods));
        let probes: Vec<_> = table.rows().iter().flat_map(probes).collect();
        let mut decoder = Decoder::new(&table);
        for now in 0..=probes.len() {
            let (address, data, enable) = probes[now % probes.len()];
            decoder.address.next = low(address);
            decoder.data.next = low(data);
            decoder.enable.next = enable;
            let seen = clock!(decoder, |d| {
                let flags = [d.readable.val(), d.writable.val(), d.out_of_range.val()];
                (d.selected.val().to_u32(), flags)
            });
            let Some(&(address, data, enable)) = before(&probes, now, 1) else { continue };
            let expected = table.find(address).map_or((0, [false; 3]), |(row, _)| {
                let refused = row.accepts.as_ref().is_some_and(|range| !range.contains(&data));
                let flags = [row.readable, row.accepts.is_some(), refused];
                (u32::from(enable) << row.register as u32, flags)
            });
            assert_eq!(seen, expected, "{data} at {address:#06x} with periods {periods}");
        }
    }
}

#[test]
fn the_timeline_counts_to_the_horizon_and_restarts() {
    let mut timeline = Timeline::new();
    let mut check = |step: u16, stepped: bool, restart: bool| {
        timeline.stepped.next = stepped;
        timeline.restart.next = restart;
        let seen = clock!(timeline, |t| {
            (t.step.val().to_u16(), t.nearing_horizon.val(), t.at_horizon.val())
        });
        assert_eq!(seen, (step, step == HORIZON - 1, step == HORIZON));
    };
    // A restart must clear either flag, and win over a step.
    for last in [HORIZON, HORIZON - 1, 0] {
        for step in 0..=last {
            if last - step < 4 {
                check(step, false, false);
            }
            check(step, true, step == last);
        }
    }
}
