use rust_hdl::prelude::*;
use sbfa_model::registers::{Row, Table};

use super::Selection;
use crate::Word;
use crate::blocks::{AtMost, Pack, Parameter, constant};

/// Looks an address and a value up in a register [`Table`]. The outputs follow one clock later.
#[derive(Default, LogicBlock)]
pub struct Decoder {
    pub clock: Signal<In, Clock>,
    pub address: Signal<In, Word>,
    pub data: Signal<In, Word>,
    /// Nothing is `selected` without this.
    pub enable: Signal<In, Bit>,
    pub selected: Signal<Out, Selection>,
    pub readable: Signal<Out, Bit>,
    pub writable: Signal<Out, Bit>,
    /// `data` is not among the values that the register takes.
    pub out_of_range: Signal<Out, Bit>,
    row: Vec<RowMatch>,
    hits: Pack<32>,
    selection: DFF<Selection>,
    can_read: DFF<Bit>,
    can_write: DFF<Bit>,
    cannot_hold: DFF<Bit>,
}

impl Decoder {
    /// The decoder of `table`.
    pub fn new(table: &Table) -> Self {
        let rows = table.rows();
        Self {
            row: rows.iter().map(RowMatch::new).collect(),
            hits: Pack::new(rows.iter().map(|row| row.register.slot().into())),
            ..Default::default()
        }
    }
}

impl Logic for Decoder {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, selection, can_read, can_write, cannot_hold);
        self.can_read.d.next = false;
        self.can_write.d.next = false;
        self.cannot_hold.d.next = false;
        for i in 0..self.row.len() {
            self.row[i].address.next = self.address.val();
            self.row[i].data.next = self.data.val();
            self.hits.flags[i].next = self.row[i].hit.val();
            if self.row[i].readable.val() {
                self.can_read.d.next = true;
            }
            if self.row[i].writable.val() {
                self.can_write.d.next = true;
            }
            if self.row[i].out_of_range.val() {
                self.cannot_hold.d.next = true;
            }
        }
        if self.enable.val() {
            self.selection.d.next = self.hits.word.val();
        } else {
            self.selection.d.next = 0.into();
        }
        self.selected.next = self.selection.q.val();
        self.readable.next = self.can_read.q.val();
        self.writable.next = self.can_write.q.val();
        self.out_of_range.next = self.cannot_hold.q.val();
    }
}

/// One row of the table. Combinational; every output is low unless the address matches.
#[derive(Default, LogicBlock)]
struct RowMatch {
    address: Signal<In, Word>,
    data: Signal<In, Word>,
    hit: Signal<Out, Bit>,
    readable: Signal<Out, Bit>,
    writable: Signal<Out, Bit>,
    out_of_range: Signal<Out, Bit>,
    base: Parameter<Word>,
    allows_read: Parameter<Bit>,
    allows_write: Parameter<Bit>,
    index: AtMost,
    value: Vec<AtMost>,
    too_low: Vec<AtMost>,
}

impl RowMatch {
    fn new(row: &Row) -> Self {
        let (base, accepts) = (row.register.address(), row.accepts.clone().unwrap_or(0..=u16::MAX));
        assert!(base.is_multiple_of(row.count.next_power_of_two()), "{} is unaligned", row.name);
        Self {
            base: constant(base),
            allows_read: Parameter::new(row.readable),
            allows_write: Parameter::new(row.accepts.is_some()),
            too_low: accepts.start().checked_sub(1).map(AtMost::new).into_iter().collect(),
            index: AtMost::new(row.count - 1),
            value: AtMost::needed_for(*accepts.end()),
            ..Default::default()
        }
    }
}

impl Logic for RowMatch {
    #[hdl_gen]
    fn update(&mut self) {
        self.index.value.next = self.address.val() ^ self.base.val();
        self.hit.next = self.index.holds.val();
        self.readable.next = self.index.holds.val() && self.allows_read.val();
        self.writable.next = self.index.holds.val() && self.allows_write.val();
        self.out_of_range.next = false;
        for i in 0..self.too_low.len() {
            self.too_low[i].value.next = self.data.val();
            if self.index.holds.val() && self.too_low[i].holds.val() {
                self.out_of_range.next = true;
            }
        }
        for i in 0..self.value.len() {
            self.value[i].value.next = self.data.val();
            if self.index.holds.val() && !self.value[i].holds.val() {
                self.out_of_range.next = true;
            }
        }
    }
}
