//! Tests every circuit on every back end, against the rule's own table.

use proptest::prelude::*;

use super::*;
use crate::life::{Point, Rule, Space};
use crate::oracle::{evolve, property_config, rules};

/// Decides all 512 blocks of 3×3 cells. The cells of block n are the bits of n, and its result is
/// at bit n.
struct EveryBlock {
    /// Which of the two rows that are decided at a time is the middle of the blocks.
    middle: usize,
}

fn bits(is_set: impl Fn(usize) -> bool) -> Lanes {
    let word = |word| (0..64).fold(0, |bits, bit| bits | u64::from(is_set(64 * word + bit)) << bit);
    Lanes(std::array::from_fn(word))
}

impl KernelTask for EveryBlock {
    type Output = Lanes;

    /// The blocks overlap if they are all at their bits at once. So they take three turns, in each
    /// of which every third one is there.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: impl Circuit<S>) -> Lanes {
        let mut decided = Lanes::default();
        for turn in 0..3 {
            // Returns a row of the blocks, with the cell `x - 1` to the right of each bit in it.
            let cells = |row: usize, x: usize| {
                simd.load(bits(|bit| {
                    let column = (bit + x + 3 - turn) % 3;
                    (bit + x).wrapping_sub(column) >> (3 * row + column) & 1 == 1
                }))
            };
            let next = simd.by_parts(|part| {
                let row = |row: usize| {
                    let [left, middle, right] = [0, 1, 2].map(|x| cells(row, x).as_ref()[part]);
                    circuit.row(simd, left, middle, right)
                };
                let rows = if self.middle == 0 { [0, 1, 2, 0] } else { [2, 0, 1, 2] };
                circuit.next(simd, [cells(1, 1).as_ref()[part]; 2], rows.map(row))[self.middle]
            });
            decided = decided | simd.store(next) & bits(|bit| bit % 3 == turn);
        }
        decided
    }
}

fn by_the_oracle(rule: &Rule) -> Lanes {
    // Each block lies in a square of 3×3 of its own. On a torus the oracle looks at every cell, as
    // B0 needs.
    let middle =
        |block: usize| Point::new(3 * (block as i64 % 32) - 47, 3 * (block as i64 / 32) - 23);
    let live = (0..512).flat_map(|block| {
        let cells = (0..9).filter(move |cell| block >> cell & 1 == 1);
        cells.map(move |cell| middle(block) + Point::new(cell % 3 - 1, cell / 3 - 1))
    });
    let next = evolve(&live.collect(), rule, Space::torus("96x48".parse().unwrap()), 1);
    bits(|block| next.contains(&middle(block)))
}

#[test]
fn the_circuit_for_neon_is_right_on_any_processor() {
    for middle in [0, 1] {
        assert_eq!(
            EveryBlock { middle }.run(Portable, BySums(conway::WithSelects)),
            by_the_oracle(&Rule::conway())
        );
    }
}

proptest! {
    #![proptest_config(property_config(60))]

    #[test]
    fn every_circuit_decides_every_block_as_the_oracle_does(rule in rules()) {
        let expected = by_the_oracle(&rule);
        for (backend, middle) in Backend::available().flat_map(|backend| [(backend, 0), (backend, 1)]) {
            prop_assert_eq!(Kernel::new(rule.table().unwrap(), backend).run(EveryBlock { middle }), expected, "{}", backend.name());
        }
    }
}

#[test]
fn a_limit_on_the_width_is_kept() {
    assert_eq!(Backend::fastest_within(0).name(), "portable");
    assert!(!Backend::fastest_within(256).name().contains("512"));
}
