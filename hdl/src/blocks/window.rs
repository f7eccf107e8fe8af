use rust_hdl::prelude::*;

use super::{Parameter, constant};

/// Stays `open` for a fixed number of clocks after `start`, and counts them from 0 in `position`.
/// A new start may come on the last of them, or later. One on the last keeps the window open, so
/// no `closed` comes between the two.
///
/// ```text
/// start     _‾______
/// opening   _‾‾‾____
/// open      __‾‾‾___
/// position  00012000
/// closed    _____‾__
/// ```
#[derive(Default, LogicBlock)]
pub struct Window {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    pub opening: Signal<Out, Bit>,
    pub open: Signal<Out, Bit>,
    pub position: Signal<Out, Bits<16>>,
    pub closed: Signal<Out, Bit>,
    final_position: Parameter<Bits<16>>,
    reach: Parameter<Bits<16>>,
    staying: Signal<Local, Bit>,
    is_open: DFF<Bit>,
    has_closed: DFF<Bit>,
    count: DFF<Bits<16>>,
}

impl Window {
    /// A window of `clocks`, at least 1.
    pub fn new(clocks: u32) -> Self {
        Self {
            final_position: constant(clocks - 1),
            reach: constant(clocks.next_power_of_two() - 1),
            ..Default::default()
        }
    }
}

impl Logic for Window {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, is_open, has_closed, count);
        // Counting up from 0, the final position is the first to have all of its ones.
        self.staying.next = self.is_open.q.val()
            && ((self.count.q.val() & self.final_position.val()) != self.final_position.val());
        self.opening.next = self.start.val() || self.staying.val();
        self.is_open.d.next = self.opening.val() && !self.reset.val();
        self.has_closed.d.next = self.is_open.q.val() && !self.opening.val() && !self.reset.val();
        if self.staying.val() {
            self.count.d.next = (self.count.q.val() + 1) & self.reach.val();
        } else {
            self.count.d.next = 0.into();
        }
        self.open.next = self.is_open.q.val();
        self.position.next = self.count.q.val();
        self.closed.next = self.has_closed.q.val();
    }
}
