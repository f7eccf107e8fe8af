//! A design's hierarchy, as rust-hdl's probe reports it.

use rust_hdl::core::ast::{Verilog, VerilogLiteral};
use rust_hdl::core::atom::{Atom, AtomKind};
use rust_hdl::core::type_descriptor::TypeKind;
use rust_hdl::prelude::{Block, Probe};

/// One block of the design, and those inside it.
#[derive(Default)]
pub struct Instance {
    pub name: String,
    pub signals: Vec<Signal>,
    pub children: Vec<Instance>,
    pub code: Verilog,
}

/// A port, a local signal or a constant.
pub struct Signal {
    pub name: String,
    pub kind: AtomKind,
    pub width: usize,
    pub value: u64,
    /// The variants of an enumeration, in the order of their codes.
    pub labels: Vec<String>,
}

impl Instance {
    pub fn of(block: &impl Block) -> Self {
        let mut builder = Builder { open: vec![Self::default()], bundle: Vec::new() };
        block.accept("top", &mut builder);
        builder.open.remove(0).children.remove(0)
    }

    pub fn ports(&self) -> impl Iterator<Item = &Signal> {
        self.signals.iter().filter(|signal| signal.kind.is_parameter())
    }

    /// The port of this name, if this is one of rust-hdl's primitives.
    pub fn primitive_port(&self, name: &str) -> Option<&Signal> {
        self.ports().find(|port| port.name == name && matches!(self.code, Verilog::Custom(_)))
    }
}

/// A path in rust-hdl's spelling, as a Verilog identifier.
pub fn identifier(path: &str) -> String {
    path.trim_start_matches('.').replace("::", "_").replace(['.', '$'], "_")
}

/// The value of a literal, which rust-hdl only shows as text.
pub fn literal_value(literal: &VerilogLiteral) -> u64 {
    let text = format!("{literal:x}");
    let value = text.split_once("'h").and_then(|(_, digits)| u64::from_str_radix(digits, 16).ok());
    value.unwrap_or_else(|| panic!("the literal {text} is negative or too wide"))
}

struct Builder {
    open: Vec<Instance>,
    bundle: Vec<String>,
}

impl Builder {
    fn innermost(&mut self) -> &mut Instance {
        self.open.last_mut().expect("the root stays open")
    }
}

impl Probe for Builder {
    fn visit_start_scope(&mut self, name: &str, node: &dyn Block) {
        self.open.push(Instance { name: identifier(name), code: node.hdl(), ..Default::default() });
    }

    fn visit_end_scope(&mut self, _: &str, _: &dyn Block) {
        let finished = self.open.pop();
        self.innermost().children.extend(finished);
    }

    fn visit_start_namespace(&mut self, name: &str, _: &dyn Block) {
        self.bundle.push(name.into());
    }

    fn visit_end_namespace(&mut self, _: &str, _: &dyn Block) {
        self.bundle.pop();
    }

    fn visit_atom(&mut self, name: &str, atom: &dyn Atom) {
        let path: Vec<_> = self.bundle.iter().map(String::as_str).chain([name]).collect();
        let signal = Signal {
            name: identifier(&path.join("_")),
            kind: atom.kind(),
            width: atom.bits(),
            value: literal_value(&atom.verilog()),
            labels: match atom.descriptor().kind {
                TypeKind::Enum(labels) => labels.iter().map(|label| identifier(label)).collect(),
                _ => Vec::new(),
            },
        };
        self.innermost().signals.push(signal);
    }
}
