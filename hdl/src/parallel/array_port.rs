use rust_hdl::prelude::*;

use crate::Word;
use crate::blocks::{Parameter, Window, constant};
use crate::shell::{Rows, Selection};

/// Reads and writes one period or weight by turning the bank's rings once, which costs far less
/// than a multiplexer over all of them. `done` follows the strobe by two clocks more than there
/// are oscillators.
#[derive(Default, LogicBlock)]
pub struct ArrayPort {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub selected: Signal<In, Selection>,
    pub read: Signal<In, Bit>,
    pub write: Signal<In, Bit>,
    pub address: Signal<In, Word>,
    pub data: Signal<In, Word>,
    /// One of the two arrays is selected.
    pub chosen: Signal<Out, Bit>,
    pub element: Signal<Out, Word>,
    pub element_valid: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,
    pub will_shift: Signal<Out, Bit>,
    pub period_out: Signal<In, Word>,
    pub weight_out: Signal<In, Word>,
    pub period_in: Signal<Out, Word>,
    pub weight_in: Signal<Out, Word>,
    row: Rows,
    index_mask: Parameter<Word>,
    on_period: Signal<Local, Bit>,
    on_weight: Signal<Local, Bit>,
    arriving: Signal<Local, Bit>,
    turn: Window,
    writing: DFF<Bit>,
    at_index: DFF<Bit>,
    finished: DFF<Bit>,
}

impl ArrayPort {
    pub fn new(oscillators: u16) -> Self {
        Self {
            index_mask: constant(oscillators.next_power_of_two() - 1),
            turn: Window::new(oscillators.into()),
            ..Default::default()
        }
    }
}

impl Logic for ArrayPort {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, turn, at_index, finished);
        dff_setup!(self, clock, writing);
        self.on_period.next = self.selected.val().get_bit(self.row.period.val().index());
        self.on_weight.next = self.selected.val().get_bit(self.row.weight.val().index());
        self.chosen.next = self.on_period.val() || self.on_weight.val();
        self.turn.reset.next = self.reset.val();
        self.turn.start.next = self.chosen.val() && (self.read.val() || self.write.val());
        if self.read.val() || self.write.val() || self.reset.val() {
            self.writing.d.next = self.write.val();
        }
        // The rings turn one clock behind the window, which gives this comparison its own clock.
        self.arriving.next =
            self.turn.position.val() == (self.address.val() & self.index_mask.val());
        self.at_index.d.next = self.turn.open.val() && self.arriving.val();

        self.element.next = self.weight_out.val();
        self.period_in.next = self.period_out.val();
        self.weight_in.next = self.weight_out.val();
        if self.on_period.val() {
            self.element.next = self.period_out.val();
            if self.at_index.q.val() && self.writing.q.val() {
                self.period_in.next = self.data.val();
            }
        }
        if self.on_weight.val() {
            if self.at_index.q.val() && self.writing.q.val() {
                self.weight_in.next = self.data.val();
            }
        }
        self.element_valid.next = self.at_index.q.val() && !self.writing.q.val();
        self.will_shift.next = self.turn.open.val();
        self.finished.d.next = self.turn.closed.val();
        self.done.next = self.finished.q.val();
    }
}
