//! A universe as tiles of 24×24 cells, of which only those near a change are stepped.
//!
//! A *pass* advances the tiles that are awake by a *stride* of up to four generations. If neither a
//! tile nor the margin around it differs from one stride ago, the next stride can't change it either,
//! so it sleeps. With the full stride that covers still lifes and the periods 2 and 4.
//!
//! A pass first visits the awake tiles, which only reads the grid and so can be shared among
//! threads. Then it wakes the tiles that their changes concern.

#[cfg(feature = "app")]
mod dish;
mod grid;
mod rows;
mod seam;
mod set;
mod visit;
mod wake;

#[cfg(feature = "app")]
pub use dish::Dish;
use grid::{Grid, TileId};
use rows::{MARGIN, Rows, SIDE};
use rustc_hash::FxHashMap;
pub use seam::Seam;
use set::TileSet;
use visit::{Batch, Concerned, Visit};
use wake::Waker;

use super::kernel::{Kernel, Lanes};
use super::threads;
use crate::life::cells::Leaf;
use crate::life::{Cells, Point};

pub const FULL_STRIDE: u64 = MARGIN as u64;
/// With fewer tiles awake, handing work to another thread costs more than it saves.
const TILES_PER_THREAD: usize = 768;
/// A multiple of the 64 tiles in a word of [`TileSet`].
const TILES_PER_BATCH: usize = 256;
/// Empty tiles are removed when the count has grown by half, and by this many.
const LEAST_GROWTH_BEFORE_TIDYING: usize = 256;

pub struct Tiles {
    grid: Grid,
    /// `None` on the plane.
    seam: Option<Seam>,
    awake: TileSet,
    waker: Waker,
    /// The tiles of the last pass.
    visited: TileSet,
    /// How many those are.
    last_visited: usize,
    /// Each tile's cells one stride ago, which a pass overwrites with those one stride on. For a tile
    /// that sleeps they are the same as its present cells, so there is nothing to write.
    other_rows: Vec<Rows>,
    /// For each tile, whom the changes of its last visit concern.
    concerned: Vec<Concerned>,
    /// That of the last pass, or 0 before the first.
    stride: u64,
    tidy_at: usize,
}

impl Tiles {
    pub const BYTES_PER_TILE: usize =
        Grid::BYTES_PER_TILE + size_of::<Rows>() + size_of::<Concerned>();

    /// With no live cells.
    pub fn new(seam: Option<Seam>) -> Self {
        Self {
            grid: Grid::new(),
            seam,
            awake: TileSet::default(),
            waker: Waker::default(),
            visited: TileSet::default(),
            last_visited: 0,
            other_rows: Vec::new(),
            concerned: Vec::new(),
            stride: 0,
            tidy_at: 0,
        }
    }

    pub fn on_the_plane(cells: &Cells) -> Self {
        let mut tiles = Self::new(None);
        for (corner, leaf) in cells.leaves() {
            let rows: [u64; 16] = std::array::from_fn(|y| leaf.row(y).into());
            tiles.add(corner, Leaf::SIDE, &rows);
        }
        tiles
    }

    /// Brings cells to life, before the first pass. Bit x of `rows[y]` is the cell at (x, y) from
    /// `corner`, and no row is more than `width` cells long.
    pub fn add(&mut self, corner: Point, width: i64, rows: &[u64]) {
        self.grid.add(corner, width, rows);
    }

    /// Reports the rows that have live cells, each as its first cell and the bits from there on.
    pub fn for_each_row(&self, mut report: impl FnMut(Point, u64)) {
        for (place, rows) in self.grid.occupied().filter(|(place, _)| !self.is_a_copy(*place)) {
            for y in (0..SIDE).filter(|&y| rows.row(y as usize) != 0) {
                report(place.times(SIDE) + Point::new(0, y), rows.row(y as usize));
            }
        }
    }

    /// Only for the plane: on a torus some cells are held more than once.
    pub fn cells(&self) -> Cells {
        let mut leaves: FxHashMap<Point, Leaf> = FxHashMap::default();
        for (place, rows) in self.grid.occupied() {
            // A tile starts at a leaf's corner or half way into it, and so lies within 2×2 leaves.
            let corner = place.times(SIDE);
            let (x, y) = (corner.x.rem_euclid(Leaf::SIDE), corner.y.rem_euclid(Leaf::SIDE));
            let mut parts = [[Leaf::EMPTY; 2]; 2];
            for row in 0..SIDE as usize {
                let (cells, row) = (rows.row(row) << x, row + y as usize);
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

    /// Only for the plane: on a torus some cells are held more than once.
    pub fn population(&self, kernel: &Kernel) -> u64 {
        kernel.backend.vectorize(
            #[inline(always)]
            || {
                let mut population = 0;
                for rows in &self.grid.rows {
                    population += Lanes::population(&rows.0);
                }
                population
            },
        )
    }

    pub fn count(&self) -> usize {
        self.grid.count()
    }

    /// How many tiles the last pass visited.
    pub fn last_visited(&self) -> usize {
        self.last_visited
    }

    /// No cell can be further from the origin than this after the next pass.
    pub fn reach(&self) -> i64 {
        (self.grid.reach + 2) * SIDE
    }

    /// Whether any number of full strides would change nothing.
    pub fn at_rest(&self) -> bool {
        self.stride == FULL_STRIDE && self.awake.ids().next().is_none()
    }

    /// A hash of the cells that are awake, which is far cheaper than one of all the cells. Once a
    /// pattern repeats itself, so does this.
    pub fn fingerprint(&self) -> u64 {
        use std::hash::BuildHasher;
        let hash = |id: TileId| {
            rustc_hash::FxBuildHasher
                .hash_one((self.grid.places[id as usize], self.grid.rows[id as usize]))
        };
        self.awake
            .ids()
            .filter(|&id| !self.grid.rows[id as usize].is_empty())
            .map(hash)
            .fold(0, u64::wrapping_add)
    }

    /// Advances `stride` generations on up to so many threads.
    pub fn pass(&mut self, stride: u64, kernel: &Kernel, threads: impl FnOnce() -> usize) {
        assert!((1..=FULL_STRIDE).contains(&stride));
        self.set_stride(stride);
        self.begin_pass();
        self.last_visited = kernel.backend.vectorize(
            #[inline(always)]
            || self.visited.count(),
        );
        self.visit(kernel, threads::count(self.last_visited / TILES_PER_THREAD, threads));
        kernel.backend.vectorize(
            #[inline(always)]
            || self.end_pass(),
        );
        if self.seam.is_some() {
            let changed =
                self.visited.ids().filter(|&id| self.concerned[id as usize].has_changed());
            self.renew_copies(self.copies_of(changed));
        }
        self.tidy();
    }

    fn tidy(&mut self) {
        if self.count() >= self.tidy_at {
            self.grid.remove_empty(|id| self.awake.contains(id));
            self.tidy_at = self.count() * 3 / 2 + LEAST_GROWTH_BEFORE_TIDYING;
        }
    }

    #[inline(always)]
    fn begin_pass(&mut self) {
        std::mem::swap(&mut self.awake, &mut self.visited);
        self.awake.clear();
        self.other_rows.resize(self.grid.rows.len(), Rows::default());
        self.concerned.resize(self.grid.rows.len(), Concerned::default());
    }

    fn visit(&mut self, kernel: &Kernel, threads: usize) {
        let results = self
            .other_rows
            .chunks_mut(TILES_PER_BATCH)
            .zip(self.concerned.chunks_mut(TILES_PER_BATCH));
        let batches = self.visited.words().chunks(TILES_PER_BATCH / 64).zip(results).enumerate();
        let batches = batches.map(|(index, (awake, (next, concerned)))| Batch {
            first_id: index * TILES_PER_BATCH,
            awake,
            next,
            concerned,
        });
        let batches = batches.filter(|batch| batch.awake.iter().any(|&word| word != 0));
        let (grid, generations) = (&self.grid, self.stride);
        threads::share(threads, batches, |batches| {
            kernel.run(Visit { grid, batches, generations })
        });
    }

    #[inline(always)]
    fn end_pass(&mut self) {
        std::mem::swap(&mut self.grid.rows, &mut self.other_rows);
        let changes = self.visited.ids().map(|id| (id, self.concerned[id as usize]));
        self.waker.wake(&mut self.awake, &mut self.grid, changes);
    }

    /// What was at rest under one stride need not be under another.
    fn set_stride(&mut self, stride: u64) {
        if std::mem::replace(&mut self.stride, stride) == stride {
            return;
        }
        let tiles = (0..).zip(&self.grid.rows).filter(|(_, rows)| !rows.is_empty());
        let as_if_new: Vec<(TileId, Concerned)> =
            tiles.map(|(id, rows)| (id, Concerned::by_change(&Rows::default(), rows))).collect();
        self.waker.wake(&mut self.awake, &mut self.grid, as_if_new.iter().copied());
        self.renew_copies(self.copies_of(as_if_new.into_iter().map(|(id, _)| id)));
    }

    fn is_a_copy(&self, place: Point) -> bool {
        self.seam.as_ref().is_some_and(|seam| seam.is_a_copy(place))
    }

    /// The places of the copies that hold cells of these tiles.
    fn copies_of(&self, ids: impl Iterator<Item = TileId>) -> Vec<Point> {
        let Some(seam) = &self.seam else { return Vec::new() };
        let places = ids.map(|id| self.grid.places[id as usize]);
        let near = places.filter(|&place| seam.is_near(place) && !seam.is_a_copy(place));
        let mut copies: Vec<Point> = near.flat_map(|place| seam.copies_of(place)).collect();
        copies.sort_unstable();
        copies.dedup();
        copies
    }

    /// Fills in the copies at `places`, wakes the tiles beside those that change, and takes every
    /// copy off the list of tiles to be stepped.
    fn renew_copies(&mut self, places: Vec<Point>) {
        let Some(seam) = &self.seam else { return };
        let mut changes = Vec::new();
        for place in places {
            let (old, new) =
                (self.grid.rows[self.grid.at(place) as usize], seam.cells_for(place, &self.grid));
            if old != new {
                let id = self.grid.get_or_create(place);
                self.other_rows.resize(self.grid.rows.len(), Rows::default());
                (self.grid.rows[id as usize], self.other_rows[id as usize]) = (new, new);
                changes.push((id, Concerned::by_change(&old, &new)));
            }
        }
        self.waker.wake(&mut self.awake, &mut self.grid, changes.into_iter());
        self.awake.retain(|id| !seam.is_a_copy(self.grid.places[id as usize]));
    }
}
