use rust_hdl::prelude::*;

use super::{Parameter, constant, several};

/// Adds a power of two of terms, modulo `2^W`. It takes new terms on every clock, and their sum
/// follows one clock later for each level.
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
    adder: Vec<DFF<Bits<W>>>,
    /// The bits that each adder can set, so that synthesis drops the others.
    reach: Vec<Parameter<Bits<W>>>,
}

impl<const W: usize> AdderTree<W> {
    /// A tree for `2^levels` terms, each of which fits in `term_bits`.
    pub fn new(levels: u32, term_bits: u32) -> Self {
        let terms = 1 << levels;
        let bits_of = |adder: usize| (term_bits + levels - (adder + 1).ilog2()).min(W as u32);
        Self {
            terms: several(terms),
            node: several(2 * terms - 1),
            adder: several(terms - 1),
            reach: (0..terms - 1).map(|adder| constant((1_u64 << bits_of(adder)) - 1)).collect(),
            ..Default::default()
        }
    }
}

impl<const W: usize> Logic for AdderTree<W> {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..self.adder.len() {
            self.node[i].next = self.adder[i].q.val();
        }
        // This loop runs once. It names the first term's place, which an index cannot compute.
        for first in self.adder.len()..self.terms.len() {
            for i in 0..self.terms.len() {
                self.node[first + i].next = self.terms[i].val();
            }
        }
        for i in 0..self.adder.len() {
            self.adder[i].clock.next = self.clock.val();
            self.adder[i].d.next =
                (self.node[2 * i + 1].val() + self.node[2 * i + 2].val()) & self.reach[i].val();
        }
        self.sum.next = self.node[0].val();
    }
}
