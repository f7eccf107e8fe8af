//! The modules of a design. Each is named for its first instance, and written once.

use std::collections::BTreeSet;

use super::PowerUp;
use super::module::{self, Module, indented, listed};
use super::tree::Instance;

/// Longer lines are broken before an operator or after a comma.
const LINE_LENGTH: usize = 100;

pub struct Library<'a> {
    prefix: &'a str,
    power_up: PowerUp,
    entries: Vec<Entry>,
}

struct Entry {
    role: String,
    name: String,
    module: Module,
    /// The constants of its first instance.
    values: Vec<String>,
    /// Those that another instance overrides.
    parameters: BTreeSet<usize>,
}

impl<'a> Library<'a> {
    pub fn new(prefix: &'a str, power_up: PowerUp) -> Self {
        Self { prefix, power_up, entries: Vec::new() }
    }

    /// Adds the modules of `block`. Returns the name and parameters to instantiate it with.
    pub fn add(&mut self, block: &Instance, parent: Option<&str>) -> String {
        let role = role_of(block);
        let is_module = |child: &Instance| child.primitive_port("q").is_none();
        let children = block.children.iter();
        let kinds: Vec<_> =
            children.map(|child| is_module(child).then(|| self.add(child, Some(&role)))).collect();
        let (module, values) = module::write(block, &kinds, self.power_up);

        let same = self.entries.iter_mut().find(|it| it.role == role && it.module == module);
        let Some(entry) = same else {
            let name = parent.map_or_else(|| self.prefix.into(), |it| self.free_name(it, &role));
            let parameters = BTreeSet::new();
            self.entries.push(Entry { role, name: name.clone(), module, values, parameters });
            return name;
        };
        let differing: Vec<_> =
            (0..values.len()).filter(|&i| values[i] != entry.values[i]).collect();
        entry.parameters.extend(&differing);
        let overrides =
            differing.iter().map(|&i| format!(".{}({})", module.constants[i].0, values[i]));
        match overrides.collect::<Vec<_>>().join(", ").as_str() {
            "" => entry.name.clone(),
            overrides => format!("{} #({overrides})", entry.name),
        }
    }

    fn free_name(&self, parent: &str, role: &str) -> String {
        let prefix = self.prefix;
        let numbered = (2..).map(|number| format!("{prefix}_{parent}_{role}_{number}"));
        let mut names = [format!("{prefix}_{role}"), format!("{prefix}_{parent}_{role}")]
            .into_iter()
            .chain(numbered);
        names
            .find(|name| self.entries.iter().all(|it| it.name != *name))
            .expect("there is no last number")
    }

    /// Every module, the top first.
    pub fn text(&self) -> String {
        let modules =
            self.entries.iter().rev().map(|entry| {
                entry.lines().iter().map(|line| wrapped(line) + "\n").collect::<String>()
            });
        modules.collect::<Vec<_>>().join("\n")
    }
}

impl Entry {
    fn lines(&self) -> Vec<String> {
        let Self { name, module, values, parameters, .. } = self;
        let (mut header, mut locals) = (Vec::new(), Vec::new());
        for (index, ((constant, range), value)) in module.constants.iter().zip(values).enumerate() {
            if parameters.contains(&index) {
                header.push(format!("parameter {range}{constant} = {value}"));
            } else {
                locals.push(format!("localparam {range}{constant} = {value};"));
            }
        }
        let mut lines = vec![format!("module {name} (")];
        if !header.is_empty() {
            lines = [format!("module {name} #(")].into_iter().chain(listed(&header)).collect();
            lines.push(") (".into());
        }
        lines.extend(listed(&module.ports).chain([");".into()]));
        let paragraphs = [&locals].into_iter().chain(&module.body).filter(|it| !it.is_empty());
        let paragraphs: Vec<Vec<_>> = paragraphs.map(|it| indented(it.clone()).collect()).collect();
        lines.extend(paragraphs.join(&String::new()));
        lines.push("endmodule".into());
        lines
    }
}

/// An instance's name without its place in an array; for a RAM, its size.
fn role_of(block: &Instance) -> String {
    match (block.primitive_port("read_address"), block.primitive_port("read_data")) {
        (Some(address), Some(data)) => format!("ram_{}x{}", 1 << address.width, data.width),
        _ => {
            block.name.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end_matches('_').into()
        }
    }
}

fn wrapped(line: &str) -> String {
    let margin = " ".repeat(line.len() - line.trim_start().len() + 4);
    let (mut text, mut rest) = (String::new(), line.to_owned());
    while rest.len() > LINE_LENGTH {
        let last = |mark: &str| rest[..LINE_LENGTH].rfind(mark).filter(|&at| at > margin.len() + 8);
        let operator = [" || ", " && ", " | ", " + ", " ^ "].into_iter().find_map(last);
        let Some(at) = operator.or_else(|| Some(last(", ")? + 1)) else { break };
        text = text + &rest[..at] + "\n";
        rest = format!("{margin}{}", &rest[at + 1..]);
    }
    text + &rest
}
