//! Life as a logic circuit that works on 512 cells at once, one at each bit position.
//!
//! A number is kept as one vector for each binary digit, and a full adder is two gates: parity
//! gives the sum's digit and majority the carry. A cell's fate follows from the *total* of the 3×3
//! block around it, itself included, which is found in two stages:
//!
//! 1. [`RowSum`] adds each cell to its left and right neighbours: two gates. Walking down a column
//!    of words, each row's sum serves three rows and is computed once.
//! 2. [`Total`] adds three row sums, ones to ones and twos to twos: four gates.
//!
//! A [`Circuit`] turns the total into the next state, for Conway's rule in three more gates.

use super::simd::Simd;
use super::simd::gate::{A, B, C, EXACTLY_ONE, MAJORITY, PARITY, SELECT};
use crate::life::Rule;

/// For each cell, how many of itself and its left and right neighbours are alive.
#[derive(Clone, Copy)]
pub struct RowSum<V> {
    pub ones: V,
    pub twos: V,
}

impl<V: Copy> RowSum<V> {
    /// Of `cells`, between the words to their `west` and `east`.
    #[inline(always)]
    pub fn between<S: Simd<Vector = V>>(simd: S, west: V, cells: V, east: V) -> Self {
        let left = simd.or(simd.shl::<1>(cells), simd.shr::<63>(west));
        let right = simd.or(simd.shr::<1>(cells), simd.shl::<63>(east));
        Self::add(simd, left, cells, right)
    }

    /// Of `cells` alone, so that the sums at either end of a word come out wrong.
    #[inline(always)]
    pub fn within<S: Simd<Vector = V>>(simd: S, cells: V) -> Self {
        Self::add(simd, simd.shl::<1>(cells), cells, simd.shr::<1>(cells))
    }

    #[inline(always)]
    fn add<S: Simd<Vector = V>>(simd: S, a: V, b: V, c: V) -> Self {
        Self { ones: simd.gate::<PARITY>(a, b, c), twos: simd.gate::<MAJORITY>(a, b, c) }
    }
}

/// The live cells of each 3×3 block: `ones + 2 * carry + 2 * twos + 4 * fours`.
pub struct Total<V> {
    ones: V,
    carry: V,
    twos: V,
    fours: V,
}

pub trait Circuit<S: Simd>: Copy {
    fn decide(self, simd: S, alive: S::Vector, total: Total<S::Vector>) -> S::Vector;

    /// The next state of a row, from the sums of the row above, itself and the row below.
    #[inline(always)]
    fn next(self, simd: S, alive: S::Vector, [a, b, c]: [RowSum<S::Vector>; 3]) -> S::Vector {
        let low = RowSum::add(simd, a.ones, b.ones, c.ones);
        let high = RowSum::add(simd, a.twos, b.twos, c.twos);
        let total = Total { ones: low.ones, carry: low.twos, twos: high.ones, fours: high.twos };
        self.decide(simd, alive, total)
    }
}

/// A cell lives on if the total is 3, or if it is 4 and the cell is alive.
#[derive(Clone, Copy)]
pub struct Conway;

impl<S: Simd> Circuit<S> for Conway {
    /// `marked` is set for the totals 2, 3, 6 and 8. So an odd total is 3 if it is marked, and an
    /// even one is 4 if it is not: it can't be 0, because a live cell counts itself.
    #[inline(always)]
    fn decide(self, simd: S, alive: S::Vector, total: Total<S::Vector>) -> S::Vector {
        let single = simd.gate::<EXACTLY_ONE>(total.carry, total.twos, total.fours);
        let marked = simd.gate::<{ C & !B | B & !C & !A }>(total.ones, total.fours, single);
        simd.gate::<{ A & C | !A & B & !C }>(total.ones, alive, marked)
    }
}

/// Any rule, as a table by total of the next state of a dead and of a live cell.
#[derive(Debug, Clone, Copy)]
pub struct AnyRule<V = bool>([[V; 2]; 10]);

impl AnyRule {
    pub fn new(rule: &Rule) -> Self {
        Self(std::array::from_fn(|total| {
            let total = total as u8;
            [rule.next_by_count(false, total), rule.next_by_count(true, total.saturating_sub(1))]
        }))
    }

    pub fn has_only_middle_totals(&self) -> bool {
        let [[lone_birth, _], one, .., eight, [_, nine]] = self.0;
        !lone_birth && one == [false; 2] && eight == [false; 2] && !nine
    }

    #[inline(always)]
    pub fn splat<S: Simd>(&self, simd: S) -> AnyRule<S::Vector> {
        let mut table = [[simd.splat(0); 2]; 10];
        for (entry, &alive) in table.as_flattened_mut().iter_mut().zip(self.0.as_flattened()) {
            *entry = simd.splat(if alive { u64::MAX } else { 0 });
        }
        AnyRule(table)
    }
}

impl<V: Copy> AnyRule<V> {
    /// The entry for a total of `2 * pairs + ones`. Only a dead cell has 0, only a live one 9.
    #[inline(always)]
    fn entry<S: Simd<Vector = V>>(&self, simd: S, pairs: usize, ones: V, alive: V) -> V {
        let (even, odd) = (self.0[2 * pairs], self.0[2 * pairs + 1]);
        let even = if pairs == 0 { even[0] } else { simd.gate::<SELECT>(alive, even[1], even[0]) };
        let odd = if pairs == 4 { odd[1] } else { simd.gate::<SELECT>(alive, odd[1], odd[0]) };
        simd.gate::<SELECT>(ones, odd, even)
    }
}

impl<S: Simd> Circuit<S> for AnyRule<S::Vector> {
    /// Looks the total up with a tree of selections.
    #[inline(always)]
    fn decide(self, simd: S, alive: S::Vector, total: Total<S::Vector>) -> S::Vector {
        let Total { ones, carry, twos, fours } = total;
        let odd_pairs = simd.xor(carry, twos);
        let mut by_pairs = [ones; 5];
        for (pairs, entry) in by_pairs.iter_mut().enumerate() {
            *entry = self.entry(simd, pairs, ones, alive);
        }
        let [none, one, two, three, four] = by_pairs;
        // With an even number of pairs, `carry` and `twos` agree, and together weigh as `fours`.
        let both = simd.gate::<SELECT>(carry, four, two);
        let neither = simd.gate::<SELECT>(carry, two, none);
        let even = simd.gate::<SELECT>(fours, both, neither);
        let odd = simd.gate::<SELECT>(fours, three, one);
        simd.gate::<SELECT>(odd_pairs, odd, even)
    }
}

/// A rule that gives life only for totals from 2 to 7, as most do, and so needs a smaller tree.
#[derive(Clone, Copy)]
pub struct MiddleTotals<V>(pub AnyRule<V>);

impl<S: Simd> Circuit<S> for MiddleTotals<S::Vector> {
    #[inline(always)]
    fn decide(self, simd: S, alive: S::Vector, total: Total<S::Vector>) -> S::Vector {
        let Total { ones, carry, twos, fours } = total;
        let odd_pairs = simd.xor(carry, twos);
        let (one, three) = (self.0.entry(simd, 1, ones, alive), self.0.entry(simd, 3, ones, alive));
        let even = simd.gate::<{ (A ^ B) & C }>(carry, fours, self.0.entry(simd, 2, ones, alive));
        simd.gate::<SELECT>(odd_pairs, simd.gate::<SELECT>(fours, three, one), even)
    }
}

/// Rows to a turn of a sweep's loop, so that the sums can change roles without being moved.
pub const UNROLL: usize = 4;

/// A walk down a column of words that keeps the last two rows in registers.
pub struct Sweep<V> {
    above: RowSum<V>,
    middle: RowSum<V>,
    middle_cells: V,
}

impl<V: Copy> Sweep<V> {
    /// Starts below two rows of dead cells.
    #[inline(always)]
    pub fn new<S: Simd<Vector = V>>(simd: S) -> Self {
        let dead = simd.splat(0);
        let sum = RowSum { ones: dead, twos: dead };
        Self { above: sum, middle: sum, middle_cells: dead }
    }

    /// Takes in a row, and gives the next state of the row above it.
    #[inline(always)]
    pub fn push<S: Simd<Vector = V>>(
        &mut self,
        simd: S,
        circuit: impl Circuit<S>,
        cells: V,
        sum: RowSum<V>,
    ) -> V {
        let next = circuit.next(simd, self.middle_cells, [self.above, self.middle, sum]);
        *self = Self { above: self.middle, middle: sum, middle_cells: cells };
        next
    }
}
