//! Tidies rust-hdl's Verilog. Only names, repeats, attributes and initial values change.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use rust_hdl::prelude::*;

/// What flip-flops hold before the first reset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PowerUp {
    /// Anything, as in an ASIC.
    Unknown,
    /// Zero, as in a freshly configured iCE40. A power-on reset needs this.
    Zero,
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns are constants")
}

static MODULE: LazyLock<Regex> = LazyLock::new(|| regex(r"(?ms)^module (\S+?)(\(.*?)^endmodule"));
static INSTANCE: LazyLock<Regex> = LazyLock::new(|| regex(r"(?m)^    (top\$\S+) "));
static INITIAL: LazyLock<Regex> = LazyLock::new(|| regex(r"initial begin\s+q = \S+\s+end\s+"));
static FLIP_FLOP: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^\(d,q,clock\);[^;]*wire +(?:\[(\d+):0\])?"));
static BLANKS: LazyLock<Regex> = LazyLock::new(|| regex(r"\n\s*\n"));

/// The Verilog of `block`, as a top module called `name` and others that start with it.
///
/// rust-hdl writes a module for each instance, named by its path with `$`s. Here equal modules are
/// written once, and names use `_`.
pub fn to_verilog(mut block: impl Block, name: &str, power_up: PowerUp) -> String {
    block.connect_all();
    let raw = generate_verilog(&block);
    let mut modules: Vec<_> = MODULE.captures_iter(&raw).map(|found| found.extract().1).collect();
    // Children first, so that parents that differ only in their children's names become equal.
    modules.sort_by_key(|[path, _]| std::cmp::Reverse(path.matches('$').count()));

    let mut renamed: HashMap<&str, String> = HashMap::new();
    let mut name_of_body = HashMap::new();
    let mut text = Vec::new();
    for [path, body] in modules {
        let body = INSTANCE.replace_all(body, |at: &Captures| format!("    {} ", renamed[&at[1]]));
        let body = match power_up {
            PowerUp::Unknown => INITIAL.replace(&body, ""),
            PowerUp::Zero => body,
        };
        let body = BLANKS.replace_all(&body, "\n\n").replace('$', "_").replace("  [", " [");
        // No design uses what it reads from an address that is being written. Saying so spares
        // each block RAM a bypass.
        let body = body.replace("    reg[", "    (* no_rw_check *) reg [");
        let module = name_of_body.entry(body).or_insert_with_key(|body| {
            let module = match FLIP_FLOP.captures(body).filter(|_| !body.contains("localparam")) {
                Some(found) => {
                    let top_bit = found.get(1).and_then(|bit| bit.as_str().parse::<u32>().ok());
                    format!("{name}_dff{}", top_bit.unwrap_or(0) + 1)
                }
                None => path.replacen("top", name, 1).replace('$', "_"),
            };
            text.push(format!("module {module}{body}endmodule\n"));
            module
        });
        renamed.insert(path, module.clone());
    }
    text.reverse();
    text.join("\n")
}
