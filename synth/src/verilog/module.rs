//! The text of one module, apart from its name and the values of its constants.

use std::collections::{HashMap, HashSet};

use rust_hdl::core::ast::Verilog;

use super::PowerUp;
use super::drivers::{Drivers, Rule};
use super::expression::Expression;
use super::scope::{Role, Scope, Symbol};
use super::tree::Instance;

#[derive(Debug, PartialEq, Eq)]
pub struct Module {
    pub ports: Vec<String>,
    /// The name and the range of each constant that it uses.
    pub constants: Vec<(String, String)>,
    /// Paragraphs of lines.
    pub body: Vec<Vec<String>>,
}

/// Writes `block`, and returns the values of its constants too. `kinds` has the module and the
/// parameters of each child, or nothing for a flip-flop.
pub fn write(
    block: &Instance,
    kinds: &[Option<String>],
    power_up: PowerUp,
) -> (Module, Vec<String>) {
    let mut scope = Scope::new(block);
    let mut drivers = match &block.code {
        Verilog::Combinatorial(statements) => Drivers::of(statements, &mut scope),
        Verilog::Custom(code) => return (memory(&scope, code), Vec::new()),
        other => panic!("cannot write {other:?}"),
    };
    let mut writer = Writer { inputs: drivers.inputs(), ..Writer::default() };
    let (mut instances, mut clocks) = (Vec::new(), HashMap::new());
    for (child, kind) in block.children.iter().zip(kinds) {
        if let Some(kind) = kind {
            instances.push(writer.instance(child, kind, &mut drivers));
        } else if let [Rule::Assign(clock)] = &drivers.take(&format!("{}_clock", child.name))[..] {
            clocks.insert(format!("{}_d", child.name), (child.name.clone(), writer.read(clock)));
        }
    }
    let logic = writer.logic(drivers, &clocks);

    let (mut ports, mut constants, mut values, mut signals) = (vec![], vec![], vec![], vec![]);
    for symbol @ Symbol { name, width, .. } in &scope.symbols {
        let kind = if writer.procedural.contains(name) { "reg " } else { "wire" };
        let declared = format!("{kind} {}{name}", range(*width));
        match symbol.role {
            Role::Input => ports.push(format!("input  {declared}")),
            Role::Output => ports.push(format!("output {declared}")),
            Role::Constant(value) if writer.used.contains_key(name) => {
                constants.push((name.clone(), range(*width)));
                values.push(Expression::Number(value, Some(*width)).to_string());
            }
            Role::Register if power_up == PowerUp::Zero => signals.push(format!("{declared} = 0;")),
            Role::Constant(_) | Role::RegisterInput => {}
            _ if writer.inlined.contains(name) => {}
            _ => signals.push(format!("{declared};")),
        }
    }
    let body = [vec![signals], logic, instances, vec![writer.unused(&scope)]].concat();
    (Module { ports, constants, body }, values)
}

/// rust-hdl's own text for a RAM. No design uses what it reads from an address that is being
/// written, and saying so spares each block RAM a bypass.
fn memory(scope: &Scope, code: &str) -> Module {
    let port = |Symbol { name, role, width }: &Symbol| {
        let kind = if *role == Role::Output { "output reg " } else { "input  wire" };
        format!("{kind} {}{name}", range(*width))
    };
    let code = code.replace("reg[", "(* no_rw_check *) reg [").replace("   ", "    ");
    let lines = code.lines().filter(|line| !line.trim().is_empty()).map(String::from).collect();
    Module { ports: scope.symbols.iter().map(port).collect(), constants: vec![], body: vec![lines] }
}

fn range(width: usize) -> String {
    if width == 1 { String::new() } else { format!("[{}:0] ", width - 1) }
}

pub fn indented(lines: impl IntoIterator<Item = String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("    {line}"))
}

/// The `items` on lines of their own, with commas between.
pub fn listed(items: &[String]) -> impl Iterator<Item = String> {
    let comma = |index| if index + 1 < items.len() { "," } else { "" };
    indented(items.iter().enumerate().map(move |(index, item)| format!("{item}{}", comma(index))))
}

#[derive(Default)]
struct Writer {
    /// The names that the block's own code reads.
    inputs: HashSet<String>,
    /// The bits of each name that something reads.
    used: HashMap<String, u64>,
    /// The names that an `always` block assigns.
    procedural: HashSet<String>,
    /// The children's inputs that need no wire.
    inlined: HashSet<String>,
}

impl Writer {
    fn read(&mut self, expression: &Expression) -> String {
        expression.reads(&mut |name, bits| *self.used.entry(name.into()).or_default() |= bits);
        expression.to_string()
    }

    fn instance(&mut self, child: &Instance, kind: &str, drivers: &mut Drivers) -> Vec<String> {
        let mut connections = Vec::new();
        for port in child.ports() {
            let wire = format!("{}_{}", child.name, port.name);
            let value = match drivers.rules(&wire) {
                [] => wire,
                [Rule::Assign(value)] if !self.inputs.contains(&wire) => {
                    let value = self.read(value);
                    drivers.take(&wire);
                    self.inlined.insert(wire);
                    value
                }
                _ => self.read(&Expression::Name(wire, port.width)),
            };
            connections.push(format!(".{}({value})", port.name));
        }
        // Linters object to a name that hides that of the instance which it is in.
        let is_hidden = Scope::new(child).symbols.iter().any(|it| it.name == child.name);
        let opening = format!("{kind} {}{} (", child.name, if is_hidden { "_unit" } else { "" });
        [opening].into_iter().chain(listed(&connections)).chain([");".into()]).collect()
    }

    /// A paragraph for each signal, or for each run of those with one plain assignment. `clocks`
    /// has the register and the clock of each next value.
    fn logic(
        &mut self,
        drivers: Drivers,
        clocks: &HashMap<String, (String, String)>,
    ) -> Vec<Vec<String>> {
        let mut blocks: Vec<(Option<String>, bool, Vec<String>)> = Vec::new();
        for (target, mut rules) in drivers.0 {
            let is_plain = matches!(rules[..], [Rule::Assign(_)]);
            let (trigger, assignment) = match clocks.get(&target) {
                Some((register, clock)) => {
                    // A register holds its value unless told otherwise.
                    if let [Rule::Assign(Expression::Name(first, _)), _, ..] = &rules[..]
                        && first == register
                    {
                        rules.remove(0);
                    }
                    self.procedural.insert(register.clone());
                    (Some(format!("(posedge {clock})")), format!("{register} <="))
                }
                None if is_plain => (None, format!("assign {target} =")),
                None => {
                    self.procedural.insert(target.clone());
                    (Some("*".into()), format!("{target} ="))
                }
            };
            let lines = self.statements(&assignment, &rules);
            match blocks.last_mut() {
                Some((last, true, run)) if is_plain && *last == trigger => run.extend(lines),
                _ => blocks.push((trigger, is_plain, lines)),
            }
        }
        let paragraph = |(trigger, _, lines): (Option<String>, _, _)| match trigger {
            Some(trigger) => under(format!("always @{trigger}"), lines),
            None => lines,
        };
        blocks.into_iter().map(paragraph).collect()
    }

    fn statements(&mut self, assignment: &str, rules: &[Rule]) -> Vec<String> {
        rules.iter().flat_map(|rule| self.statement(assignment, rule)).collect()
    }

    fn statement(&mut self, assignment: &str, rule: &Rule) -> Vec<String> {
        match rule {
            Rule::Assign(value) => vec![format!("{assignment} {};", self.read(value))],
            Rule::If(test, then, otherwise) => {
                let head = format!("if ({})", self.read(test));
                let mut lines = under(head, self.statements(assignment, then));
                let mut rest = self.statements(assignment, otherwise);
                match otherwise[..] {
                    [] => {}
                    [Rule::If(..)] => rest[0].insert_str(0, "else "),
                    _ => rest = under("else".into(), rest),
                }
                lines.extend(rest);
                lines
            }
            Rule::Case(test, arms) => {
                let fallback = arms.iter().find(|(label, _)| label.is_none());
                let fallback = fallback.map_or(&[][..], |(_, rules)| rules);
                let mut lines = Vec::new();
                for (label, rules) in arms.iter().filter(|(_, rules)| rules != fallback) {
                    let head = label.iter().map(|label| self.read(label) + ":").collect();
                    lines.extend(under(head, self.statements(assignment, rules)));
                }
                lines.extend(under("default:".into(), self.statements(assignment, fallback)));
                let opening = format!("case ({})", self.read(test));
                [opening].into_iter().chain(indented(lines)).chain(["endcase".into()]).collect()
            }
        }
    }

    /// Names exactly the bits that nothing reads, in the way that linters recognise.
    fn unused(&self, scope: &Scope) -> Vec<String> {
        let mut parts = Vec::new();
        for Symbol { name, role, width } in &scope.symbols {
            if !matches!(role, Role::Input | Role::Local | Role::Register | Role::ChildOutput) {
                continue;
            }
            let is_used =
                |bit: &usize| self.used.get(name).is_some_and(|bits| bits >> bit & 1 == 1);
            let idle: Vec<_> = (0..*width).filter(|bit| !is_used(bit)).collect();
            parts.extend(idle.chunk_by(|low, high| low + 1 == *high).rev().map(|run| match run {
                _ if run.len() == *width => name.clone(),
                [low, .., high] => format!("{name}[{high}:{low}]"),
                _ => format!("{name}[{}]", run[0]),
            }));
        }
        parts
            .first()
            .map(|_| format!("wire unused = &{{1'b0, {}}};", parts.join(", ")))
            .into_iter()
            .collect()
    }
}

/// `lines` under the control of `head`.
fn under(head: String, lines: Vec<String>) -> Vec<String> {
    match &lines[..] {
        [] => vec![format!("{head} ;")],
        // An `else` after a bare inner `if` would belong to that.
        [only] if !only.starts_with("if ") => vec![format!("{head} {only}")],
        _ => [format!("{head} begin")]
            .into_iter()
            .chain(indented(lines))
            .chain(["end".into()])
            .collect(),
    }
}
