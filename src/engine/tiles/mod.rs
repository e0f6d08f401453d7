//! A universe as tiles of 24×24 cells, of which only those near a change are stepped.
//!
//! There are two grids of tiles, one of which lies half a tile further right and further down. A
//! *pass* reads one, and writes into the other what the cells are a *stride* of up to four
//! generations later. The next pass goes back. That way a tile depends on only four others, where
//! on a single grid it would depend on nine (see `rows.rs`).
//!
//! To *visit* a tile is to put its square of 32×32 cells together from those four, step that
//! square, and note how the result differs from what the tile had two passes ago. A tile whose
//! square is as it was then would come out the same, so it *sleeps*, which means that the pass
//! leaves it out. With the full stride, that covers still lifes and oscillators of periods 2, 4 and
//! 8.
//!
//! A pass first visits the tiles that are *awake*, which can be shared among threads. Then it
//! wakes, for the next pass, each tile in whose square something has changed.
//!
//! A glider would keep tiles awake for ever, so one that is far from all else is lifted off them
//! (see `fleet.rs`).

mod affected;
mod batch;
mod edge;
mod fleet;
mod grid;
mod reading;
mod recall;
mod reusable_plane;
mod rows;
mod sharing;
mod ship;
mod visit;
mod wake;

use std::hash::BuildHasher;
use std::sync::Mutex;

use affected::AffectedTiles;
use fleet::Fleet;
use grid::{TileGrid, TileId};
pub use reusable_plane::ReusablePlane;
use rows::{MARGIN, OFFSET, Parity, SIDE};
use rustc_hash::FxBuildHasher;
use visit::VisitMemory;
use wake::Wake;

use super::kernel::{Portable, Rows};
use super::step::Stepper;
use super::{Progress, Resources, Snapshot, edges};
use crate::life::{Point, Rect, Result, Space};

/// The most generations in a pass. Each generation uses up one ring of a tile's margin.
pub const FULL_STRIDE: u64 = MARGIN as u64;
/// Empty tiles are removed when the number of tiles has grown by half, plus this many, since they
/// were last removed.
const LEAST_GROWTH_BEFORE_TIDYING: usize = 256;

/// Looking after the spaceships takes time for each tile. So it is done after this many passes, and
/// one more for each so many tiles.
const LEAST_PASSES_BETWEEN_LOOKS: u64 = 9;
const TILES_PER_PASS_BETWEEN_LOOKS: u64 = 32;

/// A universe that is being run as tiles.
pub struct Tiles {
    /// The grid with the present cells.
    present: TileGrid,
    /// The grid with the cells of one stride ago, which the next pass overwrites.
    other: TileGrid,
    /// The spaceships that have been lifted off the grids.
    fleet: Fleet,
    stepper: Stepper,
    resources: Resources,
    /// A cache of the results of visits for each thread. It is empty until caching is worthwhile.
    memories: Vec<Mutex<VisitMemory>>,
    /// How many visits there have been, over all passes, since `stride` last changed.
    visits_in_this_stride: usize,
    /// How many there have been in all.
    visits: usize,
    /// The tiles that the pass under way visits, or that the last one visited.
    visited: Vec<TileId>,
    /// For each of the `visited` tiles, which tiles its changes affect.
    affected: Vec<AffectedTiles>,
    /// The working memory of [`Wake`].
    flags: Vec<u8>,
    /// The stride of the last pass. It has no generations while the `other` grid is out of date.
    stride: Stride,
    /// The most generations that the edges allow in a stride.
    pub longest_stride: u64,
    /// Whether empty tiles change too, as they do on a bounded board under B0.
    fills_empty_space: bool,
    /// The number of tiles at which the empty ones are next removed.
    tidy_at: usize,
}

/// How far a pass advances the cells. Two passes with equal strides do the same to the same cells.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Stride {
    generations: u64,
    /// Whether the pass starts at an odd generation of a rule whose background blinks. See
    /// [`Stepper::is_odd`].
    is_odd: bool,
}

impl Tiles {
    /// Returns the memory that the area of one tile takes, in both grids together.
    pub fn bytes_per_tile(layers: usize) -> usize {
        2 * (TileGrid::BYTES_PER_TILE + layers * size_of::<Rows>())
    }

    pub fn new(start: &Snapshot, stepper: Stepper, resources: &Resources) -> Self {
        let space = start.board.space();
        let cells = start.board.cells();
        let mut present = TileGrid::new(space, stepper.layers, Parity::Even);
        let mut other = TileGrid::new(space, stepper.layers, Parity::Odd);
        for (layer, cells) in [&cells].into_iter().chain(cells.state_bits()).enumerate() {
            cells.leaves().for_each(|(corner, leaf)| present.add(layer, corner, leaf, &mut other));
        }
        Self {
            present,
            other,
            fleet: Fleet::default(),
            stepper,
            resources: resources.clone(),
            memories: Vec::new(),
            visits_in_this_stride: 0,
            visits: 0,
            visited: Vec::new(),
            affected: Vec::new(),
            flags: Vec::new(),
            stride: Stride::default(),
            longest_stride: FULL_STRIDE.min(edges::longest_stride(space, &start.rule)),
            fills_empty_space: start.rule.has_b0() && space.extent().is_some(),
            tidy_at: 0,
        }
    }

    /// Returns the number of tiles in the grid that has more.
    pub fn count(&self) -> usize {
        self.present.count().max(self.other.count())
    }

    /// Returns how many tiles the last pass visited.
    pub fn last_visited(&self) -> usize {
        self.visited.len()
    }

    /// Returns the share of the visits since the last call that were new, and so could not be
    /// recalled. It is 1 if none have been looked up.
    pub fn take_novelty(&self) -> f64 {
        let memories = self.memories.iter().filter_map(|memory| memory.lock().ok());
        let counts = memories.map(|mut memory| std::mem::take(&mut memory.counts));
        let (stepped, all) = counts.fold((1, 1), |sum, it| (sum.0 + it.stepped, sum.1 + it.all));
        stepped as f64 / all as f64
    }

    /// Returns a distance from the origin that no cell can be beyond after the next pass.
    pub fn reach(&self) -> i64 {
        self.present.reach * OFFSET + 2 * SIDE
    }

    /// Returns whether the last pass had the longest stride and left nothing moving. Any even
    /// number of further such passes would then change nothing, though the cells may oscillate
    /// within them.
    pub fn at_rest(&self) -> bool {
        self.stride.generations == self.longest_stride && self.are_asleep() && self.fleet.is_empty()
    }

    fn are_asleep(&self) -> bool {
        self.present.awake.is_empty() && self.other.awake.is_empty()
    }

    /// Returns a hash of the cells that have just changed, which is far cheaper than one of all the
    /// cells. Once a pattern repeats itself, so does this.
    pub fn fingerprint(&self) -> u64 {
        let tiles =
            self.changed().map(|id| (self.present.corner_of(id), self.present.layers_of(id)));
        tiles.map(|tile| FxBuildHasher.hash_one(tile)).fold(0, u64::wrapping_add)
    }

    /// Makes one pass or, if the tiles are at rest, skips all the pairs of strides that are left.
    /// Returns the number of generations advanced.
    pub fn advance(&mut self, progress: &mut Progress) -> Result<u64> {
        let left = progress.left();
        let generations = left.min(self.longest_stride);
        self.set_stride(Stride { generations, is_odd: self.stepper.is_odd(progress.generation) });
        if self.at_rest() && left >= 2 * generations {
            return Ok(left - left % (2 * generations));
        }
        if self.fleet.now >= self.fleet.next_look && self.can_lift_ships() {
            // With an odd number, a glider is not found on the same border between tiles each time.
            let more = self.count() as u64 / TILES_PER_PASS_BETWEEN_LOOKS;
            self.look_after_the_ships(
                &self.tile_populations(),
                (LEAST_PASSES_BETWEEN_LOOKS + more) | 1,
            );
        }
        self.begin_pass();
        // A pass that is cancelled leaves the present cells as they are, but spoils the other grid.
        self.visit(progress).inspect_err(|_| self.stride = Stride::default())?;
        self.stepper.backend.run(self.end_pass());
        self.wake_across_edges();
        self.tidy();
        Ok(generations)
    }

    fn can_lift_ships(&self) -> bool {
        self.present.space == Space::Plane
            && self.present.layers == 1
            && self.stride.generations == FULL_STRIDE
            && self.stepper.kernel().is_some()
    }

    /// Removes the tiles that are empty and asleep, if the number of tiles has grown enough.
    fn tidy(&mut self) {
        if self.count() >= self.tidy_at {
            self.present.remove_empty(&mut self.other);
            self.other.remove_empty(&mut self.present);
            self.tidy_at = self.count() * 3 / 2 + LEAST_GROWTH_BEFORE_TIDYING;
        }
    }

    /// Makes the awake tiles the ones to visit, and makes room for what they affect.
    #[inline(always)]
    fn begin_pass(&mut self) {
        std::mem::swap(&mut self.other.awake, &mut self.visited);
        self.other.awake.clear();
        self.affected.resize(self.visited.len(), AffectedTiles::default());
    }

    /// Makes the new cells the present ones, and returns the task that ends the pass.
    #[inline(always)]
    fn end_pass(&mut self) -> Wake<'_> {
        std::mem::swap(&mut self.present, &mut self.other);
        self.fleet.now += 1;
        self.wake()
    }

    /// Returns the task of waking the tiles that the changes to the `visited` ones affect, apart
    /// from those across a joined edge.
    #[inline(always)]
    fn wake(&mut self) -> Wake<'_> {
        let Self { present, other, visited, affected, flags, .. } = self;
        Wake { changed: present, other, ids: visited, affected, flags }
    }

    /// Gives the `visited` tiles that have changed.
    fn changed(&self) -> impl Iterator<Item = TileId> {
        let visits = self.visited.iter().zip(&self.affected);
        visits.filter(|(_, affected)| affected.has_changed()).map(|(&id, _)| id)
    }

    /// Wakes the tiles whose squares show one that has changed through a joined edge.
    fn wake_across_edges(&mut self) {
        if self.present.space != Space::Plane {
            let edges = self.changed().filter_map(|id| self.present.edges[id as usize].as_deref());
            let places = Vec::from_iter(edges.flat_map(|edge| &edge.sources).map(|it| it.place));
            self.other.wake_at(places, &mut self.present);
        }
    }

    /// Changes the stride, if it differs. What was at rest under one stride need not be under
    /// another, so the run goes on as if all the cells had just appeared in empty space, and the
    /// cached visits are dropped.
    fn set_stride(&mut self, stride: Stride) {
        if std::mem::replace(&mut self.stride, stride) == stride {
            return;
        }
        self.land_all_ships();
        self.memories = Vec::new();
        self.visits_in_this_stride = 0;
        self.other.rows.fill(Rows::default());
        self.other.awake.clear();
        self.visited.clear();
        self.affected.clear();
        for (id, Rows([even, odd])) in self.present.occupied(0) {
            self.visited.push(id);
            self.affected.push(AffectedTiles::by(Portable, *even | *odd));
        }
        // If these cells die at once, no change to the other grid would wake their tiles.
        self.present.awake.clone_from(&self.visited);
        self.stepper.backend.run(self.wake());
        self.wake_across_edges();
        if self.fills_empty_space {
            self.present.wake_at(places_on_the_board(&self.present), &mut self.other);
            self.other.wake_at(places_on_the_board(&self.other), &mut self.present);
        }
    }
}

/// Gives the places of all the tiles of `grid` that have a part of its bounded board.
fn places_on_the_board(grid: &TileGrid) -> impl Iterator<Item = Point> + use<> {
    let board = grid.space.rect();
    let first = grid.parity.place_of(board.corner());
    let last = grid.parity.place_of(Point::new(board.right() - 1, board.bottom() - 1));
    let tiles = Rect::at(Point::ORIGIN, (last.x - first.x) / 2 + 1, (last.y - first.y) / 2 + 1);
    tiles.points().map(move |tile| first + tile.times(2))
}

#[cfg(test)]
mod tests;
