use rust_hdl::prelude::*;
use sbfa_model::Design;
use sbfa_model::registers::Table;

use super::{Access, Field};
use crate::Word;
use crate::blocks::{Parameter, constant};

/// The three registers of [`Design::settings`], which only the host changes. A write shows on the
/// next clock; `read_data` is combinational.
#[derive(Default, LogicBlock)]
pub struct Settings {
    pub access: Access,
    pub read_data: Signal<Out, Word>,
    pub value: [Signal<Out, Word>; 3],
    /// The bits that each can have, so that synthesis drops the others.
    reach: [Parameter<Word>; 3],
    field: [Field<16>; 3],
}

impl Settings {
    /// Settings that reset to those of `design`.
    pub fn new(design: &Design) -> Self {
        let (table, (first, values)) = (Table::new(design), design.settings());
        let rows = [0, 1, 2].map(|offset| {
            let (row, _) = table.find(first.address() + offset).expect("a setting has a row");
            (row, values[usize::from(offset)])
        });
        Self {
            reach: rows.map(|(row, _)| constant(u16::MAX >> (16 - row.bits()))),
            field: rows.map(|(row, value)| Field::new(row.register, value)),
            ..Default::default()
        }
    }
}

impl Logic for Settings {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..self.field.len() {
            Access::link(&mut self.access, &mut self.field[i].access);
            self.field[i].change.next = false;
            self.field[i].changed.next = 0.into();
            self.value[i].next = self.field[i].value.val() & self.reach[i].val();
        }
        self.read_data.next = (self.field[0].shown.val() & self.reach[0].val())
            | (self.field[1].shown.val() & self.reach[1].val())
            | (self.field[2].shown.val() & self.reach[2].val());
    }
}
