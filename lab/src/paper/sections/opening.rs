//! What the report is, and how to read it.

use maud::html;

use super::{Document, TIMINGS};
use crate::paper::{Paper, Results, Verdict};
use crate::report::{Cell, Table};

const METRICS: [[&str; 2]; 9] = [
    ["Delay", "The steps from a reward's appearance to the hit. A trial with no hit has none."],
    [
        "Smoothed delay",
        "The mean of all runs' delays in a window centred on the trial: 21 trials of 200, or 41 of \
         400. Only whole windows count.",
    ],
    ["Peak delay", "The lowest smoothed delay. The paper's tables call it Delay."],
    [
        "Latency",
        "The first trial whose smoothed delay is within a tolerance of the peak, and the mean \
         steps up to its end. The tolerance is a tenth of the curve's range, or its sampling error \
         if that is more.",
    ],
    ["Stability", "The standard deviation of single delays from the latency on: the paper's STD."],
    [
        "Convergence",
        "Relapsed, if the last smoothed delay is over two tolerances above the peak; else still \
         falling, if the latency is in the last quarter of the trials; else converged.",
    ],
    ["Late reward", "The mean reward over that last quarter. A trial with no hit counts as 0."],
    ["Drift", "The share of a run's weight that changes hands over that last quarter."],
    [
        "Energy",
        "The paper defines it in two ways. Latency energy is a run's actions × the latency in \
         steps. Delay energy is those actions × peak delay / T.",
    ],
];

pub(super) fn write(report: &mut Document, results: &Results) {
    let Paper { runs, seed, quick } = results.paper;
    let claims = results.claims();
    let findings = || claims.iter().filter_map(|claim| claim.float.as_ref());
    let count = |verdict| findings().filter(|finding| finding.verdict == verdict).count();
    let page = &mut report.page;
    page.paragraph(html! {
        "This repeats the experiments of "
        cite {
            "Investigation of Novel SBF-Automata Architecture for Periodicity Finding Solutions "
            "at Edge Systems"
        }
        " (IEEE NER 2025, extended version), from its text alone. Its automaton learns to act "
        "T steps after a cue, by moving weight among oscillators. Of the " (claims.len())
        " claims tested, " b {
            (count(Verdict::Reproduced)) " are reproduced, "
            (count(Verdict::NotReproduced)) " are not, and "
            (count(Verdict::Undecided)) " are undecided"
        } ". The last table lists them."
    });
    page.paragraph(html! {
        "It was made by sbfa " (env!("CARGO_PKG_VERSION")) " with "
        code { "sbfa paper --out DIR --runs " (runs) " --seed " (seed) @if quick { " --quick" } }
        ", which gives the same files on any number of threads. Only the wall-clock timings, in "
        code { (TIMINGS) ".*" } ", vary."
        @if runs < Paper::PUBLISHED_RUNS {
            " " b { "This is a preview: the paper averages " (Paper::PUBLISHED_RUNS) " runs." }
        }
    });

    page.heading("Method");
    page.paragraph(html! {
        "Each result is a mean of " (runs) " independent runs from equal weights, ± one standard "
        "error. " i { "Sampling error" } " is four standard errors. Two engines are run: "
        b { "float" } " is the paper's equations in 64-bit floating point, and " b { "model" }
        " is the arithmetic of sbfa's hardware, bit for bit."
    });
    page.paragraph(html! {
        "A trial ends when an action collects the reward. In the " i { "windowed" } " task the "
        "reward lasts from T to 1.1 T, after which the trial is lost. With " i { "no window" }
        " it waits; " i { "decaying" } ", it loses value as it waits; and " i { "non-resetting" }
        ", it decays and appears every T steps whenever the last was collected. A rule shares out "
        "weight equally (UR) or in proportion to weight (PCR), and either ignores the reward's "
        "size (MA) or uses it (MS)."
    });
    page.paragraph(
        "We had the paper's text but not its plots, tables or code, so the comparison is with \
         its words. They give no learning rates, law of decay, lengths of runs or densities. Here \
         a decaying reward is worth exp(−delay / T). That law and the toy regime's rates were \
         fitted to the two rewards that the paper quotes, and the rest are choices. A claim that \
         fails under this reading may hold under the authors' own.",
    );
    let mut table = Table::new(["Metric", "Definition"]);
    for [name, definition] in METRICS {
        table.push([Cell::name(name), definition.into()]);
    }
    let caption = "The paper's figures and tables keep their numbers here; ours have letters.";
    page.table("Table A.", html! { "The metrics. " (caption) }, &table);
}
