//! The cells of one tile, laid out for the kernel.
//!
//! A tile is the middle 24×24 cells of the kernel's [`Square`]. The *margin* around it is four
//! cells deep, so after four generations that has gone wrong all through, and the tile is still
//! right.
//!
//! The square lies over four tiles of the other grid, and takes 16×16 cells from each:
//!
//! ```text
//!   ┌───────────┬───────────┐
//!   │ nw        │        ne │
//!   │   ┌───────┼───────┐   │
//!   │   │ ╔═════╪═════╗ │   │      ═  the tile
//!   ├───┼─╫─────┼─────╫─┼───┤
//!   │   │ ╚═════╪═════╝ │   │      The line round it is its square.
//!   │   └───────┼───────┘   │
//!   │ sw        │        se │
//!   └───────────┴───────────┘
//! ```

use crate::engine::kernel::{Lanes, Rows, Simd, Square};
use crate::life::Point;
use crate::life::cells::set_bits;

pub const SIDE: i64 = 24;
/// The two grids are this far apart in each direction. The *place* of a tile is the position of its
/// top left cell, counted in this unit.
pub const OFFSET: i64 = SIDE / 2;
pub const MARGIN: usize = 4;
/// A mask with a bit for each cell in a row of a tile.
const ROW: u64 = (1 << SIDE) - 1;

/// Returns a mask for these `columns` in both of the rows that a word holds.
pub const fn in_both_rows(columns: u64) -> u64 {
    columns | columns << 32
}

/// The cells of a square that are the tile's own, in either of its sets of rows.
pub const TILE: Lanes = {
    const ALL: u64 = in_both_rows(ROW << MARGIN);
    Lanes([ALL << 32, ALL, ALL, ALL >> 32, ALL << 32, ALL, ALL, ALL >> 32])
};

/// Says which of the two grids is meant. Both coordinates of a place are even in one, and odd in
/// the other.
#[derive(Clone, Copy)]
pub enum Parity {
    Even,
    Odd,
}

impl Parity {
    pub fn other(self) -> Self {
        match self {
            Self::Even => Self::Odd,
            Self::Odd => Self::Even,
        }
    }

    /// Returns the place of the tile of this grid that has `cell`.
    #[inline]
    pub fn place_of(self, cell: Point) -> Point {
        let first = self as i64;
        let place = |at: i64| (at - first * OFFSET).div_euclid(SIDE) * 2 + first;
        Point::new(place(cell.x), place(cell.y))
    }
}

/// Puts a tile's square together from the four tiles that it lies over.
#[inline(always)]
pub fn square_over<S: Simd>(simd: S, [nw, ne, sw, se]: [&Rows; 4]) -> Square<S> {
    let even =
        side_by_side(simd, simd.stacked(&nw.0[0], &sw.0[0]), simd.stacked(&ne.0[0], &se.0[0]));
    let odd =
        side_by_side(simd, simd.stacked(&nw.0[1], &sw.0[1]), simd.stacked(&ne.0[1], &se.0[1]));
    Square { even, odd }
}

/// Returns rows that have the last 16 columns of a `west` tile, and then the first 16 of an `east`
/// one.
#[inline(always)]
fn side_by_side<S: Simd>(simd: S, west: S::Wide, east: S::Wide) -> S::Wide {
    let is_west = simd.splat(in_both_rows(0xffff));
    simd.by_parts(
        #[inline(always)]
        |part| {
            let west = simd.shr::<{ OFFSET as u32 }>(west.as_ref()[part]);
            let east = simd.shl::<{ OFFSET as u32 }>(east.as_ref()[part]);
            simd.select(is_west, west, east)
        },
    )
}

/// A tile is stored as a square whose margin is empty.
impl Rows {
    /// Returns row `y` of the tile, in which bit x is the cell in column x.
    #[inline(always)]
    pub(super) fn row(&self, y: usize) -> u64 {
        self.bits_from(Self::bit_of(MARGIN, y + MARGIN)) & ROW
    }

    /// Adds `cells` to row `y`. Cells beyond the tile's last column are left out.
    #[inline(always)]
    pub(super) fn add_to_row(&mut self, y: usize, cells: u64) {
        self.add_bits(Self::bit_of(MARGIN, y + MARGIN), cells & ROW);
    }

    /// Reports the live cells in no order, counted from the tile's corner.
    #[inline(always)]
    pub(super) fn for_each_cell(&self, mut report: impl FnMut(Point)) {
        // Most words are empty. Picking out the others first spares a mispredicted branch for each.
        let word = |at: i64| self.0[at as usize / 8 % 2].0[at as usize % 8];
        let occupied = (0..16).fold(0, |occupied, at| occupied | u64::from(word(at) != 0) << at);
        for at in set_bits(occupied) {
            for bit in set_bits(word(at)) {
                let in_square =
                    Point::new(bit % 32, at % 4 * 8 + bit / 32 * 4 + at / 4 % 2 * 2 + at / 8);
                report(in_square - Point::new(MARGIN as i64, MARGIN as i64));
            }
        }
    }
}
