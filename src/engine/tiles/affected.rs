//! Works out which tiles a change to one tile affects, so that those are woken.

use super::rows::in_both_rows;
use crate::engine::kernel::{Lanes, Rows, Simd};

/// The first and the last 16 columns of a tile, in a word of its square.
const WEST: u64 = in_both_rows(0x000f_fff0);
const EAST: u64 = in_both_rows(0x0fff_f000);

/// The cells of a tile that the square of each neighbour takes, in any quarter of its rows.
const SEEN_BY: [[u64; 4]; 4] = [north(WEST), north(EAST), south(WEST), south(EAST)];

const fn north(columns: u64) -> [u64; 4] {
    [columns << 32, columns, columns >> 32, 0]
}

const fn south(columns: u64) -> [u64; 4] {
    [0, columns << 32, columns, columns >> 32]
}

/// The tiles that a change to one tile affects. Bit n stands for its neighbour n, in whose square
/// the change lies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct AffectedTiles(pub u8);

impl AffectedTiles {
    pub const ALL: Self = Self(0b1111);

    /// Returns whether any of the tile's cells has changed.
    #[inline(always)]
    pub fn has_changed(self) -> bool {
        self.0 != 0
    }

    /// Overwrites the layers of a `tile` with the `new` ones, and returns the tiles that this
    /// affects.
    #[inline(always)]
    pub fn by_replacing<S: Simd>(simd: S, tile: &mut [Rows], new: &[Rows]) -> Self {
        let mut changes = Lanes::default();
        for (old, new) in tile.iter_mut().zip(new) {
            changes = changes | old.0[0] ^ new.0[0] | old.0[1] ^ new.0[1];
            *old = *new;
        }
        Self::by(simd, changes)
    }

    /// Returns the tiles that `changes` affects. It has the changed cells of the even and of the
    /// odd rows, laid over each other.
    #[inline(always)]
    pub fn by<S: Simd>(simd: S, changes: Lanes) -> Self {
        let changes = simd.load(changes);
        let mut neighbours = 0;
        for seen in SEEN_BY.into_iter().rev() {
            neighbours = 2 * neighbours + u8::from(simd.has_any(changes, seen));
        }
        Self(neighbours)
    }
}
