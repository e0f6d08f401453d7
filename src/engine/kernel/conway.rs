//! Conway's rule, in a circuit for each kind of gate that processors have.
//!
//! The *total* is the number of live cells in the 3×3 block around a cell, itself included. The
//! cell is alive next if the total is 3, or if it is 4 and the cell is alive. The circuits are the
//! smallest that a computer search found, so not every intermediate value has a tidy meaning. A
//! test runs each through all 512 blocks.
//!
//! The table counts the logic instructions for one register of cells. They are those for its row
//! sum, half of those for the *pair* of rows that it shares with the row beside it (see
//! `circuit.rs`), and those that it needs for itself:
//!
//! | Gates | Row sum | Half of the pair's | The row's own | In all |
//! |---|--:|--:|--:|--:|
//! | two inputs (AVX2, SSE2) | 5 | 2 | 10 | 17 |
//! | those and a select (NEON) | 3 | 3 | 6 | 12 |
//! | any of three inputs (AVX-512) | 2 | 0 | 7 | 9 |

use super::simd::Simd;
use super::sums::{RowSum, SumCircuit};

/// The circuit for AVX2 and for the portable back end.
#[derive(Clone, Copy)]
pub struct WithTwoInputGates;

impl<S: Simd> SumCircuit<S> for WithTwoInputGates {
    /// Applies Conway's rule with gates of two inputs. The total's ones and twos digits agree for
    /// 0, 3, 4, 7 and 8. An even total needs a live cell, which rules out 0, as a live cell counts
    /// itself. That leaves 7 and 8 to be ruled out.
    #[inline(always)]
    fn next(
        self,
        simd: S,
        alive: S::Vector,
        [a, b]: [RowSum<S::Vector>; 2],
        c: RowSum<S::Vector>,
    ) -> S::Vector {
        let pair_ones = simd.xor(a.ones, b.ones);
        let pair_twos = simd.xor(a.twos, b.twos);
        let ones = simd.xor(pair_ones, c.ones);
        // This is set where the ones digits of the three rows are not all equal. Their carry into
        // the twos is `ones_are_mixed ^ ones`, so the next line gives the `xor` of the total's twos
        // digit and its ones digit.
        let ones_are_mixed = simd.or(pair_ones, simd.xor(b.ones, c.ones));
        let digits_differ = simd.xor(simd.xor(pair_twos, c.twos), ones_are_mixed);
        let may_live = simd.and_not(simd.or(alive, ones), digits_differ);
        // This value is right only where `may_live` is set, and means nothing elsewhere.
        let is_below_seven = simd
            .xor(simd.and(a.twos, b.twos), simd.or(simd.xor(a.ones, pair_twos), ones_are_mixed));
        simd.and(may_live, is_below_seven)
    }
}

/// The circuit for NEON, which can choose between two bits by a third in one instruction.
#[cfg(any(test, target_arch = "aarch64"))]
#[derive(Clone, Copy)]
pub struct WithSelects;

#[cfg(any(test, target_arch = "aarch64"))]
impl<S: Simd> SumCircuit<S> for WithSelects {
    /// The pair is added up in full. The selects then pick one of two answers: `has_one_two` is
    /// right where the total's ones digit settles the matter, and `otherwise` in the other cases.
    #[inline(always)]
    fn next(
        self,
        simd: S,
        alive: S::Vector,
        [a, b]: [RowSum<S::Vector>; 2],
        c: RowSum<S::Vector>,
    ) -> S::Vector {
        let [pair_ones, pair_twos, pair_fours] = a.plus(simd, b);
        let odd_twos = simd.xor(pair_twos, c.twos);
        let has_one_two = simd.and_not(odd_twos, pair_fours);
        let otherwise = simd.select(simd.select(pair_ones, pair_fours, odd_twos), c.ones, alive);
        let choice = simd.select(c.ones, otherwise, simd.select(pair_fours, pair_twos, pair_ones));
        simd.select(choice, has_one_two, otherwise)
    }
}

#[cfg(target_arch = "x86_64")]
pub use three_inputs::{ThreeInputGates, WithThreeInputGates, truth_table};

#[cfg(target_arch = "x86_64")]
mod three_inputs {
    use truth_table::{A, B, C, EXACTLY_ONE};

    use super::{RowSum, Simd, SumCircuit};

    /// An instruction set that computes any function of three bits in one instruction.
    pub trait ThreeInputGates: Simd {
        /// Applies any function of three bits at every position. See [`truth_table`].
        fn gate<const TABLE: i32>(
            self,
            a: Self::Vector,
            b: Self::Vector,
            c: Self::Vector,
        ) -> Self::Vector;
    }

    /// The truth tables that `gate` takes. Bit n of a table is the result when the inputs a, b and
    /// c are the binary digits of n. `A`, `B` and `C` are the tables of the inputs themselves, so
    /// any bitwise expression in them gives the table of that expression.
    pub mod truth_table {
        pub const A: i32 = 0b1111_0000;
        pub const B: i32 = 0b1100_1100;
        pub const C: i32 = 0b1010_1010;

        pub const PARITY: i32 = A ^ B ^ C;
        pub const MAJORITY: i32 = A & B | B & C | A & C;
        pub const EXACTLY_ONE: i32 = PARITY & !MAJORITY;
    }

    /// The circuit for AVX-512.
    #[derive(Clone, Copy)]
    pub struct WithThreeInputGates;

    impl<S: ThreeInputGates> SumCircuit<S> for WithThreeInputGates {
        /// The total is `ones + 2 * carry + 2 * twos + 4 * fours`, and `candidate` is set for the
        /// totals 2, 3, 6 and 8. So an odd total is 3 if it is a candidate, and an even one is 4 if
        /// it is not: it can't be 0, because a live cell counts itself.
        #[inline(always)]
        fn next(
            self,
            simd: S,
            alive: S::Vector,
            [a, b]: [RowSum<S::Vector>; 2],
            c: RowSum<S::Vector>,
        ) -> S::Vector {
            let [ones, carry] = simd.add(a.ones, b.ones, c.ones);
            let [twos, fours] = simd.add(a.twos, b.twos, c.twos);
            let single = simd.gate::<EXACTLY_ONE>(carry, twos, fours);
            let candidate = simd.gate::<{ C & !B | B & !C & !A }>(ones, fours, single);
            simd.gate::<{ A & C | !A & B & !C }>(ones, alive, candidate)
        }
    }
}
