//! The sieve core: thousands of oscillators, whose periods are the multiples of one stride, with
//! floating-point weights in block RAM.
//!
//! The active oscillators of a step are its divisors. Their weights stream through one pipeline,
//! which multiplies each by a factor and then sums them, or rounds them and writes them back.
//!
//! ```text
//! wheel ─► queue ─► walk ─► weight RAM ─► × factor ─► accumulator ─► executive
//!                               ▲            │ ▲           │
//!                               └─ rounder ◄─┘ └─ divider ◄┴─ ratio ◄─ feedback
//! ```

mod accumulator;
mod control;
mod queue;
mod ratio;
mod rounder;
mod to_float;
mod walk;
mod weight_ram;
mod wheel;

pub use accumulator::Accumulator;
pub use control::Control;
pub use queue::DivisorQueue;
pub use ratio::Ratio;
pub use rounder::Rounder;
use rust_hdl::prelude::*;
use sbfa_model::{Design, SWEEP_SHIFT, SieveWeight};
pub use to_float::ToFloat;
pub use walk::Walk;
pub use weight_ram::WeightRam;
pub use wheel::Wheel;

use crate::blocks::{Delay, Divider, Multiplier, Parameter, constant};
use crate::shell::{BodySide, Rows};
use crate::{Executive, Lfsr, Word};

/// Which oscillator.
pub type Index = Bits<14>;
/// The power of two in a weight.
pub type Exponent = Bits<5>;
/// A weight, or a sum of them, as a whole number.
pub type Whole = Bits<32>;

/// Clocks from the choice of a weight to its term, its product, its new value and its sum.
const TERM: u32 = WeightRam::LATENCY + 1;
const PRODUCT: u32 = TERM + Multiplier::LATENCY;
const ROUNDED: u32 = PRODUCT + Rounder::LATENCY;
const SUM: u32 = TERM + Accumulator::LATENCY;

/// Joins the sieve's blocks to each other and to the shell.
#[derive(Default, LogicBlock)]
pub struct SieveBody {
    pub clock: Signal<In, Clock>,
    pub shell: BodySide,
    row: Rows,
    initial_weight: Parameter<Word>,
    shift_up: Parameter<Bits<8>>,
    shift_down: Parameter<Bits<8>>,
    on_weight: Signal<Local, Bit>,
    pub(crate) control: Control,
    pub(crate) walk: Walk,
    pub(crate) weights: WeightRam,
    pub(crate) accumulator: Accumulator,
    pub(crate) executive: Executive<25>,
    lfsr: Lfsr,
    pub(crate) ratio: Ratio,
    /// The factor of a run, which is the total's reciprocal, or that of an update.
    pub(crate) divider: Divider<17, 16>,
    rounder: Rounder,
    // What goes down the pipeline beside each weight.
    present_at_weight: Delay<Bit>,
    first_at_weight: Delay<Bit>,
    index_at_product: Delay<Index>,
    index_at_rounded: Delay<Index>,
    store_at_rounded: Delay<Bit>,
    arrives_before_sum: Delay<Bit>,
    ends_at_sum: Delay<Bit>,
    access: Delay<Bit>,
    accessed: DFF<Bit>,
    mantissa: DFF<Word>,
    exponent: DFF<Exponent>,
    factor: DFF<Word>,
    present: DFF<Bit>,
    first: DFF<Bit>,
    by_quotient: DFF<Bit>,
    stores: DFF<Bit>,
    power: DFF<Bits<8>>,
    write: DFF<Bit>,
    write_index: DFF<Index>,
    write_data: DFF<Word>,
}

impl SieveBody {
    pub fn new(design: &Design) -> Self {
        let shape = design.shape();
        Self {
            initial_weight: constant(SieveWeight::initial(shape.oscillators).0),
            shift_up: constant(SWEEP_SHIFT),
            shift_down: constant(SWEEP_SHIFT.wrapping_neg()),
            control: Control::new(),
            walk: Walk::new(shape, SUM),
            weights: WeightRam::new(shape),
            accumulator: Accumulator::new(),
            executive: Executive::new(Walk::LATENCY + SUM),
            lfsr: Lfsr::double(design.seed()),
            ratio: Ratio::new(),
            divider: Divider::new(),
            rounder: Rounder::new(shape.weight_bits),
            present_at_weight: Delay::new(WeightRam::LATENCY),
            first_at_weight: Delay::new(WeightRam::LATENCY),
            index_at_product: Delay::new(PRODUCT),
            index_at_rounded: Delay::new(Rounder::LATENCY),
            store_at_rounded: Delay::new(ROUNDED),
            arrives_before_sum: Delay::new(SUM - 1),
            ends_at_sum: Delay::new(SUM),
            access: Delay::new(2),
            ..Default::default()
        }
    }
}

impl Logic for SieveBody {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, control, walk, weights, accumulator, executive, lfsr, ratio, divider);
        clock!(self, clock, rounder, present_at_weight, first_at_weight, index_at_product);
        clock!(self, clock, index_at_rounded, store_at_rounded, arrives_before_sum, ends_at_sum);
        clock!(self, clock, access, accessed, mantissa, exponent, factor, present, first);
        clock!(self, clock, by_quotient, stores, power, write, write_index, write_data);
        self.on_weight.next = self.shell.selected.val().get_bit(self.row.weight.val().index());

        self.control.reset.next = self.shell.reset.val();
        self.control.stirred.next = self.lfsr.stirred.val();
        self.control.advance.next = self.shell.advance.val();
        self.control.seeking.next = self.shell.seeking.val();
        self.control.stopped.next = self.executive.stopped.val();
        self.control.feedback.next = self.shell.feedback.val();
        self.control.written.next = self.shell.write.val() && self.on_weight.val();
        self.control.ended.next = self.ends_at_sum.late.val();
        self.control.sum.next = self.accumulator.sum.val();
        self.control.too_large.next = self.accumulator.too_large.val();
        self.control.ratio_finished.next = self.ratio.finished.val();

        // Choose a weight, and read it.
        self.walk.reset.next = self.shell.reset.val();
        self.walk.restart.next = self.shell.restart.val();
        self.walk.start.next = self.control.start.val();
        self.walk.all.next = self.control.all.val();
        self.walk.run.next = self.control.running.val();
        self.walk.stepped.next = self.executive.stepped.val();
        self.walk.stop.next = self.executive.stopped.val();
        self.walk.idle_index.next = self.shell.address.val().get_bits::<14>(0);
        self.weights.read_index.next = self.walk.index.val();
        self.present_at_weight.early.next = self.walk.present.val();
        self.first_at_weight.early.next = self.walk.first.val();
        self.arrives_before_sum.early.next = self.walk.arrives.val() && !self.shell.reset.val();
        self.ends_at_sum.early.next = self.walk.ends.val() && !self.shell.reset.val();

        // Multiply it, and sum.
        self.by_quotient.d.next = self.control.running.val() || self.control.scaling.val();
        if self.control.in_ratio.val() {
            self.mantissa.d.next = self.ratio.mantissa.val();
            self.exponent.d.next = self.ratio.exponent.val();
            self.factor.d.next = self.ratio.factor.val();
            self.present.d.next = true;
            self.first.d.next = self.ratio.first.val();
        } else {
            self.mantissa.d.next = (self.weights.read_data.val() << 4) | 0x8000;
            self.exponent.d.next = self.weights.read_data.val().get_bits::<5>(11);
            self.factor.d.next = 0x8000.into();
            if self.by_quotient.q.val() {
                self.factor.d.next = self.divider.quotient.val();
            }
            self.present.d.next = self.present_at_weight.late.val();
            self.first.d.next = self.first_at_weight.late.val();
        }
        self.accumulator.mantissa.next = self.mantissa.q.val();
        self.accumulator.exponent.next = self.exponent.q.val();
        self.accumulator.factor.next = self.factor.q.val();
        self.accumulator.present.next = self.present.q.val();
        self.accumulator.first.next = self.first.q.val();

        self.executive.reset.next = self.shell.reset.val();
        self.executive.advance.next =
            self.control.start.val() && self.control.running.val() && !self.shell.reset.val();
        self.executive.last.next = self.shell.last.val();
        self.executive.seeking.next = self.shell.seeking.val();
        self.executive.arriving.next = self.arrives_before_sum.late.val();
        self.executive.probability.next = self.accumulator.sum.val();
        self.executive.draw_inverted.next = self.lfsr.state_inverted.val().get_bits::<25>(7);
        self.lfsr.reset.next = self.shell.reset.val();
        self.lfsr.leap.next = (self.executive.stepped.val() && !self.shell.seeking.val())
            || self.control.updated.val();
        self.lfsr.unstick.next = self.shell.advance.val() && !self.shell.seeking.val();
        self.lfsr.selected.next = self.shell.selected.val();
        self.lfsr.write.next = self.shell.write.val();
        self.lfsr.data.next = self.shell.data.val();

        // Find the factor.
        self.ratio.reset.next = self.shell.reset.val();
        self.ratio.start.next = self.control.start_ratio.val();
        self.ratio.hit.next = self.shell.hit.val();
        self.ratio.sensitive.next = self.shell.setting_0.val().get_bit(0);
        self.ratio.reward.next = self.shell.data.val();
        self.ratio.alpha.next = self.shell.setting_1.val();
        self.ratio.beta.next = self.shell.setting_2.val();
        self.ratio.inactive.next = self.control.total.val();
        self.ratio.product.next = self.accumulator.product.val();
        self.ratio.sum.next = self.accumulator.sum.val();
        self.divider.reset.next = self.shell.reset.val();
        self.divider.start.next = self.ratio.divide.val() || self.control.invert_total.val();
        self.divider.tail.next = 0.into();
        if self.control.in_ratio.val() {
            self.divider.head.next = bit_cast::<17, 16>(self.ratio.above.val());
            self.divider.divisor.next = bit_cast::<17, 16>(self.ratio.below.val());
        } else {
            // The least total, 2²⁵, stands for a probability of 1.
            self.divider.head.next = 0x2000.into();
            self.divider.divisor.next =
                bit_cast::<17, 16>(self.control.total.val().get_bits::<16>(12));
        }

        // Round the product, and write it back.
        self.stores.d.next = self.control.filling.val()
            || self.control.shifting.val()
            || (self.control.scaling.val() && self.ratio.moves.val());
        if self.control.scaling.val() {
            self.power.d.next = self.ratio.power.val();
        } else if self.control.shift_down.val() {
            self.power.d.next = self.shift_down.val();
        } else {
            self.power.d.next = self.shift_up.val();
        }
        self.store_at_rounded.early.next = self.walk.present.val() && self.stores.q.val();
        self.index_at_product.early.next = self.walk.index.val();
        self.index_at_rounded.early.next = self.index_at_product.late.val();
        self.rounder.product.next = self.accumulator.product.val();
        self.rounder.exponent.next = self.accumulator.exponent_late.val();
        self.rounder.power.next = self.power.q.val();
        self.rounder.noise.next = self.lfsr.state_inverted.val().get_bits::<16>(0);
        self.rounder.index.next = self.index_at_product.late.val();
        self.write.d.next = self.store_at_rounded.late.val() || self.control.written.val();
        if self.store_at_rounded.late.val() {
            self.write_index.d.next = self.index_at_rounded.late.val();
            self.write_data.d.next = self.rounder.weight.val();
            if self.control.filling.val() {
                self.write_data.d.next = self.initial_weight.val();
            }
        } else {
            self.write_index.d.next = self.shell.address.val().get_bits::<14>(0);
            self.write_data.d.next = self.shell.data.val();
        }
        self.weights.write.next = self.write.q.val();
        self.weights.write_index.next = self.write_index.q.val();
        self.weights.write_data.next = self.write_data.q.val();

        self.access.early.next =
            self.on_weight.val() && (self.shell.read.val() || self.shell.write.val());
        self.accessed.d.next = self.access.late.val();
        self.shell.stepped.next = self.executive.stepped.val();
        self.shell.stopped.next = self.executive.stopped.val();
        self.shell.acted.next = self.executive.acted.val();
        self.shell.rewind.next = false;
        self.shell.rewound_step.next = 0.into();
        self.shell.slow.next =
            self.on_weight.val() || self.shell.selected.val().get_bit(self.row.seed.val().index());
        self.shell.read_data.next = self.lfsr.read_data.val();
        self.shell.element.next = self.weights.read_data.val();
        self.shell.element_valid.next = self.access.late.val();
        self.shell.done.next = self.control.done.val() || self.accessed.q.val();
    }
}
