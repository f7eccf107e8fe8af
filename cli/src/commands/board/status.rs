//! `sbfa board status`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use sbfa_boards::host::{Counters, LinkError};
use sbfa_model::registers::Register;
use sbfa_model::{Automaton, Fraction, Rule, Shape};
use serde::Serialize;

use super::Connection;
use crate::{output, port_args::PortArgs, weights};

#[derive(Debug, Args)]
pub struct Status {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    line: PortArgs,
}

impl Status {
    pub fn execute(&self) -> Result<()> {
        let mut board = Connection::open(&self.line)?;
        let report = Report::read(&mut board)?;
        if self.json {
            output::print_json(&report)
        } else {
            output::print(|out| report.write(out, board.design.shape()))
        }
    }
}

#[derive(Serialize)]
struct Report {
    core: &'static str,
    period_bits: u8,
    rule: &'static str,
    alpha: f64,
    beta: f64,
    standalone: bool,
    autopilot: bool,
    steps: u32,
    actions: u32,
    hits: u32,
    rejected: u16,
    periods: Vec<u16>,
    weights: Vec<f64>,
}

impl Report {
    /// It only reads, so a board that runs by itself carries on.
    fn read(board: &mut Connection) -> Result<Self> {
        let Counters { steps, actions, hits, rejected } = board.driver.device().counters()?;
        let rule = Rule::ALL.get(usize::from(board.read(Register::Rule)?));
        Ok(Self {
            core: board.design.kind().name(),
            period_bits: board.design.period_bits(),
            rule: rule.ok_or(LinkError::Foreign)?.name(),
            alpha: Fraction::from_bits(board.read(Register::Alpha)?).to_num(),
            beta: Fraction::from_bits(board.read(Register::Beta)?).to_num(),
            standalone: board.read(Register::Standalone)? == 1,
            autopilot: board.driver.device().autopilot()?,
            steps,
            actions,
            hits,
            rejected,
            periods: board.driver.periods()?,
            weights: board.driver.weights()?,
        })
    }

    fn write(&self, out: &mut dyn Write, shape: Shape) -> io::Result<()> {
        let Self { rule, alpha, beta, steps, actions, hits, rejected, .. } = self;
        let control = match (self.standalone, self.autopilot) {
            (false, _) => "a host",
            (true, true) => "itself",
            (true, false) => "a host, until `sbfa board release`",
        };
        writeln!(out, "board     {shape}")?;
        writeln!(out, "rule      {rule}, alpha {alpha}, beta {beta}")?;
        writeln!(out, "run by    {control}")?;
        writeln!(out, "counted   {steps} steps, {actions} actions, {hits} hits")?;
        writeln!(out, "rejected  {rejected} damaged frames")?;
        writeln!(out, "\nWeights by period, heaviest first")?;
        let rows = self.periods.iter().zip(&self.weights);
        weights::write_chart(out, rows.map(|(&period, &w)| (period, w, format!("{w:.4}"))))
    }
}
