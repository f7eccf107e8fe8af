//! The paper's claims, in our words, and the test of each.

mod check;
mod cost;
mod detectors;
mod naive;
mod toy;

use check::Check;
pub use check::{Finding, Verdict};
pub(super) use cost::{counted_exponent, timed};

use super::{Engine, Results};

/// With fewer runs, the standard errors are themselves too uncertain to decide anything.
pub(super) const FEWEST_RUNS: usize = 10;

/// Something that the paper says, and what became of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    /// What the paper says.
    pub statement: &'static str,
    /// What would bear it out.
    pub criterion: &'static str,
    /// The result for the equations, if the data are there.
    pub float: Option<Finding>,
    /// The result for the hardware's arithmetic, if the data are there.
    pub model: Option<Finding>,
}

/// A claim before it is judged.
struct Test {
    statement: &'static str,
    criterion: &'static str,
    /// `None` if the engine lacks some of the data.
    checks: fn(&Results, Engine) -> Option<Vec<Check>>,
}

impl Test {
    fn judge(&self, results: &Results) -> Claim {
        let [float, model] = Engine::ALL.map(|engine| {
            let mut finding = Finding::of(&(self.checks)(results, engine)?)?;
            if results.paper.runs < FEWEST_RUNS {
                finding.verdict = Verdict::Undecided;
            }
            Some(finding)
        });
        Claim { statement: self.statement, criterion: self.criterion, float, model }
    }
}

pub(super) fn all(results: &Results) -> Vec<Claim> {
    let tests = [toy::TESTS, detectors::TESTS, naive::TESTS].into_iter().flatten();
    tests.map(|test| test.judge(results)).chain(cost::counted(&results.costs)).collect()
}
