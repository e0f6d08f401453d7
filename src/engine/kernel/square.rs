//! 32×32 cells that are stepped in registers, for the tiles and for HashLife.
//!
//! A row is half a word, and sixteen rows fill a [`Lanes`]. The even rows go in one and the odd rows
//! in another, so that of the two rows beside any row, one is at the same place in the other set:
//!
//! ```text
//!   even   0  2  4  …  30       row 2 lies between row 1, which is one place lower,
//!   odd    1  3  5  …  31       and row 3, which is at the same place
//! ```
//!
//! Nothing is known of the cells beyond the square, so with each generation one more ring of cells
//! at its edge is wrong. Callers keep only the middle.

use super::circuit::{Circuit, RowSum};
use super::simd::Simd;

#[derive(Clone, Copy)]
pub struct Square<S: Simd> {
    pub even: S::Wide,
    pub odd: S::Wide,
}

impl<S: Simd> Square<S> {
    #[inline(always)]
    pub fn step(&mut self, simd: S, circuit: impl Circuit<S>) {
        let (even, odd) = (row_sums(simd, self.even), row_sums(simd, self.odd));
        let above = RowSum { ones: simd.halves_up(odd.ones), twos: simd.halves_up(odd.twos) };
        let below = RowSum { ones: simd.halves_down(even.ones), twos: simd.halves_down(even.twos) };
        for index in 0..S::PARTS {
            let pair = [part::<S>(even, index), part::<S>(odd, index)];
            let (even, odd) = (&mut self.even.as_mut()[index], &mut self.odd.as_mut()[index]);
            *even = circuit.next(simd, *even, pair, part::<S>(above, index));
            *odd = circuit.next(simd, *odd, pair, part::<S>(below, index));
        }
    }
}

#[inline(always)]
fn row_sums<S: Simd>(simd: S, rows: S::Wide) -> RowSum<S::Wide> {
    let mut sums = RowSum { ones: rows, twos: rows };
    for (index, &cells) in rows.as_ref().iter().enumerate() {
        let sum = RowSum::of(simd, simd.shl::<1>(cells), cells, simd.shr::<1>(cells));
        (sums.ones.as_mut()[index], sums.twos.as_mut()[index]) = (sum.ones, sum.twos);
    }
    sums
}

#[inline(always)]
fn part<S: Simd>(sums: RowSum<S::Wide>, index: usize) -> RowSum<S::Vector> {
    RowSum { ones: sums.ones.as_ref()[index], twos: sums.twos.as_ref()[index] }
}
