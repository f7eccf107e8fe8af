use rust_hdl::prelude::*;

use super::Frame;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Phase {
    Waking,
    Fill,
    Idle,
    Seek,
    Sum,
    Recount,
    Regather,
    Run,
    Aim,
    Scan,
    Blend,
}

/// Orders the frames and the passes over the weights.
///
/// ```text
/// reset    ─► fill
/// advance  ─► [sum ─► recount ─► regather] ─► run
/// hit      ─► scan ─► blend
/// ```
///
/// Once the tally is stale, an advance sums the weights, takes off the votes since the restart, and
/// gathers those since the last action. Each of these series of frames, and a scan, begins with one
/// that is `rewound`, and ends with one that has `caught_up`.
#[derive(Default, LogicBlock)]
pub struct Control {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub advance: Signal<In, Bit>,
    pub seeking: Signal<In, Bit>,
    pub last: Signal<In, Bit>,
    pub feedback: Signal<In, Bit>,
    pub hit: Signal<In, Bit>,
    /// Strobe: the tally is stale.
    pub unsettle: Signal<In, Bit>,
    pub caught_up: Signal<In, Bit>,
    pub acts: Signal<In, Bit>,
    pub ended: Signal<In, Bit>,
    pub frame: Signal<Out, Frame>,
    pub rewound: Signal<Out, Bit>,
    /// Strobe: begin a pass.
    pub start: Signal<Out, Bit>,
    /// Strobe, with `start`: the scan is over.
    pub scanned: Signal<Out, Bit>,
    /// Strobe: the last action missed.
    pub missed: Signal<Out, Bit>,
    pub stepped: Signal<Out, Bit>,
    pub stopped: Signal<Out, Bit>,
    pub acted: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,
    // What the present frame or pass does. That of a pass is valid from the clock after `start`.
    pub recounting: Signal<Out, Bit>,
    pub running: Signal<Out, Bit>,
    pub scanning: Signal<Out, Bit>,
    pub filling: Signal<Out, Bit>,
    pub summing: Signal<Out, Bit>,
    pub blending: Signal<Out, Bit>,
    begins: Signal<Local, Bit>,
    closing: Signal<Local, Bit>,
    phase: DFF<Phase>,
    clocks: DFF<Frame>,
    rewinding: DFF<Bit>,
    stale: DFF<Bit>,
    on_last: DFF<Bit>,
    starting: DFF<Bit>,
    learning: DFF<Bit>,
    missing: DFF<Bit>,
    stepping: DFF<Bit>,
    stopping: DFF<Bit>,
    acting: DFF<Bit>,
    finishing: DFF<Bit>,
    is_recount: DFF<Bit>,
    is_run: DFF<Bit>,
    is_scan: DFF<Bit>,
    is_fill: DFF<Bit>,
    is_sum: DFF<Bit>,
    is_blend: DFF<Bit>,
}

impl Logic for Control {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, phase, rewinding, stale, on_last, is_recount, is_run);
        clock!(self, clock, clocks, starting, learning, missing, stepping, stopping, acting);
        clock!(self, clock, finishing, is_scan, is_fill, is_sum, is_blend);
        self.begins.next = false;
        self.starting.d.next = false;
        self.learning.d.next = false;
        self.missing.d.next = false;
        self.stepping.d.next = false;
        self.stopping.d.next = false;
        self.acting.d.next = false;
        self.finishing.d.next = false;
        self.closing.next = self.clocks.q.val().get_bit(15);
        if self.closing.val() {
            self.rewinding.d.next = false;
        }
        if self.stepping.q.val() {
            self.on_last.d.next = self.last.val();
        }
        if self.unsettle.val() {
            self.stale.d.next = true;
        }

        match self.phase.q.val() {
            Phase::Waking => {
                self.starting.d.next = true;
                self.phase.d.next = Phase::Fill;
            }
            Phase::Idle => {
                if self.advance.val() && self.seeking.val() {
                    self.stepping.d.next = true;
                    self.phase.d.next = Phase::Seek;
                } else if self.advance.val() && self.stale.q.val() {
                    self.starting.d.next = true;
                    self.phase.d.next = Phase::Sum;
                } else if self.advance.val() {
                    self.begins.next = true;
                    self.stepping.d.next = true;
                    self.is_run.d.next = true;
                    self.phase.d.next = Phase::Run;
                } else if self.feedback.val() && self.hit.val() {
                    self.phase.d.next = Phase::Aim;
                } else if self.feedback.val() {
                    self.missing.d.next = true;
                    self.finishing.d.next = true;
                }
            }
            Phase::Seek => {
                self.stepping.d.next = !self.last.val();
                self.stopping.d.next = self.last.val();
                if self.last.val() {
                    self.phase.d.next = Phase::Idle;
                }
            }
            Phase::Sum => {
                self.stale.d.next = false;
                self.rewinding.d.next = true;
                self.is_recount.d.next = true;
                self.begins.next = self.ended.val();
                if self.ended.val() {
                    self.phase.d.next = Phase::Recount;
                }
            }
            Phase::Recount => {
                self.begins.next = self.closing.val();
                if self.closing.val() && self.caught_up.val() {
                    self.rewinding.d.next = true;
                    self.is_recount.d.next = false;
                    self.phase.d.next = Phase::Regather;
                }
            }
            Phase::Regather => {
                self.begins.next = self.closing.val();
                if self.closing.val() && self.caught_up.val() {
                    self.stepping.d.next = true;
                    self.is_run.d.next = true;
                    self.phase.d.next = Phase::Run;
                }
            }
            Phase::Run => {
                if self.closing.val() && (self.acts.val() || self.on_last.q.val()) {
                    self.stopping.d.next = true;
                    self.acting.d.next = self.acts.val();
                    self.is_run.d.next = false;
                    self.phase.d.next = Phase::Idle;
                } else if self.closing.val() {
                    self.begins.next = true;
                    self.stepping.d.next = true;
                }
            }
            Phase::Aim => {
                self.begins.next = true;
                self.rewinding.d.next = true;
                self.stale.d.next = true;
                self.phase.d.next = Phase::Scan;
            }
            Phase::Scan => {
                self.begins.next = self.closing.val() && !self.caught_up.val();
                if self.closing.val() && self.caught_up.val() {
                    self.starting.d.next = true;
                    self.learning.d.next = true;
                    self.phase.d.next = Phase::Blend;
                }
            }
            _ => {
                self.finishing.d.next = self.ended.val();
                if self.ended.val() {
                    self.phase.d.next = Phase::Idle;
                }
            }
        }
        self.clocks.d.next =
            (self.clocks.q.val() << 1) | bit_cast::<16, 1>(self.begins.val().into());
        if self.reset.val() {
            self.phase.d.next = Phase::Waking;
            self.clocks.d.next = 0.into();
            self.starting.d.next = false;
            self.rewinding.d.next = false;
            self.is_recount.d.next = false;
            self.is_run.d.next = false;
        }

        self.is_scan.d.next = self.phase.q.val() == Phase::Scan;
        self.is_fill.d.next = self.phase.q.val() == Phase::Fill;
        self.is_sum.d.next = self.phase.q.val() == Phase::Sum;
        self.is_blend.d.next = self.phase.q.val() == Phase::Blend;
        self.frame.next = self.clocks.q.val();
        self.rewound.next = self.rewinding.q.val();
        self.start.next = self.starting.q.val();
        self.scanned.next = self.learning.q.val();
        self.missed.next = self.missing.q.val();
        self.stepped.next = self.stepping.q.val();
        self.stopped.next = self.stopping.q.val();
        self.acted.next = self.acting.q.val();
        self.done.next = self.finishing.q.val();
        self.recounting.next = self.is_recount.q.val();
        self.running.next = self.is_run.q.val();
        self.scanning.next = self.is_scan.q.val();
        self.filling.next = self.is_fill.q.val();
        self.summing.next = self.is_sum.q.val();
        self.blending.next = self.is_blend.q.val();
    }
}
