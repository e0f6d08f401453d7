//! A set of tiles, and adding those that a change wakes.

use super::grid::{Grid, TileId};
use super::visit::Concerned;
use crate::life::cells::set_bits;

/// A bit for each tile, by its id. So the tiles are visited in the order in which they lie in memory.
#[derive(Default)]
pub struct TileSet(Vec<u64>);

/// The ids in the `words` of a set, counted from the first of those.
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

    pub fn retain(&mut self, stays: impl Fn(TileId) -> bool) {
        for (first, word) in (0..).step_by(64).zip(&mut self.0) {
            *word = set_bits(*word)
                .filter(|&bit| stays(first + bit as TileId))
                .map(|bit| 1 << bit)
                .sum();
        }
    }

    /// Adds the tiles that each change concerns, and creates any of them that are missing.
    ///
    /// Which neighbours those are is as good as random, so an `if` for each would be mispredicted
    /// often enough to cost as much as a visit. Instead every neighbour is written to the end of a
    /// list, and the list is lengthened only for those that are concerned.
    #[inline(always)]
    pub fn wake(&mut self, grid: &mut Grid, changes: impl Iterator<Item = (TileId, Concerned)>) {
        const ROOM: usize = 256;
        const TILE_AND_NEIGHBOURS: usize = 9;
        let (mut list, mut length) = ([0; ROOM], 0);
        for (id, Concerned(bits)) in changes {
            // The low eight bits are the neighbours, and the ninth is the tile itself.
            grid.complete(id, bits as u8);
            for (bit, &other) in grid.neighbours[id as usize].iter().chain([&id]).enumerate() {
                list[length % ROOM] = other;
                length += usize::from(bits >> bit & 1);
            }
            if length + TILE_AND_NEIGHBOURS >= ROOM {
                self.add(&list[..std::mem::take(&mut length)], grid);
            }
        }
        self.add(&list[..length], grid);
    }

    /// As [`Self::wake`], but adds every tile. If nearly all have changed, that is cheaper.
    #[inline(always)]
    pub fn wake_every_tile(
        &mut self,
        grid: &mut Grid,
        changes: impl Iterator<Item = (TileId, Concerned)>,
    ) {
        changes.for_each(|(id, Concerned(bits))| grid.complete(id, bits as u8));
        let tiles = grid.rows.len();
        self.0.clear();
        self.0.resize(tiles / 64, u64::MAX);
        self.0.push((1 << (tiles % 64)) - 1);
    }

    #[inline(always)]
    fn add(&mut self, ids: &[TileId], grid: &Grid) {
        self.0.resize(grid.rows.len().div_ceil(64), 0);
        let words = self.0.as_mut_slice();
        for &id in ids {
            words[id as usize / 64] |= 1 << (id % 64);
        }
    }
}
