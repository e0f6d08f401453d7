//! Wakes the tiles that a change affects.
//!
//! Which neighbours a change affects is as good as random, so an `if` for each would be
//! mispredicted often enough to cost as much as a visit. Setting bits would be slow too, since each
//! write to a word has to wait for the one before. So every tile has a byte, its *flag*, and there
//! is one plain write for each of a tile's neighbours: to the neighbour's flag if it is affected,
//! and otherwise to the flag of [`VOID`], which is thrown away. The flags are then packed into
//! bits.

use super::affected::AffectedTiles;
use super::grid::{Neighbours, TileGrid, TileId, VOID};
use super::set::TileSet;

/// For each value of the low eight bits of an [`AffectedTiles`], this has all ones for each
/// neighbour that they name, and zero for the others. Masking an id with zero turns it into `VOID`.
static MASKS: [Neighbours; 256] = {
    let mut masks = [[0; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        let bits = at / 8;
        let neighbour = at % 8;
        masks[bits][neighbour] = (bits >> neighbour & 1) as TileId * TileId::MAX;
        at += 1;
    }
    masks
};

#[derive(Default)]
pub struct Waker {
    /// A 0 or a 1 for each tile, by its id. Between calls they are all 0. Their number is a power
    /// of two.
    flags: Vec<u8>,
}

impl Waker {
    /// Adds the tiles that each change affects to `awake`, and creates any that are missing.
    #[inline(always)]
    pub fn wake(
        &mut self,
        awake: &mut TileSet,
        grid: &mut TileGrid,
        changes: impl Iterator<Item = (TileId, AffectedTiles)>,
    ) {
        self.make_room(grid);
        for (id, affected) in changes {
            if grid.create_missing_neighbours(id, affected.neighbours()) {
                self.make_room(grid);
            }
            // No id is above `last`, so `& last` below changes nothing. It shows the compiler that
            // the index is in range, which spares a check of the bounds for each flag.
            let Some(last) = self.flags.len().checked_sub(1) else { return };
            let flags = &mut self.flags[..=last];
            let masks = &MASKS[usize::from(affected.neighbours())];
            for (neighbour, mask) in grid.neighbours[id as usize].iter().zip(masks) {
                flags[(neighbour & mask) as usize & last] = 1;
            }
            // This flags the tile itself if it has changed, and otherwise `VOID`.
            flags[(id as usize * usize::from(affected.has_changed())) & last] = 1;
        }
        self.flags[VOID as usize] = 0;
        let words = awake.words_mut(grid.id_limit());
        for (word, flags) in words.iter_mut().zip(self.flags.as_chunks_mut().0) {
            *word |= packed(flags);
            *flags = [0; 64];
        }
    }

    fn make_room(&mut self, grid: &TileGrid) {
        self.flags.resize(grid.id_limit().next_power_of_two().max(64).max(self.flags.len()), 0);
    }
}

/// Packs 64 flags into a word, in which bit n is flag n.
#[inline(always)]
fn packed(flags: &[u8; 64]) -> u64 {
    // Multiplying by this adds up eight copies of a word, each shifted so that the low bit of
    // another of its bytes lands in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut bytes = [0; 8];
    for (byte, &eight) in bytes.iter_mut().zip(flags.as_chunks().0) {
        *byte = (u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56) as u8;
    }
    u64::from_le_bytes(bytes)
}
