//! Proves a file of properties: yosys makes and-inverter graphs of it, and ABC solves them.

use std::fs;
use std::path::{Path, PathBuf};

use sbfa_synth::Tool;

/// ABC's limit on each search, in seconds of CPU time.
const SECONDS: u32 = 90;

/// The clocks that a core takes to flush itself, and a few more.
const FLUSH: u32 = 20;

/// The most clocks in an induction's step.
const INDUCTION: u32 = 4;

/// How a proof goes. Each holds for all time.
#[derive(Clone, Copy)]
pub enum Method {
    /// The assertions imply themselves over a few clocks.
    Induction,
    /// ABC finds an inductive invariant, by property-directed reachability.
    Invariant,
    /// Likewise from the end of the flush, with the clocks before it checked one by one.
    InvariantAfterFlush,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Proved,
    Refuted,
}

pub struct Proof {
    /// That of its folder.
    pub name: &'static str,
    /// Verilog with the top module `sbfa`.
    pub design: String,
    /// A file beside this one, with the top module `properties`.
    pub properties: &'static str,
    /// Macros for it.
    pub defines: Vec<(&'static str, u32)>,
    /// Modules whose outputs may be anything on any clock, which can only make a proof harder.
    pub free_modules: &'static [&'static str],
    /// Likewise for signals.
    pub free_signals: Vec<String>,
    pub method: Method,
}

impl Proof {
    pub fn new(name: &'static str, design: String, properties: &'static str) -> Self {
        let (defines, free_signals) = (Vec::new(), Vec::new());
        let method = Method::Induction;
        Self { name, design, properties, defines, free_modules: &[], free_signals, method }
    }

    /// Panics unless every assertion holds and every cover is reached.
    pub fn check(&self) {
        assert_eq!(self.verdict(), Verdict::Proved, "see {}", self.folder().display());
        let log = self.abc("covers.aig", &format!("bmc3 -a -T {SECONDS}"));
        let covers = fs::read_to_string(self.folder().join("covers.txt")).unwrap().lines().count();
        let reached = format!("All {covers} outputs are found to be SAT");
        assert!(covers > 0 && log.contains(&reached), "a cover is out of reach:\n{log}");
    }

    /// Panics if ABC cannot decide.
    pub fn verdict(&self) -> Verdict {
        self.write_graphs();
        // Induction has only its step, and `tempor` drops the flush, so this is the base of both.
        let clocks = if let Method::InvariantAfterFlush = self.method { FLUSH } else { INDUCTION };
        let base = self.abc("asserts.aig", &format!("bmc3 -F {clocks} -T {SECONDS}"));
        if base.contains("was asserted in frame") {
            return Verdict::Refuted;
        }
        assert!(base.contains(&format!("No output asserted in {clocks} frames")), "{base}");

        let (script, success) = match self.method {
            Method::Induction => {
                (format!("orpos; ind -F {INDUCTION} -C 1000000"), "Networks are equivalent")
            }
            Method::Invariant => (format!("pdr -T {SECONDS}"), "Property proved"),
            Method::InvariantAfterFlush => (
                format!("tempor -F {FLUSH}; scleanup; dc2; scorr; pdr -t -T {SECONDS}"),
                "Property proved",
            ),
        };
        let log = self.abc("asserts.aig", &script);
        if log.contains("was asserted in frame") {
            return Verdict::Refuted;
        }
        assert!(log.contains(success), "undecided:\n{log}");
        Verdict::Proved
    }

    fn folder(&self) -> PathBuf {
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("proofs").join(self.name)
    }

    /// A flip-flop with no initial value, and an `x`, become free inputs.
    fn write_graphs(&self) {
        let folder = self.folder();
        fs::create_dir_all(&folder).unwrap();
        for source in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/proofs")).unwrap() {
            let source = source.unwrap();
            fs::copy(source.path(), folder.join(source.file_name())).unwrap();
        }
        fs::write(folder.join("design.v"), &self.design).unwrap();

        let defines = self.defines.iter().map(|(name, value)| format!("-D{name}={value} "));
        let free = |name: &str| format!("select -assert-any {name}; cutpoint {name}\n");
        let signals = self.free_signals.iter().map(|name| free(&format!("w:dut.{name}")));
        let script = format!(
            "read_verilog design.v; read_verilog -sv -formal {defines}{properties}
             hierarchy -check -top properties; proc -norom
             {modules}flatten
             {signals}opt_expr -keepdc; opt_clean -purge; check -assert
             techmap; setundef -anyseq; aigmap; opt_clean; design -save both
             chformal -cover -remove; select -assert-any t:$assert; write_aiger -zinit asserts.aig
             design -load both; chformal -assert -remove; select -write covers.txt t:$cover
             techmap -map cover_as_assert.v; aigmap; write_aiger -zinit covers.aig",
            defines = defines.collect::<String>(),
            properties = self.properties,
            modules = self.free_modules.iter().copied().map(free).collect::<String>(),
            signals = signals.collect::<String>(),
        );
        fs::write(folder.join("graphs.ys"), script).unwrap();
        Tool::YOSYS.run(&folder, ["graphs.ys"]).unwrap();
    }

    /// `fold` makes every output depend on the assumptions having held so far.
    fn abc(&self, graph: &str, script: &str) -> String {
        let script = format!("read {graph}; fold; strash; scleanup; {script}");
        Tool::ABC.run(&self.folder(), ["-c", &script]).unwrap();
        fs::read_to_string(Tool::ABC.log(&self.folder())).unwrap()
    }
}
