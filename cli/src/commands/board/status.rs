//! `sbfa board status`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use sbfa_boards::host::{Counters, LinkError};
use sbfa_model::registers::Register;
use sbfa_model::{Automaton, CoreKind, Fraction, Rule, Shape, Thrift};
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
    #[serde(flatten)]
    settings: Settings,
    standalone: bool,
    autopilot: bool,
    steps: u32,
    actions: u32,
    hits: u32,
    rejected: u16,
    periods: Vec<u16>,
    weights: Vec<f64>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Settings {
    Paper { rule: &'static str, alpha: f64, beta: f64 },
    Track { rule: &'static str, price: f64, min_sleep: u16, max_sleep: u16 },
}

impl Settings {
    fn read(board: &mut Connection) -> Result<Self> {
        let words = board.driver.read(board.design.settings().0, 3)?;
        if board.design.kind() == CoreKind::Tracker {
            let price = Thrift::from_words([words[0], 1, 1])?.price().get();
            let rule = Rule::Track.name();
            return Ok(Self::Track { rule, price, min_sleep: words[1], max_sleep: words[2] });
        }
        let rule = Rule::PAPER.get(usize::from(words[0])).ok_or(LinkError::Foreign)?.name();
        let [alpha, beta] = [1, 2].map(|index| Fraction::from_bits(words[index]).to_num());
        Ok(Self::Paper { rule, alpha, beta })
    }
}

impl Report {
    /// It only reads, so a board that runs by itself carries on.
    fn read(board: &mut Connection) -> Result<Self> {
        let Counters { steps, actions, hits, rejected } = board.driver.device().counters()?;
        Ok(Self {
            core: board.design.kind().name(),
            period_bits: board.design.period_bits(),
            settings: Settings::read(board)?,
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
        let Self { settings, steps, actions, hits, rejected, .. } = self;
        let control = match (self.standalone, self.autopilot) {
            (false, _) => "a host",
            (true, true) => "itself",
            (true, false) => "a host, until `sbfa board release`",
        };
        writeln!(out, "board     {shape}")?;
        match settings {
            Settings::Paper { rule, alpha, beta } => {
                writeln!(out, "rule      {rule}, alpha {alpha}, beta {beta}")?
            }
            Settings::Track { rule, price, min_sleep, max_sleep } => writeln!(
                out,
                "rule      {rule}, price {price:.6}, sleep {min_sleep} to {max_sleep}"
            )?,
        }
        writeln!(out, "run by    {control}")?;
        writeln!(out, "counted   {steps} steps, {actions} actions, {hits} hits")?;
        writeln!(out, "rejected  {rejected} damaged frames")?;
        writeln!(out, "\nWeights by period, heaviest first")?;
        let rows = self.periods.iter().zip(&self.weights);
        weights::write_chart(out, rows.map(|(&period, &w)| (period, w, format!("{w:.4}"))))
    }
}
