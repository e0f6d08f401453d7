//! The leaves of the quadtree, which are bitmaps of 16×16 cells.

use std::array;

use crate::life::{Point, Rect};

/// A square of 16×16 cells, four rows to a word. Bit x of a row is column x.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Leaf(pub [u64; 4]);

impl Leaf {
    /// The level of a leaf. A square of level n is 2^n cells wide.
    pub const LEVEL: u32 = 4;
    pub(crate) const SIDE: i64 = 16;
    pub(crate) const EMPTY: Self = Self([0; 4]);

    #[inline]
    pub(crate) fn from_rows(mut row: impl FnMut(usize) -> u16) -> Self {
        Self(array::from_fn(|word| {
            (0..4).fold(0, |bits, y| bits | u64::from(row(4 * word + y)) << (16 * y))
        }))
    }

    /// Returns the 16×16 cells whose top left corner is at (x, y) in the square of 32×32 that these
    /// four leaves make.
    pub fn window([nw, ne, sw, se]: [Self; 4], x: usize, y: usize) -> Self {
        Self::from_rows(|row| {
            let (west, east) = if y + row < 16 { (nw, ne) } else { (sw, se) };
            let row = (y + row) % 16;
            ((u32::from(west.row(row)) | u32::from(east.row(row)) << 16) >> x) as u16
        })
    }

    pub(crate) fn row(self, y: usize) -> u16 {
        (self.0[y / 4] >> (16 * (y % 4))) as u16
    }

    pub(crate) fn add_to_row(&mut self, y: usize, cells: u16) {
        self.0[y / 4] |= u64::from(cells) << (16 * (y % 4));
    }

    pub(crate) fn population(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub(crate) fn bounds(self) -> Option<Rect> {
        let in_any_word = self.0.into_iter().fold(0, |any, word| any | word);
        let columns = (0..4).fold(0, |any, row| any | (in_any_word >> (16 * row)) as u16);
        let first = self.0.iter().position(|&word| word != 0)?;
        let last = self.0.iter().rposition(|&word| word != 0)?;
        let top = 4 * first as u32 + self.0[first].trailing_zeros() / 16;
        let bottom = 4 * last as u32 + self.0[last].ilog2() / 16;
        Some(Rect::spanning(
            Point::new(columns.trailing_zeros().into(), top.into()),
            Point::new(columns.ilog2().into(), bottom.into()),
        ))
    }

    pub(crate) fn mirrored(self) -> Self {
        Self::from_rows(|y| self.row(y).reverse_bits())
    }

    pub(crate) fn transposed(self) -> Self {
        Self::from_rows(|y| (0..16).fold(0, |row, x| row | (self.row(x) >> y & 1) << x))
    }

    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        (0..16)
            .flat_map(move |y| set_bits(self.row(y).into()).map(move |x| Point::new(x, y as i64)))
    }
}

/// Returns the positions of the ones in `word`, lowest first.
pub fn set_bits(mut word: u64) -> impl Iterator<Item = i64> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| i64::from(word.trailing_zeros()))?;
        word &= word - 1;
        Some(position)
    })
}
