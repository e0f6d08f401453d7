//! Works out which tiles a change to one tile affects, so that those are woken.

use super::rows::{BOTTOM_WORDS, EAST_RIM, TOP_WORDS, WEST_RIM};
use crate::engine::kernel::{Lanes, Portable, Rows, Simd};

/// The tiles that a change to one tile affects. Bit n stands for its neighbour n, in whose margin
/// the change lies, and bit 8 for the tile itself.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct AffectedTiles(u16);

impl AffectedTiles {
    /// Returns a bit for each affected neighbour, in the order of `Neighbours`.
    pub fn neighbours(self) -> u8 {
        self.0 as u8
    }

    /// Returns whether any of the tile's cells has changed.
    pub fn has_changed(self) -> bool {
        self.0 != 0
    }

    /// Returns the tiles that are affected when the layers of a tile change from `before` to
    /// `after`.
    #[inline(always)]
    pub fn by_change(before: &[Rows], after: &[Rows]) -> Self {
        let mut changes = Lanes::default();
        for (Rows(before), Rows(after)) in before.iter().zip(after) {
            changes = changes | before[0] ^ after[0] | before[1] ^ after[1];
        }
        Self::by(Portable, Portable.load(changes))
    }

    /// Returns the tiles that `changes` affects. It has the changed cells of the even and of the
    /// odd rows, laid over each other.
    #[inline(always)]
    pub fn by<S: Simd>(simd: S, changes: S::Wide) -> Self {
        // There is a table for each column of the 3×3 tiles. Its index says which of the eight
        // words have a change in the cells that this column of tiles can see, and its entry says
        // which of the column's three tiles are affected.
        static WEST: [u16; 256] = AffectedTiles::table(0, 3, 5);
        static MIDDLE: [u16; 256] = AffectedTiles::table(1, 8, 6);
        static EAST: [u16; 256] = AffectedTiles::table(2, 4, 7);
        let west = WEST[usize::from(simd.words_with(changes, WEST_RIM))];
        let middle = MIDDLE[usize::from(simd.words_with(changes, u64::MAX))];
        Self(west | middle | EAST[usize::from(simd.words_with(changes, EAST_RIM))])
    }

    /// Makes the table for one column of tiles. The arguments are the numbers of the bits that
    /// stand for its upper, middle and lower tile. Any change affects the middle one, and a change
    /// in the top or the bottom word affects the upper or the lower one too.
    const fn table(above: u16, level: u16, below: u16) -> [u16; 256] {
        let mut table = [0; 256];
        let mut words = 1;
        while words < table.len() {
            let top = (words & TOP_WORDS != 0) as u16;
            let bottom = (words & BOTTOM_WORDS != 0) as u16;
            table[words] = top << above | 1 << level | bottom << below;
            words += 1;
        }
        table
    }
}
