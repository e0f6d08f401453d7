//! A set of tiles.

use super::grid::TileId;
use crate::life::cells::set_bits;

/// A set with one bit for each tile, by its id. So its tiles are visited in the order in which they
/// lie in memory.
#[derive(Default)]
pub struct TileSet(Vec<u64>);

/// Returns the positions of the bits that are set in `words`. If those are only a part of a set,
/// the positions are counted from the start of that part.
#[inline(always)]
pub fn ids_in(words: &[u64]) -> impl Iterator<Item = usize> {
    words
        .iter()
        .enumerate()
        .flat_map(|(index, &word)| set_bits(word).map(move |bit| 64 * index + bit as usize))
}

impl TileSet {
    pub fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    pub fn ids(&self) -> impl Iterator<Item = TileId> {
        ids_in(&self.0).map(|id| id as TileId)
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn contains(&self, id: TileId) -> bool {
        self.0.get(id as usize / 64).is_some_and(|word| word >> (id % 64) & 1 == 1)
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    pub fn insert(&mut self, id: TileId) {
        let tiles = (64 * self.0.len()).max(id as usize + 1);
        self.words_mut(tiles)[id as usize / 64] |= 1 << (id % 64);
    }

    /// Returns the words that hold the first `tiles` tiles, so that tiles can be added to them.
    pub fn words_mut(&mut self, tiles: usize) -> &mut [u64] {
        self.0.resize(tiles.div_ceil(64), 0);
        &mut self.0
    }
}
