//! The blocks that compute.

use proptest::{collection::vec, prelude::*};
use sbfa_hdl::blocks::{AddIf, AdderTree, AtMost, Divider, Multiplier, Mux4, Pack};

use crate::{before, low, seeded, settle, unsigned};

/// Divides each `(head, tail, divisor)` in turn, with `idle` clocks more than needed for each.
fn check_divisions<const W: usize, const Q: usize>(
    operands: impl IntoIterator<Item = (u64, u64, u64)>,
    idle: usize,
) {
    let mut divider = Divider::<W, Q>::new();
    let mut earlier = 0;
    for (head, tail, divisor) in operands {
        divider.start.next = true;
        divider.head.next = low(head);
        divider.tail.next = low(tail);
        divider.divisor.next = low(divisor);
        clock!(divider);
        // The operands need not be held.
        divider.start.next = false;
        divider.head.next = low(!head);
        divider.tail.next = low(!tail);
        divider.divisor.next = low(!divisor);
        (0..Q).for_each(|_| clock!(divider));

        let quotient = (head << (Q - 1) | tail >> 1) / divisor;
        for extra in 0..=idle {
            if extra > 0 {
                clock!(divider);
            }
            let seen = (divider.quotient.val().to_u64(), divider.earlier.val().to_u64());
            assert_eq!(seen, (quotient, earlier), "{head}, {tail} over {divisor}");
        }
        earlier = quotient;
    }
}

fn divisions(width: u32, quotient_bits: u32) -> impl Strategy<Value = Vec<(u64, u64, u64)>> {
    let fit = |(head, tail, divisor): (u64, u64, u64)| {
        (head % (2 * divisor.max(1)), tail, divisor.max(1))
    };
    vec((unsigned(width), unsigned(quotient_bits), unsigned(width - 1)).prop_map(fit), 1..5)
}

#[test]
fn a_small_divider_is_right_for_all_operands() {
    let operands = (1..8).flat_map(|divisor| {
        (0..2 * divisor).flat_map(move |head| (0..16).map(move |tail| (head, tail, divisor)))
    });
    check_divisions::<4, 4>(operands, 0);
}

#[test]
fn at_most_is_right_for_every_value() {
    for bound in [0, 1, 0x5a5a, 0x7fff, 0x8000, 0xfffe] {
        let mut comparator = AtMost::new(bound);
        for value in 0..=u16::MAX {
            comparator.value.next = low(value);
            settle(&mut comparator);
            assert_eq!(comparator.holds.val(), value <= bound, "{value} <= {bound}");
        }
    }
}

#[test]
fn only_the_largest_bound_needs_no_comparator() {
    assert_eq!([0, 0xfffe, 0xffff].map(|bound| AtMost::needed_for(bound).len()), [1, 1, 0]);
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn add_if_adds_only_when_enabled(base in unsigned(16), term in unsigned(16), enable: bool) {
        let mut adder = AddIf::default();
        adder.base.next = low(base);
        adder.term.next = low(term);
        adder.enable.next = enable;
        settle(&mut adder);
        let seen = u64::from(adder.carry.val()) << 16 | adder.sum.val().to_u64();
        prop_assert_eq!(seen, base + term * u64::from(enable));
    }

    #[test]
    fn mux4_gives_each_option(options: [u16; 4]) {
        let mut mux = Mux4::default();
        for (port, option) in mux.option.iter_mut().zip(options) {
            port.next = low(option);
        }
        for (index, option) in options.into_iter().enumerate() {
            mux.upper.next = index >= 2;
            mux.odd.next = index % 2 == 1;
            settle(&mut mux);
            prop_assert_eq!(mux.chosen.val().to_u16(), option);
        }
    }

    #[test]
    fn pack_puts_the_first_flag_lowest(count in 1..=64_usize, words in vec(unsigned(64), 2)) {
        let mut pack = Pack::<64>::new(0..count);
        for word in words {
            for (index, flag) in pack.flags.iter_mut().enumerate() {
                flag.next = word >> index & 1 == 1;
            }
            settle(&mut pack);
            prop_assert_eq!(pack.word.val().to_u64(), word & u64::MAX >> (64 - count));
        }
    }

    #[test]
    fn the_adder_tree_takes_a_clock_per_level_or_two(
        levels in 1..=4_u32,
        term_bits in 1..=8_u32,
        mut rows in vec(vec(unsigned(8), 16), 8),
    ) {
        // Full terms reach the top bit of every adder.
        rows.push(vec![0xff; 16]);
        let term = |raw: &u64| raw >> (8 - term_bits);
        for clocks in levels.div_ceil(2)..=levels {
            let mut tree = AdderTree::<8>::new(levels, term_bits, clocks);
            for now in 0..rows.len() + clocks as usize {
                for (port, raw) in tree.terms.iter_mut().zip(&rows[now % rows.len()]) {
                    port.next = low(term(raw));
                }
                let sum = clock!(tree, |tree| tree.sum.val().to_u64());
                if let Some(row) = before(&rows, now, clocks) {
                    prop_assert_eq!(sum, row[..1 << levels].iter().map(term).sum::<u64>() % 256);
                }
            }
        }
    }

    #[test]
    fn the_multiplier_takes_operands_on_every_clock(
        operands in vec((unsigned(16), unsigned(16), unsigned(32)), 16),
    ) {
        let mut multiplier = Multiplier::default();
        for now in 0..operands.len() + Multiplier::LATENCY as usize {
            let (x, y, addend) = operands[now % operands.len()];
            multiplier.x.next = low(x);
            multiplier.y.next = low(y);
            multiplier.addend.next = low(addend);
            if let Some((_, _, addend)) = before(&operands, now, Multiplier::LATENCY - 1) {
                multiplier.addend_top.next = low(addend >> 24);
            }
            let product = clock!(multiplier, |multiplier| multiplier.product.val().to_u64());
            if let Some((x, y, addend)) = before(&operands, now, Multiplier::LATENCY) {
                prop_assert_eq!(product, (x * y + addend) % (1 << 32));
            }
        }
    }

    #[test]
    fn the_update_units_dividers_divide_and_hold(
        for_g in divisions(17, 15),
        for_b in divisions(8, 19),
        idle in 0..3_usize,
    ) {
        check_divisions::<17, 15>(for_g, idle);
        check_divisions::<8, 19>(for_b, idle);
    }
}
