//! The registers in SystemRDL.

use sbfa_model::Status;
use sbfa_model::registers::Field;

use super::map::{Entry, SPACING, entries};
use super::{Export, lines};

impl Export {
    pub(super) fn system_rdl(&self) -> String {
        let codes = lines(Status::ALL.map(|status| {
            let (name, meaning) = status.describe();
            let (name, code) = (name.replace(' ', "_"), status as u8);
            format!("        {name} = {code} {{ desc = \"{meaning}\"; }};")
        }));
        let registers = Vec::from_iter(entries(&self.design).iter().map(register)).join("\n\n");
        self.fill(
            include_str!("templates/registers.rdl"),
            &[("BANNER", &self.banner("//")), ("CODES", &codes), ("REGISTERS", &registers)],
        )
    }
}

fn register(Entry { row, offset, reset }: &Entry) -> String {
    let access = match (row.readable, &row.accepts) {
        (true, None) if row.fixed.is_some() => "sw = r; hw = na;",
        (true, None) => "sw = r; hw = w;",
        (true, Some(_)) => "sw = rw; hw = rw; we;",
        (false, _) => "sw = w; hw = r; swmod;",
    };
    let fields = lines(row.fields().into_iter().map(|field| {
        let encoding = if field == Field::CODE { " encode = code_e;" } else { "" };
        let reset = reset.map(|word| format!(" = {}", field.extract(word.into())));
        let Field { name, lowest, bits } = field;
        let (highest, reset) = (lowest + bits - 1, reset.unwrap_or_default());
        format!("        field {{ {access}{encoding} }} {name}[{highest}:{lowest}]{reset};")
    }));
    let range = row.accepts.as_ref().map(|it| format!(" Takes {} to {}.", it.start(), it.end()));
    let (name, description, range) = (row.name, row.description, range.unwrap_or_default());
    let instance = if row.is_array() {
        format!("{name}[{}] @ {offset:#x} += {SPACING}", row.count)
    } else {
        format!("{name} @ {offset:#x}")
    };
    format!("    reg {{\n        desc = \"{description}{range}\";\n{fields}\n    }} {instance};")
}
