use rust_hdl::prelude::*;

use super::{Frame, Log, Votes};

/// Finds the step of a hit's event, while frames go over the steps that it can have come on.
///
/// With an age that is the first of them, and only its beats share the reward. Otherwise all do,
/// and it is the step on which the votes reach three quarters of their `total`.
#[derive(Default, LogicBlock)]
pub struct Locator {
    pub clock: Signal<In, Clock>,
    pub frame: Signal<In, Frame>,
    /// Strobe: a hit or a miss begins.
    pub feedback: Signal<In, Bit>,
    pub scanning: Signal<In, Bit>,
    pub aged: Signal<In, Bit>,
    /// The frame is on the step before the first.
    pub rewound: Signal<In, Bit>,
    pub caught_up: Signal<In, Bit>,
    pub waiting: Signal<In, Votes>,
    pub waiting_log: Signal<In, Log>,
    pub log: Signal<In, Log>,
    pub total: Signal<Out, Log>,
    pub sharing: Signal<Out, Bit>,
    /// The action had less than 1/128 of the votes.
    pub surprised: Signal<Out, Bit>,
    /// Strobe, on clock 15: the frame is on the event's step.
    pub found: Signal<Out, Bit>,
    progress: Signal<Local, Bits<10>>,
    /// Inverted, so that subtracting it needs no inverters.
    total_inverted: DFF<Log>,
    unexpected: DFF<Bit>,
    shares: DFF<Bit>,
    reached: DFF<Bit>,
    on_event: DFF<Bit>,
    finding: DFF<Bit>,
    searching: DFF<Bit>,
}

impl Logic for Locator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, total_inverted, unexpected, searching);
        clock!(self, clock, shares, reached, on_event, finding);
        if self.feedback.val() {
            self.total_inverted.d.next = !self.waiting_log.val();
            self.unexpected.d.next = !self.waiting.val().get_bits::<9>(15).any();
            self.searching.d.next = true;
        } else if self.frame.val().get_bit(14) && self.aged.val() && self.rewound.val() {
            self.total_inverted.d.next = !self.log.val();
        }
        self.shares.d.next = self.scanning.val()
            && !self.caught_up.val()
            && (self.rewound.val() || !self.aged.val());

        // This is 511 less the sixteenths of an octave that are missing. Seven make a quarter.
        self.progress.next = bit_cast::<10, 9>(self.waiting_log.val())
            + bit_cast::<10, 9>(self.total_inverted.q.val());
        self.reached.d.next =
            self.progress.val().get_bit(9) || self.progress.val().get_bits::<6>(3).all();
        self.on_event.d.next = self.aged.val()
            || self.caught_up.val()
            || (self.reached.q.val() && !self.total_inverted.q.val().all());
        self.finding.d.next = self.frame.val().get_bit(14)
            && self.scanning.val()
            && self.searching.q.val()
            && self.on_event.q.val()
            && !self.rewound.val();
        if self.finding.q.val() {
            self.searching.d.next = false;
        }
        self.total.next = !self.total_inverted.q.val();
        self.sharing.next = self.shares.q.val();
        self.surprised.next = self.unexpected.q.val();
        self.found.next = self.finding.q.val();
    }
}
