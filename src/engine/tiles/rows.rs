//! The cells of one tile, laid out for the kernel.
//!
//! A tile is the middle 24×24 cells of the kernel's [`Square`](crate::engine::kernel::Square). For
//! a visit, the *margin* around it is filled in from the eight tiles beside it. After four
//! generations the margin has gone wrong all through, and the tile itself is still right.
//!
//! ```text
//!          4          24          4
//!        ┌────┬────────────────┬────┐
//!      4 │ nw │     north      │ ne │    the first row of each quarter
//!        ├────┼────────────────┼────┤
//!        │    │                │    │
//!     24 │west│    the tile    │east│    the six in between
//!        │    │                │    │
//!        ├────┼────────────────┼────┤
//!      4 │ sw │     south      │ se │    the last row of each quarter
//!        └────┴────────────────┴────┘
//! ```

use crate::engine::kernel::{Lanes, Rows};
use crate::life::Point;
use crate::life::cells::set_bits;

pub const SIDE: i64 = 24;
pub const MARGIN: usize = 4;
/// A mask with a bit for each cell in a row of a tile.
const ROW: u64 = (1 << SIDE) - 1;

/// Returns a mask for these `columns` in both of the rows that a word holds.
const fn in_both_rows(columns: u64) -> u64 {
    columns | columns << 32
}
/// Masks for the four columns of the margin on either side, in a word of a square.
pub const WEST_MARGIN: u64 = in_both_rows(0xf);
pub const EAST_MARGIN: u64 = in_both_rows(0xf << (SIDE as usize + MARGIN));
/// The tile's own columns that are in the margin of the tile beside it.
pub const WEST_RIM: u64 = WEST_MARGIN << MARGIN;
pub const EAST_RIM: u64 = EAST_MARGIN >> MARGIN;
/// The words of a set with the tile's own rows that are in the margin of the tile above, and below.
pub const TOP_WORDS: usize = 0b0001_0001;
pub const BOTTOM_WORDS: usize = 0b1000_1000;

/// The cells of a square that are the tile's own, in either of its sets of rows.
pub const TILE: Lanes = {
    const ALL: u64 = in_both_rows(ROW << MARGIN);
    Lanes([ALL << 32, ALL, ALL, ALL >> 32, ALL << 32, ALL, ALL, ALL >> 32])
};

/// Returns the place, counted in tiles, of the tile that has `cell`.
pub fn place_of(cell: Point) -> Point {
    Point::new(cell.x.div_euclid(SIDE), cell.y.div_euclid(SIDE))
}

/// A tile is stored as a square whose margin is empty.
impl Rows {
    /// Returns row `y` of the tile, in which bit x is the cell in column x.
    pub(super) fn row(&self, y: usize) -> u64 {
        self.bits_from(Self::bit_of(MARGIN, y + MARGIN)) & ROW
    }

    /// Adds `cells` to row `y`. Cells beyond the tile's last column are left out.
    pub(super) fn add_to_row(&mut self, y: usize, cells: u64) {
        self.add_bits(Self::bit_of(MARGIN, y + MARGIN), cells & ROW);
    }

    /// Reports the live cells in no order, counted from the tile's corner.
    #[inline(always)]
    pub(super) fn for_each_cell(&self, mut report: impl FnMut(Point)) {
        for (set, lanes) in (0..).zip(&self.0) {
            for (word, &cells) in (0..).zip(&lanes.0) {
                for bit in set_bits(cells) {
                    let in_square =
                        Point::new(bit % 32, word % 4 * 8 + bit / 32 * 4 + word / 4 * 2 + set);
                    report(in_square - Point::new(MARGIN as i64, MARGIN as i64));
                }
            }
        }
    }
}
