//! The tiles that a pass visits, which can be cut into batches for several threads.

use std::mem::take;

use super::affected::AffectedTiles;
use super::grid::TileId;
use crate::engine::kernel::Rows;

/// Some of the tiles that are to be visited, with the places for their results.
pub struct TileBatch<'a> {
    /// These are in rising order.
    pub ids: &'a [TileId],
    /// A place for each of the `ids`.
    pub affected: &'a mut [AffectedTiles],
    /// The cells of all tiles in a range of ids, whether they are visited or not. Each has one
    /// square for each of the `layers`.
    pub rows: &'a mut [Rows],
    /// The start of that range.
    pub first_id: TileId,
    pub layers: usize,
}

/// Cuts batches of one size off either end of a larger one.
pub struct Batches<'a> {
    pub rest: TileBatch<'a>,
    pub size: usize,
}

impl<'a> TileBatch<'a> {
    /// Removes the first `count` tiles, and returns them.
    pub fn take_first(&mut self, count: usize) -> Self {
        let rest = self.split_off(count);
        std::mem::replace(self, rest)
    }

    /// Keeps the first `count` tiles, and returns the others.
    fn split_off(&mut self, count: usize) -> Self {
        let layers = self.layers;
        let end = self.first_id + (self.rows.len() / layers) as TileId;
        let first_id = self.ids.get(count).copied().unwrap_or(end);
        let (ids, affected, rows);
        (self.ids, ids) = self.ids.split_at(count);
        (self.affected, affected) = take(&mut self.affected).split_at_mut(count);
        (self.rows, rows) =
            take(&mut self.rows).split_at_mut((first_id - self.first_id) as usize * layers);
        Self { ids, affected, rows, first_id, layers }
    }
}

impl<'a> Iterator for Batches<'a> {
    type Item = TileBatch<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        let count = self.size.min(self.rest.ids.len());
        (count > 0).then(|| self.rest.take_first(count))
    }
}

impl DoubleEndedIterator for Batches<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let count = self.rest.ids.len();
        (count > 0).then(|| self.rest.split_off(count.saturating_sub(self.size)))
    }
}
