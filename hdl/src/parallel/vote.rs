use rust_hdl::prelude::*;

use crate::Word;
use crate::blocks::{AddIf, AdderTree, several};

/// The `sum` of the weights that are `active`, and their `count`, [`Vote::latency`] clocks after
/// `active`. That may change on every clock, but the weights must hold still meanwhile.
///
/// There are a power of two of inputs. Tie the spare ones low, and synthesis drops their adders.
#[derive(Default, LogicBlock)]
pub struct Vote {
    pub clock: Signal<In, Clock>,
    pub active: Vec<Signal<In, Bit>>,
    pub weight: Vec<Signal<In, Word>>,
    pub sum: Signal<Out, Word>,
    pub count: Signal<Out, Bits<7>>,
    quad: Vec<Quad>,
    tree: AdderTree<16>,
    tally: AdderTree<7>,
}

impl Vote {
    /// Clocks from `active` to the outputs.
    pub fn latency(oscillators: u16) -> u32 {
        Self::levels(oscillators).div_ceil(2) + 1
    }

    fn levels(oscillators: u16) -> u32 {
        oscillators.max(8).next_power_of_two().ilog2()
    }

    pub fn new(oscillators: u16) -> Self {
        let (levels, clocks) = (Self::levels(oscillators), Self::latency(oscillators));
        Self {
            active: several(1 << levels),
            weight: several(1 << levels),
            quad: several(1 << (levels - 2)),
            tree: AdderTree::new(levels - 2, 16, clocks - 2),
            tally: AdderTree::new(levels, 1, clocks),
            ..Default::default()
        }
    }
}

impl Logic for Vote {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, tree, tally);
        for i in 0..self.quad.len() {
            self.quad[i].clock.next = self.clock.val();
            // In reverse, so that a half-used quad has no first stage.
            self.quad[i].a.next = self.weight[4 * i + 3].val();
            self.quad[i].b.next = self.weight[4 * i + 2].val();
            self.quad[i].c.next = self.weight[4 * i + 1].val();
            self.quad[i].d.next = self.weight[4 * i].val();
            self.quad[i].with_a.next = self.active[4 * i + 3].val();
            self.quad[i].with_b.next = self.active[4 * i + 2].val();
            self.quad[i].with_c.next = self.active[4 * i + 1].val();
            self.quad[i].with_d.next = self.active[4 * i].val();
            self.tree.terms[i].next = self.quad[i].sum.val();
        }
        for i in 0..self.active.len() {
            self.tally.terms[i].next = 0.into();
            if self.active[i].val() {
                self.tally.terms[i].next = 1.into();
            }
        }
        self.sum.next = self.tree.sum.val();
        self.count.next = self.tally.sum.val();
    }
}

/// A leaf of the tree: the sum of the chosen ones of four weights, in two clocks. A chain of
/// conditional adders needs no gates in front of it, which saves three cells in seven.
#[derive(Default, LogicBlock)]
struct Quad {
    clock: Signal<In, Clock>,
    a: Signal<In, Word>,
    b: Signal<In, Word>,
    c: Signal<In, Word>,
    d: Signal<In, Word>,
    with_a: Signal<In, Bit>,
    with_b: Signal<In, Bit>,
    with_c: Signal<In, Bit>,
    with_d: Signal<In, Bit>,
    sum: Signal<Out, Word>,
    add_b: AddIf,
    add_c: AddIf,
    add_d: AddIf,
    with_c_late: DFF<Bit>,
    with_d_late: DFF<Bit>,
    half: DFF<Word>,
    whole: DFF<Word>,
}

impl Logic for Quad {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, with_c_late, with_d_late, half, whole);
        self.add_b.base.next = 0.into();
        if self.with_a.val() {
            self.add_b.base.next = self.a.val();
        }
        self.add_b.term.next = self.b.val();
        self.add_b.enable.next = self.with_b.val();
        self.half.d.next = self.add_b.sum.val();
        self.with_c_late.d.next = self.with_c.val();
        self.with_d_late.d.next = self.with_d.val();

        self.add_c.base.next = self.half.q.val();
        self.add_c.term.next = self.c.val();
        self.add_c.enable.next = self.with_c_late.q.val();
        self.add_d.base.next = self.add_c.sum.val();
        self.add_d.term.next = self.d.val();
        self.add_d.enable.next = self.with_d_late.q.val();
        self.whole.d.next = self.add_d.sum.val();
        self.sum.next = self.whole.q.val();
    }
}
