use rust_hdl::prelude::*;
use sbfa_model::Shape;

use super::{DivisorQueue, Index};
use crate::blocks::{Parameter, constant};

/// Chooses the weights of a pass, one per clock from [`Walk::LATENCY`] clocks after `start`.
///
/// A pass goes over `all` of them, or over those of the last step taken, and then `ends`. With
/// `run` it goes on through the next steps, each of which `arrives`, until `stop`. `first` begins
/// each sum. Between passes, `index` follows `idle_index` by a clock.
#[derive(Default, LogicBlock)]
pub struct Walk {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub restart: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    pub all: Signal<In, Bit>,
    pub run: Signal<In, Bit>,
    pub stepped: Signal<In, Bit>,
    pub stop: Signal<In, Bit>,
    pub idle_index: Signal<In, Index>,
    pub index: Signal<Out, Index>,
    pub present: Signal<Out, Bit>,
    pub first: Signal<Out, Bit>,
    pub arrives: Signal<Out, Bit>,
    pub ends: Signal<Out, Bit>,
    last_index: Parameter<Index>,
    last: Signal<Local, Bit>,
    queue: DivisorQueue,
    starting: DFF<Bit>,
    opening: DFF<Bit>,
    live: DFF<Bit>,
    place: DFF<Index>,
    chosen: DFF<Index>,
    is_present: DFF<Bit>,
    is_first: DFF<Bit>,
    step_over: DFF<Bit>,
    pass_over: DFF<Bit>,
}

impl Walk {
    pub const LATENCY: u32 = 3;

    /// `stepped` comes `lag` clocks after `arrives`.
    pub fn new(shape: Shape, lag: u32) -> Self {
        Self {
            last_index: constant(shape.oscillators - 1),
            queue: DivisorQueue::new(shape, lag + 1),
            ..Default::default()
        }
    }
}

impl Logic for Walk {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, queue, starting, opening, live, place, chosen, is_present, is_first);
        clock!(self, clock, step_over, pass_over);
        self.queue.restart.next = self.restart.val();
        self.queue.start.next = self.start.val();
        self.queue.ahead.next = self.run.val();
        self.queue.stepped.next = self.stepped.val();
        self.starting.d.next = self.start.val();
        self.opening.d.next = self.starting.q.val();

        if !self.live.q.val() {
            self.chosen.d.next = self.idle_index.val();
            self.is_present.d.next = false;
            self.last.next = false;
        } else if self.all.val() {
            self.chosen.d.next = self.place.q.val();
            self.is_present.d.next = true;
            self.last.next = (self.place.q.val() & self.last_index.val()) == self.last_index.val();
        } else {
            self.chosen.d.next = self.queue.index.val();
            self.is_present.d.next = self.queue.present.val();
            self.last.next = self.queue.last.val();
        }
        if self.live.q.val() {
            self.place.d.next = self.place.q.val() + 1;
        } else {
            self.place.d.next = 0.into();
        }
        self.is_first.d.next = self.opening.q.val() || self.step_over.q.val();
        self.step_over.d.next = self.last.val() && self.run.val();
        self.pass_over.d.next = self.last.val() && !self.run.val();
        self.live.d.next = !self.reset.val()
            && !self.stop.val()
            && (self.starting.q.val()
                || (self.live.q.val() && (self.run.val() || !self.last.val())));

        self.index.next = self.chosen.q.val();
        self.present.next = self.is_present.q.val();
        self.first.next = self.is_first.q.val();
        self.arrives.next = self.step_over.q.val();
        self.ends.next = self.pass_over.q.val();
    }
}
