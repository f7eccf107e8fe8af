use rust_hdl::core::ast::{VerilogExpression, VerilogStatement};
use rust_hdl::prelude::*;

use super::several;

/// Gathers single bits into a word, `flags[0]` lowest, with zeros above the last.
///
/// `#[hdl_gen]` cannot assign to part of a signal, so this block builds rust-hdl's syntax tree
/// itself.
#[derive(Default, LogicBlock)]
pub struct Pack<const W: usize> {
    pub flags: Vec<Signal<In, Bit>>,
    pub word: Signal<Out, Bits<W>>,
}

impl<const W: usize> Pack<W> {
    /// Packs `count` bits, from 1 to `W`.
    pub fn new(count: usize) -> Self {
        Self { flags: several(count), word: Default::default() }
    }
}

impl<const W: usize> Logic for Pack<W> {
    fn update(&mut self) {
        let flags = self.flags.iter().enumerate().filter(|(_, flag)| flag.val());
        self.word.next = flags.fold(bits(0), |word, (index, _)| word.replace_bit(index, true));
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
            offset: VerilogExpression::Literal((index as u32).into()),
            replacement: VerilogExpression::Signal(format!("flags${index}")),
        });
        let clear = VerilogStatement::Assignment(word(), zero);
        Verilog::Combinatorial(std::iter::once(clear).chain(flags).collect())
    }
}
