use rust_hdl::prelude::*;

/// Holds which oscillators beat on each of the next few steps.
///
/// The adder tree works on steps that the executive has not decided yet, and an action throws
/// that work away. Counters cannot run backwards, so they fill this queue, and only its reader
/// returns. The reader rests on `step`; on each clock of `run_ahead` it moves one further.
/// `queued` shows that step on the next clock.
///
/// The queue drives the counters through `tick` and `clear`, and takes their `beats` on each
/// tick. It stops them one clock after `pause`, and clears them on `restart`.
#[derive(Default, LogicBlock)]
pub struct BeatQueue {
    pub clock: Signal<In, Clock>,
    pub restart: Signal<In, Bit>,
    pub pause: Signal<In, Bit>,
    pub tick: Signal<Out, Bit>,
    pub clear: Signal<Out, Bit>,
    pub beats: Signal<In, Bits<64>>,
    pub step: Signal<In, Bits<4>>,
    pub run_ahead: Signal<In, Bit>,
    pub queued: Signal<Out, Bits<64>>,
    lead: Signal<Local, Bits<4>>,
    wanted: Signal<Local, Bits<4>>,
    memory: RAM<Bits<64>, 4>,
    ticking: DFF<Bit>,
    writer: DFF<Bits<4>>,
    reader: DFF<Bits<4>>,
}

impl Logic for BeatQueue {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, ticking, writer, reader);
        // The counters stop one tick late, so 15 ahead at most. While steps are taken they stay
        // 12 ahead, and the reader is never more than 6.
        self.lead.next = self.writer.q.val() - self.step.val();
        self.ticking.d.next =
            self.restart.val() || (!self.pause.val() && ((self.lead.val() & 14) != 14));
        if self.restart.val() {
            self.writer.d.next = 0.into();
        } else if self.ticking.q.val() {
            self.writer.d.next = self.writer.q.val() + 1;
        }
        if self.run_ahead.val() {
            self.wanted.next = self.reader.q.val() + 1;
        } else {
            self.wanted.next = self.step.val();
        }
        self.reader.d.next = self.wanted.val();

        self.memory.write_clock.next = self.clock.val();
        self.memory.write_enable.next = self.ticking.q.val();
        self.memory.write_address.next = self.writer.q.val();
        self.memory.write_data.next = self.beats.val();
        self.memory.read_clock.next = self.clock.val();
        self.memory.read_address.next = self.wanted.val();
        self.queued.next = self.memory.read_data.val();
        self.tick.next = self.ticking.q.val() || self.restart.val();
        self.clear.next = self.restart.val();
    }
}
