//! The registers as a C header.

use sbfa_model::registers::Field;
use sbfa_model::{CoreKind, Opcode, Status};

use super::map::{Entry, SPAN, entries};
use super::{Export, lines};

impl Export {
    pub(super) fn c_header(&self) -> String {
        let opcodes = Opcode::ALL.map(|it| define(["opcode", it.describe().0], it as u32));
        let codes = Status::ALL.map(|it| {
            let (name, meaning) = it.describe();
            format!("// {meaning}\n{}", define(["code", name], it as u32))
        });
        let registers = Vec::from_iter(entries(&self.design).iter().map(register));
        let seeding = match self.design.kind() {
            CoreKind::Tracker => "",
            _ => include_str!("templates/seed.h"),
        };
        self.fill(
            include_str!("templates/header.h"),
            &[
                ("BANNER", &self.banner("//")),
                ("SPAN", &format!("{SPAN:#x}")),
                ("OPCODES", &lines(opcodes)),
                ("CODES", &lines(codes)),
                ("REGISTERS", &registers.join("\n\n")),
                ("SEEDING", seeding),
            ],
        )
    }
}

fn macro_name<const N: usize>(words: [&str; N]) -> String {
    format!("@NAME@_{}", words.join("_").replace(' ', "_").to_uppercase())
}

fn define<const N: usize>(words: [&str; N], value: u32) -> String {
    format!("#define {} {value}u", macro_name(words))
}

fn define_hex<const N: usize>(words: [&str; N], value: u32) -> String {
    format!("#define {} {value:#x}u", macro_name(words))
}

fn register(Entry { row, offset, reset }: &Entry) -> String {
    let name = row.name;
    let mut text = vec![format!("// {}", row.description), define_hex([name, "offset"], *offset)];
    if row.is_array() {
        text.push(define([name, "count"], row.count.into()));
    }
    if let Some(range) = &row.accepts {
        text.push(define([name, "min"], (*range.start()).into()));
        text.push(define([name, "max"], (*range.end()).into()));
    }
    match (row.fixed, reset) {
        (Some(value), _) => text.push(define([name], value.into())),
        (None, Some(value)) => text.push(define([name, "reset"], (*value).into())),
        (None, None) => {}
    }
    let fields = row.fields();
    if fields.len() > 1 {
        text.extend(fields.into_iter().flat_map(|field @ Field { name: part, lowest, .. }| {
            [define([name, part, "shift"], lowest), define_hex([name, part, "mask"], field.mask())]
        }));
    }
    lines(text)
}
