use rust_hdl::core::ast::{VerilogExpression, VerilogStatement};
use rust_hdl::prelude::*;

use super::several;

/// Puts single bits at given places in a word, with zeros elsewhere.
///
/// `#[hdl_gen]` cannot assign to part of a signal, so this block builds rust-hdl's syntax tree
/// itself.
#[derive(Default, LogicBlock)]
pub struct Pack<const W: usize> {
    pub flags: Vec<Signal<In, Bit>>,
    pub word: Signal<Out, Bits<W>>,
    _places: Vec<usize>,
}

impl<const W: usize> Pack<W> {
    /// One flag for each of `places`.
    pub fn new(places: impl IntoIterator<Item = usize>) -> Self {
        let places: Vec<_> = places.into_iter().collect();
        Self { flags: several(places.len()), word: Default::default(), _places: places }
    }
}

impl<const W: usize> Logic for Pack<W> {
    fn update(&mut self) {
        let set = self._places.iter().zip(&self.flags).filter(|(_, flag)| flag.val());
        self.word.next = set.fold(bits(0), |word, (&place, _)| word.replace_bit(place, true));
    }

    fn connect(&mut self) {
        self.word.connect();
    }

    fn hdl(&self) -> Verilog {
        let word = || VerilogExpression::Signal("word".into());
        let zero = VerilogExpression::Literal(bits::<W>(0).into());
        let flags = (0..self.flags.len()).map(|index| VerilogStatement::SliceAssignment {
            base: word(),
            width: 1,
            offset: VerilogExpression::Literal((self._places[index] as u32).into()),
            replacement: VerilogExpression::Signal(format!("flags${index}")),
        });
        let clear = VerilogStatement::Assignment(word(), zero);
        Verilog::Combinatorial(std::iter::once(clear).chain(flags).collect())
    }
}
