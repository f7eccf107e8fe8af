//! Sorts a block's statements by the signal that they drive, with its loops unrolled.
//!
//! A read in rust-hdl's simulator gives a signal's settled value, wherever it stands. So the
//! signals can be taken apart, and only the order of each one's own assignments matters.

use std::collections::HashSet;

use rust_hdl::core::ast::{VerilogBlockOrConditional, VerilogExpression};
use rust_hdl::core::ast::{VerilogLink, VerilogStatement};

use super::expression::Expression;
use super::scope::Scope;
use super::tree::literal_value;

/// What a block does to one signal. A later rule overrides an earlier one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    Assign(Expression),
    If(Expression, Vec<Rule>, Vec<Rule>),
    /// An arm with no label is the default.
    Case(Expression, Vec<(Option<Expression>, Vec<Rule>)>),
}

impl Rule {
    /// An `if` with no empty branch before its `else`, and none that only holds another.
    fn choice(test: Expression, then: Vec<Self>, otherwise: Vec<Self>) -> Self {
        match (&then[..], &otherwise[..]) {
            ([], _) => Self::choice(Expression::unary("~", test), otherwise, then),
            ([Self::If(inner, rules, rest)], []) if rest.is_empty() => {
                Self::If(Expression::binary(test, "&&", inner.clone()), rules.clone(), otherwise)
            }
            _ => Self::If(test, then, otherwise),
        }
    }
}

/// The rules of each signal, in the order in which the signals are last assigned.
#[derive(Default)]
pub struct Drivers(pub Vec<(String, Vec<Rule>)>);

impl Drivers {
    pub fn of(statements: &[VerilogStatement], scope: &mut Scope) -> Self {
        let mut drivers = Self::default();
        statements.iter().for_each(|statement| drivers.add(statement, scope));
        drivers
    }

    pub fn rules(&self, target: &str) -> &[Rule] {
        self.0.iter().find(|(name, _)| name == target).map_or(&[], |(_, rules)| rules)
    }

    /// The names that any rule reads.
    pub fn inputs(&self) -> HashSet<String> {
        let mut names = HashSet::new();
        let mut rules: Vec<_> = self.0.iter().flat_map(|(_, rules)| rules).collect();
        while let Some(rule) = rules.pop() {
            let (Rule::Assign(value) | Rule::If(value, ..) | Rule::Case(value, _)) = rule;
            value.reads(&mut |name, _| names.extend([name.to_owned()]));
            match rule {
                Rule::Assign(_) => {}
                Rule::If(_, then, otherwise) => rules.extend(then.iter().chain(otherwise)),
                Rule::Case(_, arms) => rules.extend(arms.iter().flat_map(|(_, rules)| rules)),
            }
        }
        names
    }

    /// Removes the rules of `target`.
    pub fn take(&mut self, target: &str) -> Vec<Rule> {
        let found = self.0.iter().position(|(name, _)| name == target);
        found.map(|index| self.0.remove(index).1).unwrap_or_default()
    }

    fn push(&mut self, target: &str, rule: Rule) {
        let mut rules = self.take(target);
        if matches!(rule, Rule::Assign(_)) {
            rules.clear();
        }
        rules.push(rule);
        self.0.push((target.into(), rules));
    }

    fn assign(&mut self, path: &str, value: Expression, scope: &Scope) {
        let target = scope.find(path);
        self.push(&target.name, Rule::Assign(value.widened(target.width)));
    }

    /// Adds the rule that `join` makes of each signal's rules in the `branches`.
    fn branch(&mut self, mut branches: Vec<Self>, join: impl Fn(Vec<Vec<Rule>>) -> Rule) {
        while let Some((target, _)) = branches.iter().find_map(|branch| branch.0.first()) {
            let target = target.clone();
            let rule = join(branches.iter_mut().map(|branch| branch.take(&target)).collect());
            self.push(&target, rule);
        }
    }

    fn add(&mut self, statement: &VerilogStatement, scope: &mut Scope) {
        use VerilogExpression::{Literal, Signal};
        match statement {
            VerilogStatement::Assignment(Signal(path), value) => {
                self.assign(path, scope.translate(value), scope);
            }
            VerilogStatement::SliceAssignment {
                base: Signal(path),
                offset: Literal(low),
                replacement,
                ..
            } => {
                let target = scope.find(path);
                let [Rule::Assign(rest)] = &self.take(&target.name)[..] else {
                    panic!("a part of {path} is assigned before the whole");
                };
                let field = (literal_value(low) as usize, scope.translate(replacement));
                let part = Expression::Fields(vec![field], target.width);
                self.assign(path, Expression::binary(rest.clone(), "|", part), scope);
            }
            VerilogStatement::If(choice) => {
                let otherwise = match &choice.otherwise {
                    VerilogBlockOrConditional::Block(block) => block,
                    VerilogBlockOrConditional::Conditional(next) => std::slice::from_ref(&**next),
                    VerilogBlockOrConditional::None => &[],
                };
                let test = scope.translate(&choice.test).widened(1);
                let branches = vec![Self::of(&choice.then, scope), Self::of(otherwise, scope)];
                self.branch(branches, |mut rules| {
                    Rule::choice(test.clone(), rules.remove(0), rules.remove(0))
                });
            }
            VerilogStatement::Match(choice) => {
                let test = scope.translate(&choice.test);
                let width = test.width().expect("a match is on a signal");
                let label =
                    |text: &str| (text != "default").then(|| scope.read(text).widened(width));
                let labels: Vec<_> = choice.cases.iter().map(|arm| label(&arm.condition)).collect();
                let branches = choice.cases.iter().map(|arm| Self::of(&arm.block, scope)).collect();
                self.branch(branches, |rules| {
                    Rule::Case(test.clone(), labels.iter().cloned().zip(rules).collect())
                });
            }
            VerilogStatement::Loop(each) => {
                for index in each.from.as_usize()..each.to.as_usize() {
                    scope.set_loop_index(&each.index, index);
                    each.block.iter().for_each(|inner| self.add(inner, scope));
                }
            }
            VerilogStatement::Link(links) => links.iter().for_each(|link| self.link(link, scope)),
            VerilogStatement::Macro(block) => block.iter().for_each(|inner| self.add(inner, scope)),
            VerilogStatement::Comment(_) => {}
            other => panic!("cannot write {other:?}"),
        }
    }

    fn link(&mut self, link: &VerilogLink, scope: &Scope) {
        let (from, to, signal) = match link {
            VerilogLink::Forward(it) => (&it.owner_name, &it.other_name, &it.my_name),
            VerilogLink::Backward(it) => (&it.other_name, &it.owner_name, &it.my_name),
            VerilogLink::Bidirectional(it) => panic!("{} goes both ways", it.my_name),
        };
        // The signal's name starts with a dot.
        let path = |bundle: &str| format!("{bundle}{signal}");
        self.assign(&path(to), scope.read(&path(from)), scope);
    }
}
