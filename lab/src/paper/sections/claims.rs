//! The table of the paper's claims.

use maud::html;

use super::Document;
use crate::paper::{Claim, Finding, Results, claims::FEWEST_RUNS};
use crate::report::{Cell, Table, Tone};

pub(super) fn write(report: &mut Document, results: &Results) {
    report.page.heading("The paper's claims");
    report.page.paragraph(html! {
        "Each claim is one or more checks on the numbers above. A comparison holds if it is right "
        "by more than sampling error, and a range holds if the value is in it. Either fails if it "
        "is wrong by more than sampling error. A claim is " b { "reproduced" } " if all its checks "
        "hold, " b { "not reproduced" } " if one fails, and otherwise " b { "undecided" }
        ", which more runs may settle. Fewer than " (FEWEST_RUNS) " runs decide nothing."
    });
    let mut shown = Table::new(["Claim", "Criterion", "Measured on float", "float", "model"]);
    let mut data =
        Table::new(["claim", "criterion", "float_measured", "float", "model_measured", "model"]);
    for claim in results.claims() {
        shown.push(float_row(&claim).into_iter().chain([verdict(&claim.model)]));
        let model = [evidence(&claim.model), verdict(&claim.model)];
        data.push(float_row(&claim).into_iter().chain(model));
        shown.end_group();
    }
    let caption = "The claims, in our words. The model is not tested on the cost of software.";
    report.table("claims", "Table C.", caption, &shown, &data);
}

/// A table of claims that concern no hardware.
pub(super) fn float_table(claims: &[Claim]) -> Table {
    let mut table = Table::new(["Claim", "Criterion", "Measured", "Verdict"]);
    for claim in claims {
        table.push(float_row(claim));
        table.end_group();
    }
    table
}

fn float_row(claim: &Claim) -> [Cell; 4] {
    [claim.statement.into(), claim.criterion.into(), evidence(&claim.float), verdict(&claim.float)]
}

fn evidence(finding: &Option<Finding>) -> Cell {
    finding.as_ref().map_or("", |finding| &finding.evidence).into()
}

fn verdict(finding: &Option<Finding>) -> Cell {
    finding.as_ref().map_or_else(|| Cell::toned("not tested", Tone::Muted), |it| it.verdict.cell())
}
