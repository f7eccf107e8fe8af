//! A replay's result for people.

use std::io::{self, Write};

use anyhow::Result;
use sbfa_lab::{Answer, Findings};

pub fn write(
    out: &mut dyn Write,
    findings: &Findings,
    build_command: &Result<String>,
    answer: Answer,
) -> io::Result<()> {
    for (label, text) in findings.facts() {
        writeln!(out, "{label:<13}{text}")?;
    }
    writeln!(out, "\n{:<17}{}", "", columns(Findings::COLUMNS.map(String::from)))?;
    for (name, figures) in findings.comparison() {
        writeln!(out, "{name:<17}{}", figures.map_or(format!("  {}", Findings::STOPPED), columns))?;
    }
    writeln!(out, "\nA gain above 1 beats a blind timer that polls as often.")?;
    match (build_command, answer) {
        (Ok(command), Answer::HitOrMiss) => writeln!(out, "To build this core:\n  {command}"),
        (Ok(command), Answer::Age) => {
            writeln!(
                out,
                "To build this core (its pins take hit or miss, but no age):\n  {command}"
            )
        }
        (Err(reason), _) => writeln!(out, "No board can run this alone: {reason}."),
    }
}

fn columns([polls, mean, p95, gain]: [String; 4]) -> String {
    format!("  {polls:>15}  {mean:>10}  {p95:>15}  {gain:>6}")
}
