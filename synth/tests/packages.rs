//! `sbfa doctor` must recommend what `make` installs.

use sbfa_synth::Tool;

#[test]
fn every_tool_is_in_the_package_list() {
    let rows = include_str!("../../scripts/packages.txt").lines();
    let rows: Vec<Vec<_>> = rows.map(|row| row.split_whitespace().collect()).collect();
    for tool in Tool::ALL {
        let row = rows.iter().find(|row| row.first() == Some(&tool.program()));
        assert_eq!(row.map(|row| &row[2..]), Some(tool.packages()), "{}", tool.program());
    }
}
