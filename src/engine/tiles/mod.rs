//! A universe as tiles of 24×24 cells, of which only those near a change are stepped.
//!
//! A *pass* advances the tiles that are *awake* by a *stride* of up to four generations. If neither
//! a tile nor the margin around it differs from one stride ago, the next stride can't change it
//! either, so it *sleeps*, which means that passes leave it out. With the full stride of four, that
//! covers still lifes and oscillators of periods 2 and 4.
//!
//! To *visit* a tile is to copy it with its margin into a square of 32×32 cells (see `rows.rs`),
//! step that square, and note what has changed. A pass first visits the awake tiles, which only
//! reads the grid and so can be shared among threads. Then it wakes, for the next pass, each tile
//! that has changed or whose margin has.

mod affected;
mod edge;
mod grid;
mod recall;
mod reusable_plane;
mod rows;
mod set;
mod visit;
mod wake;

use std::hash::BuildHasher;
use std::sync::Mutex;

use affected::AffectedTiles;
use grid::{TileGrid, TileId};
use recall::Recall;
pub use reusable_plane::ReusablePlane;
use rows::{MARGIN, SIDE, place_of};
use rustc_hash::{FxBuildHasher, FxHashMap};
use set::TileSet;
use visit::{RegisterVisit, TileBatch};
use wake::Waker;

use super::kernel::{Lanes, Rows};
use super::step::Stepper;
use super::{Progress, Resources, Snapshot, edges, threads};
use crate::life::cells::Leaf;
use crate::life::{Cells, Point, Rect, Result, Space};

/// The most generations in a pass. Each generation uses up one ring of a tile's margin.
pub const FULL_STRIDE: u64 = MARGIN as u64;
/// With less work than this many visits under a two-state rule, handing some to another thread
/// costs more than it saves.
const VISITS_PER_THREAD: usize = 768;
/// The results of visits are cached only after this many visits with the same stride. A shorter run
/// is over before setting up a [`Recall`] has paid for itself.
const VISITS_BEFORE_RECALLING: usize = 4096;
/// A thread takes this many tiles at a time. It is a multiple of the 64 tiles in a word of
/// [`TileSet`].
const TILES_PER_BATCH: usize = 256;
/// Empty tiles are removed when the number of tiles has grown by half, plus this many, since they
/// were last removed.
const LEAST_GROWTH_BEFORE_TIDYING: usize = 256;

/// A universe that is being run as tiles.
pub struct Tiles {
    grid: TileGrid,
    stepper: Stepper,
    resources: Resources,
    /// The tiles that the next pass must visit.
    awake: TileSet,
    waker: Waker,
    /// A cache of the results of visits for each thread. It is empty until caching is worthwhile.
    recalls: Vec<Mutex<Recall>>,
    /// How many visits there have been, over all passes, since `stride` last changed.
    visits_in_this_stride: usize,
    /// The tiles that the pass under way visits, or that the last one visited.
    visited: TileSet,
    /// How many tiles the last pass visited.
    pub last_visited: usize,
    /// The second buffer for `grid.rows`. It has each tile's cells of one stride ago. A pass writes
    /// the new cells here, and then the two are swapped. For a tile that sleeps both buffers are
    /// the same, so there is nothing to write.
    other_rows: Vec<Rows>,
    /// For each tile, which tiles the changes of its last visit affect.
    affected: Vec<AffectedTiles>,
    /// The stride of the last pass. Before the first pass it has no generations.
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
struct Stride {
    generations: u64,
    /// Whether the pass starts at an odd generation of a rule whose background blinks. See
    /// [`Stepper::is_odd`].
    is_odd: bool,
}

impl Tiles {
    pub fn bytes_per_tile(layers: usize) -> usize {
        TileGrid::BYTES_PER_TILE + 2 * layers * size_of::<Rows>() + size_of::<AffectedTiles>()
    }

    pub fn new(start: &Snapshot, stepper: Stepper, resources: &Resources) -> Self {
        let space = start.board.space();
        let cells = start.board.cells();
        let mut grid = TileGrid::new(space, stepper.layers);
        for (layer, cells) in [&cells].into_iter().chain(cells.state_bits()).enumerate() {
            cells.leaves().for_each(|(corner, leaf)| grid.add(layer, corner, leaf));
        }
        Self {
            grid,
            stepper,
            resources: resources.clone(),
            awake: TileSet::default(),
            waker: Waker::default(),
            recalls: Vec::new(),
            visits_in_this_stride: 0,
            visited: TileSet::default(),
            last_visited: 0,
            other_rows: Vec::new(),
            affected: Vec::new(),
            stride: Stride::default(),
            longest_stride: FULL_STRIDE.min(edges::longest_stride(space, &start.rule)),
            fills_empty_space: start.rule.has_b0() && space.extent().is_some(),
            tidy_at: 0,
        }
    }

    pub fn cells(&self) -> Cells {
        Cells::from_layers((0..self.grid.layers).map(|layer| self.cells_in_layer(layer)))
    }

    fn cells_in_layer(&self, layer: usize) -> Cells {
        let mut leaves: FxHashMap<Point, Leaf> = FxHashMap::default();
        for (place, rows) in self.grid.occupied(layer) {
            // A tile starts at a leaf's corner or half way into it, and so lies within 2×2 leaves.
            let corner = place.times(SIDE);
            let x = corner.x.rem_euclid(Leaf::SIDE);
            let y = corner.y.rem_euclid(Leaf::SIDE);
            let mut parts = [[Leaf::EMPTY; 2]; 2];
            for row in 0..SIDE as usize {
                let cells = rows.row(row) << x;
                let row = row + y as usize;
                parts[row / 16][0].add_to_row(row % 16, cells as u16);
                parts[row / 16][1].add_to_row(row % 16, (cells >> 16) as u16);
            }
            for (index, part) in
                (0..).zip(parts.as_flattened()).filter(|(_, part)| **part != Leaf::EMPTY)
            {
                let at =
                    corner - Point::new(x, y) + Point::new(index % 2, index / 2).times(Leaf::SIDE);
                let leaf = leaves.entry(at).or_default();
                *leaf = Leaf(std::array::from_fn(|word| leaf.0[word] | part.0[word]));
            }
        }
        Cells::from_leaves(leaves.into_iter().collect())
    }

    /// Returns the number of cells that are not in state 0, which are those of each tile's first
    /// layer.
    pub fn population(&self) -> u64 {
        let tiles = self.grid.rows.iter().step_by(self.grid.layers);
        self.stepper.backend.vectorize(
            #[inline(always)]
            || tiles.map(|rows| Lanes::population(&rows.0)).sum(),
        )
    }

    pub fn count(&self) -> usize {
        self.grid.count()
    }

    /// Returns a distance from the origin that no cell can be beyond after the next pass.
    pub fn reach(&self) -> i64 {
        (self.grid.reach + 2) * SIDE
    }

    /// Returns whether the last pass had the longest stride and left no tile awake. Any number of
    /// further such passes would then change nothing, though the cells may oscillate within each.
    pub fn at_rest(&self) -> bool {
        self.stride.generations == self.longest_stride && self.awake.ids().next().is_none()
    }

    /// Returns a hash of the cells that are awake, which is far cheaper than one of all the cells.
    /// Once a pattern repeats itself, so does this.
    pub fn fingerprint(&self) -> u64 {
        let tiles =
            self.awake.ids().map(|id| (self.grid.places[id as usize], self.grid.layers_of(id)));
        let occupied = tiles.filter(|(_, layers)| !layers[0].is_empty());
        occupied.map(|tile| FxBuildHasher.hash_one(tile)).fold(0, u64::wrapping_add)
    }

    /// Makes one pass or, if the tiles are at rest, skips all the whole strides that are left.
    /// Returns the number of generations advanced.
    pub fn advance(&mut self, progress: &mut Progress) -> Result<u64> {
        let left = progress.left();
        let backend = self.stepper.backend;
        let generations = left.min(self.longest_stride);
        self.set_stride(Stride { generations, is_odd: self.stepper.is_odd(progress.generation) });
        if self.at_rest() {
            return Ok(left - left % generations);
        }
        self.begin_pass();
        self.last_visited = self.visited.count();
        // If the pass is cancelled, the tiles that were awake are made so again. Only their places
        // in `other_rows` have been written to, and the next pass overwrites those.
        self.visit(progress).inspect_err(|_| std::mem::swap(&mut self.awake, &mut self.visited))?;
        backend.vectorize(
            #[inline(always)]
            || self.end_pass(),
        );
        if self.grid.space != Space::Plane {
            let changed = self.visited.ids().filter(|&id| self.affected[id as usize].has_changed());
            self.wake_at(self.places_across_edges(changed));
        }
        self.tidy();
        Ok(generations)
    }

    /// Removes the tiles that are empty and asleep, if the number of tiles has grown enough.
    fn tidy(&mut self) {
        if self.count() >= self.tidy_at {
            self.grid.remove_empty(|id| self.awake.contains(id));
            self.tidy_at = self.count() * 3 / 2 + LEAST_GROWTH_BEFORE_TIDYING;
        }
    }

    /// Makes the awake tiles the ones to visit, and makes room for their results.
    #[inline(always)]
    fn begin_pass(&mut self) {
        std::mem::swap(&mut self.awake, &mut self.visited);
        self.awake.clear();
        self.other_rows.resize(self.grid.rows.len(), Rows::default());
        self.affected.resize(self.grid.id_limit(), AffectedTiles::default());
    }

    /// Visits the tiles in `visited`, and leaves the results in `other_rows` and `affected`.
    fn visit(&mut self, progress: &mut Progress) -> Result<()> {
        let grid = &self.grid;
        let stepper = &self.stepper;
        let stride = self.stride;
        let next = self.other_rows.chunks_mut(TILES_PER_BATCH * grid.layers);
        let results = next.zip(self.affected.chunks_mut(TILES_PER_BATCH));
        let batches = self.visited.words().chunks(TILES_PER_BATCH / 64).zip(results).enumerate();
        let batches = batches.map(|(index, (awake, (next, affected)))| TileBatch {
            first_id: index * TILES_PER_BATCH,
            awake,
            next,
            affected,
        });
        let batches = batches.filter(|batch| batch.awake.iter().any(|&word| word != 0));
        // A `TableStepper` has one cache behind a lock, for which threads would only wait. So it is
        // given a cost of 0, which keeps it on one thread.
        let cost = if stepper.table().is_some() { 0 } else { stepper.cost().min(2.0) as usize };
        let useful = self.last_visited * cost / VISITS_PER_THREAD;
        let threads = threads::count(useful, &self.resources);
        let quick_kernel = stepper.kernel().filter(|_| grid.layers == 1).map(|(kernel, _)| kernel);
        self.visits_in_this_stride += self.last_visited;
        // Only `RegisterVisit` uses the caches, and together they may take an eighth of the memory
        // budget.
        if self.recalls.len() < threads
            && self.visits_in_this_stride > VISITS_BEFORE_RECALLING
            && threads * Recall::MOST_BYTES <= self.resources.memory.bytes() / 8
            && quick_kernel.is_some()
        {
            self.recalls.resize_with(threads, || Mutex::new(Recall::new()));
        }
        threads::share(threads, batches, progress, |batches| {
            let mut recall = self.recalls.get(batches.thread).and_then(|it| it.lock().ok());
            for mut batch in batches {
                if let Some(kernel) = quick_kernel {
                    let batch = &mut batch;
                    let recall = recall.as_deref_mut();
                    kernel.run(RegisterVisit {
                        grid,
                        batch,
                        recall,
                        generations: stride.generations,
                    });
                }
                // The quick visit knows nothing of edges, so the tiles at an edge are visited again
                // in the general way, which overwrites their results. Without a quick kernel, all
                // tiles are visited here.
                if quick_kernel.is_none() || grid.space != Space::Plane {
                    let needs_it = |id: usize| quick_kernel.is_none() || grid.edges[id].is_some();
                    stepper.backend.vectorize(
                        #[inline(always)]
                        || batch.visit_any(grid, stepper, stride, needs_it),
                    );
                }
            }
        })
    }

    /// Makes the new cells the present ones, and wakes the tiles that the changes affect, apart
    /// from those across a joined edge.
    #[inline(always)]
    fn end_pass(&mut self) {
        std::mem::swap(&mut self.grid.rows, &mut self.other_rows);
        let changes = self.visited.ids().map(|id| (id, self.affected[id as usize]));
        self.waker.wake(&mut self.awake, &mut self.grid, changes);
    }

    /// Changes the stride, if it differs. What was at rest under one stride need not be under
    /// another, so tiles are woken as if all the cells had just appeared, and the cached visits are
    /// dropped.
    fn set_stride(&mut self, stride: Stride) {
        if std::mem::replace(&mut self.stride, stride) == stride {
            return;
        }
        self.recalls = Vec::new();
        self.visits_in_this_stride = 0;
        let empty = [Rows::default()];
        let as_if_new = (0..self.grid.id_limit() as TileId)
            .map(|id| (id, AffectedTiles::by_change(&empty, &self.grid.layers_of(id)[..1])));
        let as_if_new: Vec<_> = as_if_new.filter(|(_, affected)| affected.has_changed()).collect();
        self.waker.wake(&mut self.awake, &mut self.grid, as_if_new.iter().copied());
        self.wake_at(self.places_across_edges(as_if_new.into_iter().map(|(id, _)| id)));
        if self.fills_empty_space {
            let board = self.grid.space.rect();
            let last = Point::new(board.right() - 1, board.bottom() - 1);
            self.wake_at(Rect::spanning(place_of(board.corner()), place_of(last)).points());
        }
    }

    /// Returns the places of the tiles whose margins show some of these tiles through a joined
    /// edge.
    fn places_across_edges(&self, ids: impl Iterator<Item = TileId>) -> Vec<Point> {
        let edges = ids.filter_map(|id| self.grid.edges[id as usize].as_deref());
        edges.flat_map(|edge| &edge.sources).map(|source| source.place).collect()
    }

    /// Wakes the tiles at these `places`, and creates any that do not exist.
    fn wake_at(&mut self, places: impl IntoIterator<Item = Point>) {
        places.into_iter().for_each(|place| self.awake.insert(self.grid.get_or_create(place)));
    }
}
