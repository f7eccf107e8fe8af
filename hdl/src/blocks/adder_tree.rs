use rust_hdl::prelude::*;

use super::{Parameter, constant, several};

/// Adds a power of two of terms, modulo `2^W`. It takes new terms on every clock, and their sum
/// follows a fixed number of clocks later. A clock has time for one level of adders or for two.
///
/// ```text
/// terms[0] ─┬─(+)─▯─┐
/// terms[1] ─┘       ├─(+)─▯─ sum
/// terms[2] ─┬─(+)─▯─┘
/// terms[3] ─┘
/// ```
#[derive(Default, LogicBlock)]
pub struct AdderTree<const W: usize> {
    pub clock: Signal<In, Clock>,
    pub terms: Vec<Signal<In, Bits<W>>>,
    pub sum: Signal<Out, Bits<W>>,
    /// In heap order: the children of node `i` are `2i + 1` and `2i + 2`, and the terms come last.
    node: Vec<Signal<Local, Bits<W>>>,
    adder: Vec<Signal<Local, Bits<W>>>,
    held: Vec<DFF<Bits<W>>>,
    /// Whether each adder ends a clock. If not, synthesis drops its flip-flops.
    holds: Vec<Parameter<Bit>>,
    /// The bits that each adder can set, so that synthesis drops the others.
    reach: Vec<Parameter<Bits<W>>>,
}

impl<const W: usize> AdderTree<W> {
    /// A tree for `2^levels` terms, each of which fits in `term_bits`. It takes `clocks`, from half
    /// of `levels` up to all of them.
    pub fn new(levels: u32, term_bits: u32, clocks: u32) -> Self {
        let terms = 1 << levels;
        // Each adder's level, counted from 0 at the terms. The lowest levels pair up.
        let heights = (0..terms - 1).map(|adder: usize| levels - 1 - (adder + 1).ilog2());
        let holds = |height: u32| height % 2 == 1 || height / 2 >= levels - clocks;
        let reach = |height: u32| (1_u64 << (term_bits + height + 1).min(W as u32)) - 1;
        Self {
            terms: several(terms),
            node: several(2 * terms - 1),
            adder: several(terms - 1),
            held: several(terms - 1),
            holds: heights.clone().map(holds).map(Parameter::new).collect(),
            reach: heights.map(reach).map(constant).collect(),
            ..Default::default()
        }
    }
}

impl<const W: usize> Logic for AdderTree<W> {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..self.adder.len() {
            if self.holds[i].val() {
                self.node[i].next = self.held[i].q.val();
            } else {
                self.node[i].next = self.adder[i].val();
            }
        }
        // This loop runs once. It names the first term's place, which an index cannot compute.
        for first in self.adder.len()..self.terms.len() {
            for i in 0..self.terms.len() {
                self.node[first + i].next = self.terms[i].val();
            }
        }
        for i in 0..self.adder.len() {
            self.adder[i].next =
                (self.node[2 * i + 1].val() + self.node[2 * i + 2].val()) & self.reach[i].val();
            self.held[i].clock.next = self.clock.val();
            self.held[i].d.next = self.adder[i].val();
        }
        self.sum.next = self.node[0].val();
    }
}
