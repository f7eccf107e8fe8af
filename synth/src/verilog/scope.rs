//! The names that a block's code can use, and the translation of its expressions.

use std::collections::HashMap;

use evalexpr::{ContextWithMutableVariables, HashMapContext, eval_int_with_context};
use rust_hdl::core::ast::{VerilogExpression, VerilogOp, VerilogOpUnary};
use rust_hdl::core::atom::AtomKind;

use super::expression::Expression;
use super::tree::{Instance, identifier, literal_value};

/// What a name in a block's code stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    Output,
    Local,
    Constant(u64),
    Register,
    /// A register's next value, or its clock.
    RegisterInput,
    ChildInput,
    ChildOutput,
}

pub struct Symbol {
    /// In the Verilog.
    pub name: String,
    pub role: Role,
    pub width: usize,
}

#[derive(Default)]
pub struct Scope {
    /// In the order of their declarations.
    pub symbols: Vec<Symbol>,
    by_path: HashMap<String, usize>,
    loop_indices: HashMapContext,
}

impl Scope {
    pub fn new(block: &Instance) -> Self {
        let mut scope = Self::default();
        for signal in &block.signals {
            let (name, role) = match signal.kind {
                AtomKind::InputParameter => (signal.name.clone(), Role::Input),
                AtomKind::OutputParameter => (signal.name.clone(), Role::Output),
                AtomKind::Constant => (signal.name.to_uppercase(), Role::Constant(signal.value)),
                _ => (signal.name.clone(), Role::Local),
            };
            scope.declare(&signal.name, Symbol { name, role, width: signal.width });
        }
        for child in &block.children {
            let stored = child.primitive_port("q");
            for port in child.ports() {
                let path = format!("{}_{}", child.name, port.name);
                let (name, role) = match (stored, port.kind) {
                    (Some(_), AtomKind::OutputParameter) => (child.name.clone(), Role::Register),
                    (Some(_), _) => (path.clone(), Role::RegisterInput),
                    (None, AtomKind::OutputParameter) => (path.clone(), Role::ChildOutput),
                    (None, _) => (path.clone(), Role::ChildInput),
                };
                scope.declare(&path, Symbol { name, role, width: port.width });
            }
            for (state, (code, label)) in stored
                .iter()
                .flat_map(|state| (0..).zip(&state.labels).map(move |coded| (state, coded)))
            {
                let (name, role) = (label.to_uppercase(), Role::Constant(code));
                scope.declare(label, Symbol { name, role, width: state.width });
            }
        }
        scope
    }

    fn declare(&mut self, path: &str, symbol: Symbol) {
        let earlier = self.by_path.insert(path.into(), self.symbols.len());
        assert!(earlier.is_none(), "two signals are called {path}");
        self.symbols.push(symbol);
    }

    pub fn set_loop_index(&mut self, name: &str, value: usize) {
        let set = self.loop_indices.set_value(name.into(), (value as i64).into());
        set.expect("an index is always a whole number");
    }

    /// The symbol at `path`, which can hold one index.
    pub fn find(&self, path: &str) -> &Symbol {
        let indexed = path.split_once('[').and_then(|(before, rest)| {
            let (index, after) = rest.split_once(']')?;
            Some(format!("{before}_{}{after}", self.evaluate(index)?))
        });
        let path = indexed.as_deref().unwrap_or(path);
        let path = identifier(path.trim_end_matches("$next").trim_end_matches(".next"));
        &self.symbols[*self.by_path.get(&path).unwrap_or_else(|| panic!("no signal {path}"))]
    }

    fn evaluate(&self, index: &str) -> Option<i64> {
        eval_int_with_context(index, &self.loop_indices).ok()
    }

    pub fn read(&self, path: &str) -> Expression {
        self.evaluate(path).map_or_else(
            || {
                let Symbol { name, role, width } = self.find(path);
                assert!(*role != Role::RegisterInput, "{name} is read");
                Expression::Name(name.clone(), *width)
            },
            |number| Expression::Number(number as u64, None),
        )
    }

    pub fn translate(&self, source: &VerilogExpression) -> Expression {
        use VerilogExpression::*;
        match source {
            Signal(path) => self.read(path),
            Literal(literal) => Expression::Number(literal_value(literal), None),
            Paren(inner) => self.translate(inner),
            Cast(inner, width) => match self.translate(inner) {
                value if value.width() > Some(*width) => {
                    self.part(value, &Literal(0.into()), *width)
                }
                value => value.widened(*width),
            },
            Index(whole, place) => self.part(self.translate(whole), place, 1),
            Slice(whole, width, low) => self.part(self.translate(whole), low, *width),
            Unary(operator, operand) => Expression::unary(unary(operator), self.translate(operand)),
            Binary(left, operator, right) => {
                Expression::binary(self.translate(left), binary(operator), self.translate(right))
            }
            other => panic!("cannot write {other:?}"),
        }
    }

    fn part(&self, whole: Expression, low: &VerilogExpression, width: usize) -> Expression {
        let Expression::Name(name, whole_width) = &whole else { panic!("{whole} has no parts") };
        if *whole_width == width {
            return whole;
        }
        let index_width = whole_width.next_power_of_two().ilog2() as usize;
        let (low, place) = match self.translate(low) {
            Expression::Number(place, _) => (Expression::Number(place, None), Some(place)),
            Expression::Name(index, own_width) => match self.constant(&index) {
                // Linters want an index that is exactly wide enough.
                Some(place) if own_width != index_width => {
                    (Expression::Number(place, None), Some(place))
                }
                place => (Expression::Name(index, own_width), place),
            },
            computed => (computed, None),
        };
        let place = place.map(|place| place as usize);
        assert!(place.unwrap_or(0) + width <= *whole_width, "a part is beyond the end of {name}");
        Expression::Part { name: name.clone(), low: low.into(), place, width }
    }

    pub fn constant(&self, name: &str) -> Option<u64> {
        self.symbols.iter().find_map(|symbol| match symbol.role {
            Role::Constant(value) if symbol.name == name => Some(value),
            _ => None,
        })
    }
}

fn unary(operator: &VerilogOpUnary) -> &'static str {
    match operator {
        VerilogOpUnary::Not => "~",
        VerilogOpUnary::All => "&",
        VerilogOpUnary::Any => "|",
        VerilogOpUnary::Xor => "^",
        VerilogOpUnary::Neg => panic!("cannot write signed arithmetic"),
    }
}

fn binary(operator: &VerilogOp) -> &'static str {
    use VerilogOp::*;
    match operator {
        Add => "+",
        Sub => "-",
        LogicalAnd => "&&",
        LogicalOr => "||",
        BitXor => "^",
        BitAnd => "&",
        BitOr => "|",
        Shl => "<<",
        Shr => ">>",
        Eq => "==",
        Ne => "!=",
        Lt => "<",
        Le => "<=",
        Gt => ">",
        Ge => ">=",
        Mul => panic!("cannot write a product"),
    }
}
