//! Circuits for the Life-like rules, which only count neighbours.
//!
//! A number is kept as one vector for each binary digit, so that a few logic instructions add up
//! hundreds of small numbers side by side. A cell's next state follows from its own state and from
//! the *total*, which is the number of live cells in the 3×3 block around it, itself included. The
//! total is the sum of three [`RowSum`]s.

use super::circuit::{Circuit, Row};
use super::simd::Simd;
use crate::life::Table;

/// For each cell, how many of itself and its left and right neighbours are alive. That number is
/// from 0 to 3, and the fields are its two binary digits.
#[derive(Clone, Copy)]
pub struct RowSum<V> {
    pub ones: V,
    pub twos: V,
}

impl<V: Copy> RowSum<V> {
    /// Returns the ones, twos and fours digits of the total of two rows.
    #[inline(always)]
    pub fn plus<S: Simd<Vector = V>>(self, simd: S, other: Self) -> [V; 3] {
        let ones = simd.xor(self.ones, other.ones);
        let [twos, fours] = simd.add(self.twos, other.twos, simd.and(self.ones, other.ones));
        [ones, twos, fours]
    }
}

/// A circuit for a rule that only counts neighbours.
pub trait SumCircuit<S: Simd>: Copy {
    /// Returns the next state of the cells `alive`. The `pair` has the sums of their own row and of
    /// one row beside it, in either order, and `third` has those of the row on the other side.
    fn next(
        self,
        simd: S,
        alive: S::Vector,
        pair: [RowSum<S::Vector>; 2],
        third: RowSum<S::Vector>,
    ) -> S::Vector;
}

/// Makes a [`Circuit`] of a [`SumCircuit`].
#[derive(Clone, Copy)]
pub struct BySums<C>(pub C);

impl<S: Simd, C: SumCircuit<S>> Circuit<S> for BySums<C> {
    /// Returns the ones and the twos digits of the row's [`RowSum`].
    #[inline(always)]
    fn row(self, simd: S, left: S::Vector, cells: S::Vector, right: S::Vector) -> Row<S> {
        simd.add(left, right, cells)
    }

    #[inline(always)]
    fn row_within_words(self, simd: S, cells: S::Vector) -> Row<S> {
        simd.add_neighbours(cells)
    }

    /// Both calls do the same work on the `pair`. Once they are inlined, the compiler does that
    /// work only once.
    #[inline(always)]
    fn next(self, simd: S, alive: [S::Vector; 2], rows: [Row<S>; 4]) -> [S::Vector; 2] {
        let sum = |index: usize| RowSum { ones: rows[index][0], twos: rows[index][1] };
        let pair = [sum(1), sum(2)];
        [self.0.next(simd, alive[0], pair, sum(0)), self.0.next(simd, alive[1], pair, sum(3))]
    }
}

/// Any Life-like rule, as a polynomial in the binary digits of the total, with `xor` for plus and
/// `and` for times. Every function of bits can be written so in exactly one way, which is called
/// its algebraic normal form:
///
/// ```text
///   next = c0 + c1·ones + c2·twos + c3·twos·ones + c4·fours + … + c8·eights + c9·eights·ones
/// ```
///
/// Coefficient n goes with the product of the digits that are set in n. A total is at most 9, so
/// there are ten. Each coefficient depends on the cell's own state, in one of four ways: it is 1
/// never, only for a dead cell, only for a live cell, or always. So the four are prepared as
/// vectors, and each coefficient picks one.
#[derive(Debug, Clone, Copy)]
pub struct AnyRule {
    /// For each term of the polynomial, bit 0 is the coefficient for a dead cell, and bit 1 is that
    /// for a live one.
    coefficients: [u8; 10],
}

impl AnyRule {
    pub fn new(rule: &Table) -> Self {
        // Bit 0 is the next state of a dead cell with this total, and bit 1 is that of a live cell,
        // which has one neighbour fewer because the total includes it.
        let next = |total: u8| {
            u8::from(rule.next_by_count(false, total))
                | u8::from(rule.next_by_count(true, total.saturating_sub(1))) << 1
        };
        // The polynomial's value at the total n is the `xor` of the coefficients whose numbers have
        // no bits but those of n. Since `xor` is its own inverse, the same sum over the values
        // gives back coefficient n.
        let coefficient = |n: usize| {
            (0..=n as u8)
                .filter(|part| part & n as u8 == *part)
                .fold(0, |sum, part| sum ^ next(part))
        };
        Self { coefficients: std::array::from_fn(coefficient) }
    }
}

impl<S: Simd> SumCircuit<S> for AnyRule {
    #[inline(always)]
    fn next(
        self,
        simd: S,
        alive: S::Vector,
        [a, b]: [RowSum<S::Vector>; 2],
        c: RowSum<S::Vector>,
    ) -> S::Vector {
        let [pair_ones, pair_twos, pair_fours] = a.plus(simd, b);
        let ones = simd.xor(pair_ones, c.ones);
        let [twos, carry] = simd.add(pair_twos, c.twos, simd.and(pair_ones, c.ones));
        let fours = simd.xor(pair_fours, carry);
        let eights = simd.and(pair_fours, carry);

        let always = simd.splat(u64::MAX);
        let by_state = [simd.splat(0), simd.xor(alive, always), alive, always];
        // The polynomial is evaluated by Horner's scheme. The digits are taken out one at a time,
        // starting with the ones, and each halves the number of terms. The loop overwrites all five
        // of these first values.
        let mut terms = [ones; 5];
        for (term, [without, with]) in terms.iter_mut().zip(self.coefficients.as_chunks().0) {
            let without = by_state[usize::from(without & 3)];
            let with = by_state[usize::from(with & 3)];
            *term = simd.xor(without, simd.and(ones, with));
        }
        let low = simd.xor(terms[0], simd.and(twos, terms[1]));
        let high = simd.xor(terms[2], simd.and(twos, terms[3]));
        let below_eight = simd.xor(low, simd.and(fours, high));
        simd.xor(below_eight, simd.and(eights, terms[4]))
    }
}
