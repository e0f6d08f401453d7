//! 32×32 cells that are stepped in registers, for the tiles and for HashLife.
//!
//! A row is half a word, so sixteen rows fill a [`Lanes`]. The even rows form one *set* and the odd
//! rows another. Within a set every fourth row comes first, and then those in between:
//!
//! ```text
//!   even   0  4  8  …  28     2  6  10  …  30
//!   odd    1  5  9  …  29     3  7  11  …  31
//! ```
//!
//! Each of these four *quarters* fills a register of 256 bits. The rows beside a row are then at
//! the same place in two other quarters, and need not be moved into line. The exception is that the
//! last quarter lies above the first, but one place further on.
//!
//! Nothing is known of the cells beyond the square, so with each generation one more ring of cells
//! at its edge is wrong. Callers keep only the middle.

use super::circuit::Circuit;
use super::simd::{Lanes, Simd};

/// A square as it lies in memory: its even rows, and its odd rows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Rows(pub [Lanes; 2]);

impl Rows {
    pub const FULL: Self = Self([Lanes::all(true); 2]);

    /// Makes a square in which bit x of `row(y)` is the cell at (x, y).
    pub fn from_fn(row: impl Fn(usize) -> u32) -> Self {
        let mut rows = Self::default();
        (0..32).for_each(|y| rows.add_bits(Self::bit_of(0, y), row(y).into()));
        rows
    }

    /// Returns where the cell at (x, y) is among the 1024 bits of the square. The 512 bits of the
    /// even rows come first.
    #[inline(always)]
    pub fn bit_of(x: usize, y: usize) -> usize {
        y % 2 * 512 + y / 2 % 2 * 256 + y / 4 * 32 + x
    }

    /// Returns the bits from `bit` to the end of its word.
    #[inline(always)]
    pub fn bits_from(&self, bit: usize) -> u64 {
        self.0[bit / 512 % 2].0[bit / 64 % 8] >> (bit % 64)
    }

    /// Sets the `bits` from the place `bit` onwards. Those that would pass the end of its word are
    /// lost.
    #[inline(always)]
    pub fn add_bits(&mut self, bit: usize, bits: u64) {
        self.0[bit / 512 % 2].0[bit / 64 % 8] |= bits << (bit % 64);
    }

    /// Returns row `y`, in which bit x is the cell in column x.
    #[inline(always)]
    pub fn get(&self, y: usize) -> u32 {
        self.bits_from(Self::bit_of(0, y)) as u32
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        (self.0[0] | self.0[1]).0.into_iter().fold(0, |any, word| any | word) == 0
    }
}

impl AsRef<[Lanes]> for Rows {
    #[inline(always)]
    fn as_ref(&self) -> &[Lanes] {
        &self.0
    }
}

impl AsMut<[Lanes]> for Rows {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [Lanes] {
        &mut self.0
    }
}

/// A square in registers.
#[derive(Clone, Copy)]
pub struct Square<S: Simd> {
    pub even: S::Wide,
    pub odd: S::Wide,
}

impl<S: Simd> Square<S> {
    #[inline(always)]
    pub fn load(simd: S, Rows([even, odd]): &Rows) -> Self {
        Self { even: simd.load(*even), odd: simd.load(*odd) }
    }

    #[inline(always)]
    pub fn rows(self, simd: S) -> Rows {
        Rows([simd.store(self.even), simd.store(self.odd)])
    }

    /// Advances the square by one generation.
    #[inline(always)]
    pub fn step(&mut self, simd: S, circuit: impl Circuit<S>) {
        let even = rows(simd, circuit, self.even);
        let odd = rows(simd, circuit, self.odd);
        let above = [simd.rows_above(odd[0]), simd.rows_above(odd[1])];
        let below = [simd.rows_below(even[0]), simd.rows_below(even[1])];
        for part in 0..S::PARTS {
            let upper = &mut self.even.as_mut()[part];
            let lower = &mut self.odd.as_mut()[part];
            let row =
                |[first, second]: &[S::Wide; 2]| [first.as_ref()[part], second.as_ref()[part]];
            let rows = [row(&above), row(&even), row(&odd), row(&below)];
            [*upper, *lower] = circuit.next(simd, [*upper, *lower], rows);
        }
    }
}

/// Does the circuit's first stage for a set of rows. The shifts carry a bit between the two rows in
/// a word, but that spoils only the outermost columns, which go wrong anyway.
#[inline(always)]
fn rows<S: Simd>(simd: S, circuit: impl Circuit<S>, set: S::Wide) -> [S::Wide; 2] {
    let [mut first, mut second] = [set; 2];
    for (part, &cells) in set.as_ref().iter().enumerate() {
        [first.as_mut()[part], second.as_mut()[part]] = circuit.row_within_words(simd, cells);
    }
    [first, second]
}
