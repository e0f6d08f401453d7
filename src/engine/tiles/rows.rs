//! The cells of one tile, laid out for the kernel.
//!
//! A tile is the middle 24×24 cells of the kernel's [`Square`](crate::engine::kernel::Square). For a
//! visit, the *margin* around it is filled in from the eight tiles beside it. After four generations
//! the margin has gone wrong all through, and the tile itself is still right.
//!
//! ```text
//!          4          24          4
//!        ┌────┬────────────────┬────┐
//!      4 │ nw │     north      │ ne │    word 0 of the even rows, and of the odd rows
//!        ├────┼────────────────┼────┤
//!        │    │                │    │
//!     24 │west│    the tile    │east│    words 1 to 6
//!        │    │                │    │
//!        ├────┼────────────────┼────┤
//!      4 │ sw │     south      │ se │    word 7
//!        └────┴────────────────┴────┘
//! ```

use crate::engine::kernel::Lanes;
#[cfg(feature = "app")]
use crate::life::Point;
#[cfg(feature = "app")]
use crate::life::cells::set_bits;

pub const SIDE: i64 = 24;
pub const MARGIN: usize = 4;
const ROW: u64 = (1 << SIDE) - 1;

/// A word has two rows of the square, and these are masks for both.
const fn in_both_rows(columns: u64) -> u64 {
    columns | columns << 32
}
pub const TILE_COLUMNS: u64 = in_both_rows(ROW << MARGIN);
pub const WEST_MARGIN: u64 = in_both_rows(0xf);
pub const EAST_MARGIN: u64 = in_both_rows(0xf << (SIDE as usize + MARGIN));
/// The tile's own columns that are in the margin of the tile beside it.
pub const WEST_RIM: u64 = WEST_MARGIN << MARGIN;
pub const EAST_RIM: u64 = EAST_MARGIN >> MARGIN;
/// The words with the tile's own rows that are in the margin of the tile above, and below.
pub const TOP_WORD: usize = 1;
pub const BOTTOM_WORD: usize = 6;

/// The square's even rows and its odd rows. The margin is stored empty.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Rows(pub [Lanes; 2]);

impl Rows {
    /// The set, the word and the bit at which the tile's row `y` starts.
    fn locate(y: usize) -> (usize, usize, usize) {
        let row = y + MARGIN;
        (row % 2, row / 4, row / 2 % 2 * 32 + MARGIN)
    }

    /// Bit x is the cell in the tile's column x.
    pub fn row(&self, y: usize) -> u64 {
        let (set, word, bit) = Self::locate(y);
        self.0[set].0[word] >> bit & ROW
    }

    /// Cells beyond the tile's last column are left out.
    pub fn add_to_row(&mut self, y: usize, cells: u64) {
        let (set, word, bit) = Self::locate(y);
        self.0[set].0[word] |= (cells & ROW) << bit;
    }

    /// The live cells in no order, counted from the tile's corner.
    #[inline(always)]
    #[cfg(feature = "app")]
    pub fn for_each_cell(&self, mut report: impl FnMut(Point)) {
        for (set, lanes) in (0..).zip(&self.0) {
            for (word, &cells) in (0..).zip(&lanes.0) {
                for bit in set_bits(cells) {
                    let in_square = Point::new(bit % 32, 4 * word + bit / 32 * 2 + set);
                    report(in_square - Point::new(MARGIN as i64, MARGIN as i64));
                }
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().flat_map(|lanes| lanes.0).fold(0, |any, word| any | word) == 0
    }
}
