use proptest::prelude::*;

use super::*;
use crate::life::{Point, Space};
use crate::oracle::{evolve, property_config, rules};

/// Decides all 512 blocks of 3×3 cells at once. Block n is at bit n, and its cells are the bits of n.
struct EveryBlock {
    /// Which of the three rows is not in the pair.
    third: usize,
}

fn bits(is_set: impl Fn(usize) -> bool) -> Lanes {
    let word = |word| (0..64).fold(0, |bits, bit| bits | u64::from(is_set(64 * word + bit)) << bit);
    Lanes(std::array::from_fn(word))
}

impl Task for EveryBlock {
    type Output = Lanes;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: impl Circuit<S>) -> Lanes {
        simd.store(simd.by_parts(|part| {
            let cell = |cell: usize| simd.load(bits(|block| block >> cell & 1 == 1)).as_ref()[part];
            let sum =
                |row: usize| RowSum::of(simd, cell(3 * row), cell(3 * row + 1), cell(3 * row + 2));
            let pair = if self.third == 0 { [sum(1), sum(2)] } else { [sum(0), sum(1)] };
            circuit.next(simd, cell(4), pair, sum(self.third))
        }))
    }
}

fn by_the_oracle(rule: &Rule) -> Lanes {
    // On a torus the oracle looks at every cell, as B0 needs.
    let space = Space::torus("5x5".parse().unwrap());
    bits(|block| {
        let live = (0..9)
            .filter(|cell| block >> cell & 1 == 1)
            .map(|cell| Point::new(cell % 3 - 1, cell / 3 - 1));
        evolve(&live.collect(), rule, space, 1).contains(&Point::ORIGIN)
    })
}

#[test]
fn the_circuit_for_neon_is_right_on_any_processor() {
    for third in [0, 2] {
        assert_eq!(
            EveryBlock { third }.run(Portable, conway::WithSelects),
            by_the_oracle(&Rule::conway())
        );
    }
}

proptest! {
    #![proptest_config(property_config(60))]

    #[test]
    fn every_circuit_decides_every_block_as_the_oracle_does(rule in rules()) {
        let expected = by_the_oracle(&rule);
        for (backend, third) in Backend::available().flat_map(|backend| [(backend, 0), (backend, 2)]) {
            prop_assert_eq!(Kernel::new(&rule, backend).run(EveryBlock { third }), expected, "{}", backend.name());
        }
    }
}

#[test]
fn a_limit_on_the_width_is_kept() {
    assert_eq!(Backend::fastest_within(0).name(), "portable");
    assert!(!Backend::fastest_within(256).name().contains("512"));
}
