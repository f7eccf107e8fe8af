//! `sbfa paper`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sbfa_lab::paper::{self, Claim, REPORT, TIMINGS};

use crate::{mistake::Mistake, output};

const QUICK_RUNS: usize = 20;

/// A condition's trials are all kept in memory, to resample its runs.
const MAX_RUNS: i64 = 10_000;

#[derive(Debug, Args)]
pub struct Paper {
    /// The folder for report.html, and the SVG and CSV files beside it
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Make a preview, with fewer runs and briefer timings
    #[arg(long)]
    quick: bool,

    /// The independent runs behind each result [default: 100; 20 with --quick]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u16).range(2..=MAX_RUNS))]
    runs: Option<u16>,

    /// Where the random draws start
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    seed: u32,
}

impl Paper {
    pub fn execute(&self) -> Result<()> {
        prepare_folder(&self.out)?;
        let usual_runs = if self.quick { QUICK_RUNS } else { paper::Paper::PUBLISHED_RUNS };
        let runs = self.runs.map_or(usual_runs, usize::from);
        let paper = paper::Paper { runs, seed: self.seed, quick: self.quick };

        let bar = progress_bar(paper.work()?)?;
        let results = paper.reproduce(&|work| bar.inc(work))?;
        drop(bar);

        for file in results.files() {
            let path = self.out.join(file.name);
            fs::write(&path, file.text)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        output::print(|out| write_verdicts(out, &results.claims(), &self.out))
    }
}

/// Makes the folder and tries it before the work, so that a wrong path wastes none.
fn prepare_folder(path: &Path) -> Result<(), Mistake> {
    fs::create_dir_all(path).and_then(|()| tempfile::tempfile_in(path)).map(drop).map_err(|error| {
        let (path, cause) = (path.display(), error.kind());
        Mistake(format!("cannot write in {path}: {cause}; name a folder you can write to"))
    })
}

/// A bar on standard error, if that is a terminal, which goes when it is dropped.
fn progress_bar(work: u64) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{spinner} {wide_bar} {percent:>3}% {elapsed}")?;
    let bar = ProgressBar::new(work).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(200));
    Ok(bar)
}

fn write_verdicts(out: &mut dyn Write, claims: &[Claim], folder: &Path) -> io::Result<()> {
    for claim in claims {
        match &claim.float {
            Some(finding) => writeln!(out, "{:14}  {}", finding.verdict, claim.statement)?,
            None => writeln!(out, "{:14}  {}", "not tested", claim.statement)?,
        }
    }
    writeln!(out, "\nreport   {}", folder.join(REPORT).display())?;
    writeln!(out, "timings  {}.html", folder.join(TIMINGS).display())
}
