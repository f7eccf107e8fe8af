//! The GTKWave save file that goes with a trace.

use std::path::{Path, PathBuf};

use sbfa_synth::TOP;

use super::{Traced, Variable};

// GTKWave's flags for the rows that follow them.
const BINARY: u32 = 0x28;
const DECIMAL: u32 = 0x24;
const ANALOG: u32 = 0x8_8024;
const TALLER: u32 = 0x2_0000;
const GROUP_BEGIN: u32 = 0x80_0200;
const GROUP_END: u32 = 0x100_0200;

/// The width at which the whole trace just fits the window.
const TRACE_PIXELS: f64 = 1170.0;

pub(super) fn path(trace: &Path) -> PathBuf {
    trace.with_extension("gtkw")
}

pub(super) fn text<S>(trace: &Traced<S>) -> String {
    // At zoom −z a pixel is 2^z / 200 time units.
    let zoom = (trace.nanoseconds as f64 * 200.0 / TRACE_PIXELS).max(1.0).log2();
    let mut lines = vec![
        // From these two GTKWave finds the trace, from any directory and after the pair has moved.
        format!("[dumpfile] {}", quoted(&trace.path)),
        format!("[savefile] {}", quoted(&path(&trace.path))),
        "[timestart] 0\n[size] 1500 1000\n[sst_expanded] 0\n[signals_width] 220".into(),
        format!("*-{zoom:.3} -1"),
    ];
    for group in trace.variables.chunk_by(|a, b| a.group == b.group) {
        let title = group[0].group;
        lines.push(format!("@{GROUP_BEGIN:x}\n-{title}"));
        lines.extend(group.iter().map(row));
        lines.push(format!("@{GROUP_END:x}\n-{title}"));
    }
    lines.join("\n") + "\n"
}

fn quoted(path: &Path) -> String {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    format!("\"{}\"", absolute.to_string_lossy().replace(char::is_control, "?"))
}

fn row(variable: &Variable) -> String {
    let name = format!("{TOP}.{}.{}", variable.group, variable.name);
    match variable {
        Variable { is_weight: true, .. } => format!("@{ANALOG:x}\n{name}\n@{TALLER:x}\n-"),
        Variable { width: 1, .. } => format!("@{BINARY:x}\n{name}"),
        Variable { width, .. } => format!("@{DECIMAL:x}\n{name}[{}:0]", width - 1),
    }
}
