use rust_hdl::prelude::*;

use super::Byte;
use crate::Word;
use crate::blocks::{Delay, Parameter, constant};

/// Marks each bit's time. `due` is high on one clock of every `clocks_per_bit`, the first time
/// `first` clocks after the last clock of `hold`.
#[derive(Default, LogicBlock)]
struct BitTimer {
    clock: Signal<In, Clock>,
    hold: Signal<In, Bit>,
    due: Signal<Out, Bit>,
    last: Parameter<Word>,
    head_start: Parameter<Word>,
    reach: Parameter<Word>,
    count: DFF<Word>,
}

impl BitTimer {
    fn new(clocks_per_bit: u16, first: u16) -> Self {
        Self {
            last: constant(clocks_per_bit - 1),
            head_start: constant(clocks_per_bit - first),
            reach: constant(clocks_per_bit.next_power_of_two() - 1),
            ..Default::default()
        }
    }
}

impl Logic for BitTimer {
    #[hdl_gen]
    fn update(&mut self) {
        self.count.clock.next = self.clock.val();
        self.due.next = (self.count.q.val() & self.last.val()) == self.last.val();
        if self.hold.val() {
            self.count.d.next = self.head_start.val();
        } else if self.due.val() {
            self.count.d.next = 0.into();
        } else {
            self.count.d.next = (self.count.q.val() + 1) & self.reach.val();
        }
    }
}

/// Receives 8N1 from an asynchronous `line`, sampling each bit in its middle.
///
/// `valid` is high for one clock, in the middle of the stop bit, and `data` holds for a bit's time
/// after that. A byte without its stop bit is dropped, and so is a glitch.
#[derive(Default, LogicBlock)]
pub struct UartIn {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub line: Signal<In, Bit>,
    pub valid: Signal<Out, Bit>,
    pub data: Signal<Out, Byte>,
    synchroniser: Delay<Bit>,
    timer: BitTimer,
    was_high: DFF<Bit>,
    busy: DFF<Bit>,
    /// 0 is the start bit, and 9 the stop bit.
    place: DFF<Bits<4>>,
    shifter: DFF<Byte>,
    complete: DFF<Bit>,
}

impl UartIn {
    pub fn new(clocks_per_bit: u16) -> Self {
        Self {
            synchroniser: Delay::new(2),
            timer: BitTimer::new(clocks_per_bit, clocks_per_bit / 2),
            ..Default::default()
        }
    }
}

impl Logic for UartIn {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, was_high, busy, place, shifter, complete);
        clock!(self, clock, synchroniser, timer);
        self.synchroniser.early.next = self.line.val();
        self.was_high.d.next = self.synchroniser.late.val();
        self.timer.hold.next = !self.busy.q.val();
        self.complete.d.next = false;
        if !self.busy.q.val() {
            self.busy.d.next = self.was_high.q.val() && !self.synchroniser.late.val();
            self.place.d.next = 0.into();
        } else if self.timer.due.val() {
            self.place.d.next = self.place.q.val() + 1;
            if (self.place.q.val() & 9) == 9 {
                self.busy.d.next = false;
                self.complete.d.next = self.synchroniser.late.val();
            } else if !self.place.q.val().any() {
                self.busy.d.next = !self.synchroniser.late.val();
            } else {
                self.shifter.d.next = (self.shifter.q.val() >> 1)
                    | (bit_cast::<8, 1>(self.synchroniser.late.val().into()) << 7);
            }
        }
        if self.reset.val() {
            self.busy.d.next = false;
        }
        self.valid.next = self.complete.q.val();
        self.data.next = self.shifter.q.val();
    }
}

/// Sends 8N1. It takes `data` when `valid` and `ready` are both high. The line is high from
/// power-up on, even before a reset.
#[derive(Default, LogicBlock)]
pub struct UartOut {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub valid: Signal<In, Bit>,
    pub ready: Signal<Out, Bit>,
    pub data: Signal<In, Byte>,
    pub line: Signal<Out, Bit>,
    timer: BitTimer,
    busy: DFF<Bit>,
    low: DFF<Bit>,
    /// The bits to come, under the stop bit. The byte is over when none is left.
    shifter: DFF<Bits<9>>,
}

impl UartOut {
    pub fn new(clocks_per_bit: u16) -> Self {
        Self { timer: BitTimer::new(clocks_per_bit, clocks_per_bit), ..Default::default() }
    }
}

impl Logic for UartOut {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, busy, low, shifter);
        self.timer.clock.next = self.clock.val();
        self.timer.hold.next = !self.busy.q.val();
        if !self.busy.q.val() {
            self.busy.d.next = self.valid.val();
            self.low.d.next = self.valid.val();
            self.shifter.d.next = bit_cast::<9, 8>(self.data.val()) | 0x100;
        } else if self.timer.due.val() {
            self.busy.d.next = self.shifter.q.val().any();
            self.low.d.next = self.shifter.q.val().any() && !self.shifter.q.val().get_bit(0);
            self.shifter.d.next = self.shifter.q.val() >> 1;
        }
        if self.reset.val() {
            self.busy.d.next = false;
            self.low.d.next = false;
        }
        self.ready.next = !self.busy.q.val();
        self.line.next = !self.low.q.val();
    }
}
