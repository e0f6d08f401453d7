//! A universe as tiles of 24×24 cells, of which only those near a change are stepped.
//!
//! There are two grids of tiles, one of which lies half a tile further right and further down. A
//! *pass* reads one, and writes into the other what the cells are a *stride* of up to four
//! generations later. The next pass goes back. That way a tile depends on only four others, where
//! on a single grid it would depend on nine (see `rows.rs`).
//!
//! To *visit* a tile is to put its square of 32×32 cells together from those four, step that square,
//! and note how the result differs from what the tile had two passes ago. A tile whose square is as
//! it was then would come out the same, so it *sleeps*, which means that the pass leaves it out.
//! With the full stride, that covers still lifes and oscillators of periods 2, 4 and 8.
//!
//! A pass first visits the tiles that are *awake*, which can be shared among threads. Then it wakes,
//! for the next pass, each tile in whose square something has changed.
//!
//! A glider would keep tiles awake for ever, so one that is far from all else is lifted off them
//! (see `fleet.rs`).

mod affected;
mod batch;
mod edge;
mod fleet;
mod grid;
mod recall;
mod reusable_plane;
mod rows;
mod ship;
mod visit;
mod wake;

use std::hash::BuildHasher;
use std::sync::Mutex;

use affected::AffectedTiles;
use batch::{Batches, TileBatch};
use fleet::Fleet;
use grid::{TileGrid, TileId};
pub use reusable_plane::ReusablePlane;
use rows::{MARGIN, OFFSET, Parity, SIDE};
use rustc_hash::{FxBuildHasher, FxHashMap};
use visit::{GeneralVisit, RegisterVisit, VisitMemory};
use wake::Wake;

use super::kernel::{Lanes, Portable, Rows};
use super::step::Stepper;
use super::{Progress, Resources, Snapshot, edges, threads};
use crate::life::cells::Leaf;
use crate::life::{Cells, Point, Rect, Result, Space};

/// The most generations in a pass. Each generation uses up one ring of a tile's margin.
pub const FULL_STRIDE: u64 = MARGIN as u64;
/// With less work than this many visits under Conway's rule, handing some to another thread
/// costs more than it saves.
const VISITS_PER_THREAD: usize = 256;
/// Starting the threads takes as long as thousands of visits, so none are asked for until this much
/// work has been done.
const VISITS_BEFORE_SHARING: usize = 1 << 15;
/// The results of visits are cached only after this many visits with the same stride. A shorter run
/// is over before setting up a [`VisitMemory`] has paid for itself.
const VISITS_BEFORE_RECALLING: usize = 4096;
/// A thread takes this many tiles at a time.
const TILES_PER_BATCH: usize = 64;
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

    pub fn cells(&self) -> Cells {
        Cells::from_layers((0..self.present.layers).map(|layer| self.cells_in_layer(layer)))
    }

    fn cells_in_layer(&self, layer: usize) -> Cells {
        let mut leaves: FxHashMap<Point, Leaf> = FxHashMap::default();
        for (id, rows) in self.present.occupied(layer) {
            // A tile starts up to twelve cells into a leaf, and so lies within 3×3 leaves.
            let corner = self.present.corner_of(id);
            let x = corner.x.rem_euclid(Leaf::SIDE);
            let y = corner.y.rem_euclid(Leaf::SIDE);
            let mut parts = [[Leaf::EMPTY; 3]; 3];
            for row in 0..SIDE as usize {
                let cells = rows.row(row) << x;
                let row = row + y as usize;
                for (column, part) in parts[row / 16].iter_mut().enumerate() {
                    part.add_to_row(row % 16, (cells >> (16 * column)) as u16);
                }
            }
            for (index, part) in
                (0..).zip(parts.as_flattened()).filter(|(_, part)| **part != Leaf::EMPTY)
            {
                let at =
                    corner - Point::new(x, y) + Point::new(index % 3, index / 3).times(Leaf::SIDE);
                let leaf = leaves.entry(at).or_default();
                *leaf = Leaf(std::array::from_fn(|word| leaf.0[word] | part.0[word]));
            }
        }
        for Point { x, y } in self.fleet.cells() {
            let leaf = leaves.entry(Point::new(x & !15, y & !15)).or_default();
            leaf.add_to_row((y & 15) as usize, 1 << (x & 15));
        }
        Cells::from_leaves(leaves.into_iter().collect())
    }

    /// Returns the number of cells that are not in state 0, which are those of each tile's first
    /// layer.
    pub fn population(&self) -> u64 {
        self.population_from(&self.tile_populations())
    }

    fn population_from(&self, tile_populations: &[u16]) -> u64 {
        tile_populations.iter().map(|&it| u64::from(it)).sum::<u64>() + self.fleet.population()
    }

    /// Returns the population of each tile of the present grid, by its id.
    fn tile_populations(&self) -> Vec<u16> {
        let mut populations = vec![0; self.present.id_limit()];
        let tiles = self.present.rows.chunks_exact(self.present.layers);
        self.stepper.backend.vectorize(
            #[inline(always)]
            || {
                for (population, layers) in populations.iter_mut().zip(tiles) {
                    *population = Lanes::population(&layers[0].0) as u16;
                }
            },
        );
        populations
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

    /// Returns whether the last pass had the longest stride and left nothing moving. Any even number
    /// of further such passes would then change nothing, though the cells may oscillate within them.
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

    /// Visits the tiles in `visited`, and leaves the results in the other grid and in `affected`.
    fn visit(&mut self, progress: &mut Progress) -> Result<()> {
        let source = &self.present;
        let stepper = &self.stepper;
        let stride = self.stride;
        let TileGrid { rows, neighbours, edges, .. } = &mut self.other;
        let rest = TileBatch {
            ids: &self.visited,
            affected: &mut self.affected,
            rows,
            first_id: 0,
            layers: source.layers,
        };
        // A `TableStepper` has one cache behind a lock, for which threads would only wait. So it is
        // given a cost of 0, which keeps it on one thread.
        let cost = if stepper.table().is_some() { 0 } else { stepper.cost() as usize };
        self.visits = self.visits.saturating_add(self.visited.len());
        let has_run_long = self.visits.saturating_mul(cost) >= VISITS_BEFORE_SHARING;
        let useful = if has_run_long { self.visited.len() * cost / VISITS_PER_THREAD } else { 1 };
        let threads = threads::count(useful, &self.resources);
        let quick_kernel = stepper.kernel().filter(|_| source.layers == 1).map(|it| it.0);
        self.visits_in_this_stride += self.visited.len();
        // Only `RegisterVisit` uses the caches, and together they may take an eighth of the memory
        // budget.
        if self.memories.len() < threads
            && self.visits_in_this_stride > VISITS_BEFORE_RECALLING
            && threads * VisitMemory::MOST_BYTES <= self.resources.memory.bytes() / 8
            && quick_kernel.is_some()
        {
            self.memories.resize_with(threads, || Mutex::new(VisitMemory::new()));
        }
        let is_at_an_edge = |&id: &TileId| edges[id as usize].is_some();
        threads::share(threads, Batches { rest, size: TILES_PER_BATCH }, progress, |batches| {
            let mut memory = self.memories.get(batches.thread).and_then(|it| it.lock().ok());
            for mut rest in batches {
                // The batch is cut into runs of tiles that are visited in the same way.
                while let Some(first) = rest.ids.first() {
                    let kernel = quick_kernel.filter(|_| !is_at_an_edge(first));
                    let differs = |id| is_at_an_edge(id) != is_at_an_edge(first);
                    let may_differ = quick_kernel.is_some() && source.space != Space::Plane;
                    let run = may_differ.then(|| rest.ids.iter().position(differs)).flatten();
                    let batch = &mut rest.take_first(run.unwrap_or(rest.ids.len()));
                    match kernel {
                        Some(kernel) => kernel.run(RegisterVisit {
                            source: &source.rows,
                            neighbours,
                            batch,
                            memory: memory.as_deref_mut(),
                            generations: stride.generations,
                        }),
                        None => {
                            let visit =
                                GeneralVisit { source, neighbours, edges, batch, stepper, stride };
                            stepper.backend.run(visit);
                        }
                    }
                }
            }
        })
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
