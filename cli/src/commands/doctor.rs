//! `sbfa doctor`.

use std::collections::BTreeSet;
use std::io::{self, Write};

use anyhow::Result;
use sbfa_synth::Tool;

use crate::output;

/// A missing tool is a finding and not a failure, as each is needed by only some commands.
pub fn execute() -> Result<()> {
    output::print(write_report)
}

fn write_report(out: &mut dyn Write) -> io::Result<()> {
    let mut packages = BTreeSet::new();
    for tool in Tool::ALL {
        let (state, detail) = match tool.version() {
            Ok(version) => ("found", version),
            Err(_) => {
                packages.extend(tool.packages());
                ("missing", format!("needed for {}", tool.purpose()))
            }
        };
        writeln!(out, "{state:<8} {:<14} {detail}", tool.program())?;
    }
    if packages.is_empty() {
        return writeln!(out, "\nEvery tool is installed.");
    }
    writeln!(out, "\nThe float, model and rtl engines and sbfa export need none of these.")?;
    writeln!(out, "To get the missing ones on Debian or Ubuntu:")?;
    writeln!(out, "  sudo apt-get install {}", Vec::<&str>::from_iter(packages).join(" "))
}
