//! Running a torus as tiles, while so little of it changes that stepping every cell would be a waste.
//!
//! The bitmap stays the torus's only lasting form. Tiles are made from it for a stretch of one
//! advance, and turned back into one at its end.

use std::sync::Arc;

use super::Bitmap;
use super::cycles::CycleFinder;
use crate::engine::Progress;
use crate::engine::kernel::{Kernel, Lanes};
use crate::engine::tiles::{FULL_STRIDE, Seam, Tiles};
use crate::life::{Point, Result, Size};

// Costs are in the time that the bitmap takes to step one vector by one generation.
/// Turning the cells of one patch of the bitmap into tiles, and back.
const CONVERTING_A_PATCH: f64 = 300.0;
/// The tiles in and around a patch that is changing, for one generation.
const STEPPING_A_PATCH: f64 = 11.0;
const VISITING_A_TILE: f64 = 17.0;
/// These are rough, so tiles are taken only if they seem to be this many times cheaper.
const LEAST_GAIN: f64 = 2.0;
/// A patch makes up to about this many tiles, with the empty ones beside it.
const TILES_A_PATCH: usize = 4;
/// The first pass wakes every tile, and the next may be settling from that.
const PASSES_TO_SETTLE: u64 = 2;
const PASSES_BETWEEN_LOOKS_FOR_A_CYCLE: u64 = 4;

#[derive(Clone)]
pub struct Sparse {
    size: Size,
    threads: usize,
    /// What a generation costs as a bitmap.
    dense_cost: f64,
    most_tiles: usize,
}

impl Sparse {
    /// `None` for a torus that is too narrow for tiles. They may take `spare_bytes` of memory.
    pub fn new(size: Size, threads: usize, spare_bytes: usize) -> Option<Self> {
        let dense_cost = (Bitmap::bytes(size) / size_of::<Lanes>()) as f64 / threads as f64;
        // A list that grows takes twice its size for a moment.
        let most_tiles = spare_bytes / 2 / Tiles::BYTES_PER_TILE;
        let is_wide_enough = size.width().min(size.height()) >= Seam::SHORTEST_SIDE;
        is_wide_enough.then_some(Self { size, threads, dense_cost, most_tiles })
    }

    #[cfg(test)]
    pub fn at_any_cost(size: Size) -> Self {
        Self { size, threads: 1, dense_cost: f64::INFINITY, most_tiles: usize::MAX }
    }

    /// Whether tiles would advance `cells` by so many `generations` more cheaply. With the cells of
    /// a little `earlier`, those that have not changed since are taken to be at rest.
    pub fn pays(&self, cells: &Bitmap, earlier: Option<&Bitmap>, generations: u64) -> bool {
        let mut allowance = self.dense_cost * generations as f64 / LEAST_GAIN;
        let mut tiles = 0;
        // This stops at the first column that is too much, so a busy board is hardly looked at.
        cells.patches_by_column(earlier).all(|patches| {
            allowance -= patches.occupied as f64 * CONVERTING_A_PATCH;
            allowance -= patches.changed as f64 * STEPPING_A_PATCH * generations as f64;
            tiles += patches.occupied * TILES_A_PATCH;
            allowance > 0.0 && tiles <= self.most_tiles
        })
    }

    /// Advances `cells` to the goal, or until too much of them has come to life.
    pub fn advance(
        &self,
        cells: &mut Arc<Bitmap>,
        kernel: &Kernel,
        progress: &mut Progress,
    ) -> Result<()> {
        let mut result = Bitmap::new(self.size)?;
        let mut tiles = self.tiles_of(cells);
        let outcome = self.run(&mut tiles, &result, kernel, progress);
        self.paint(&tiles, &mut result);
        *cells = Arc::new(result);
        outcome
    }

    fn run(
        &self,
        tiles: &mut Tiles,
        empty: &Bitmap,
        kernel: &Kernel,
        progress: &mut Progress,
    ) -> Result<()> {
        let mut cycles = CycleFinder::<(u64, Bitmap)>::new(progress);
        let bitmap_of = |tiles: &Tiles| {
            let mut bitmap = empty.clone();
            self.paint(tiles, &mut bitmap);
            bitmap
        };
        for passes in 1.. {
            if tiles.at_rest() {
                progress.advanced(progress.left() / FULL_STRIDE * FULL_STRIDE);
            }
            let stride = progress.left().min(FULL_STRIDE);
            if stride == 0 {
                break;
            }
            tiles.pass(stride, kernel, || self.threads);
            let visited = tiles.last_visited();
            progress.advanced(stride);
            if passes % PASSES_BETWEEN_LOOKS_FOR_A_CYCLE == 0 {
                cycles.look(
                    progress,
                    |(fingerprint, cells)| {
                        *fingerprint == tiles.fingerprint() && *cells == bitmap_of(tiles)
                    },
                    || (tiles.fingerprint(), bitmap_of(tiles)),
                );
            }
            progress.check()?;
            let is_busy = visited as f64 * VISITING_A_TILE > self.dense_cost * FULL_STRIDE as f64;
            if (is_busy && passes > PASSES_TO_SETTLE) || tiles.count() > self.most_tiles {
                break;
            }
        }
        Ok(())
    }

    fn tiles_of(&self, cells: &Bitmap) -> Tiles {
        let (seam, rect) = (Seam::new(self.size), self.size.rect());
        // The last tiles run on round the edges, so the first columns and rows go in twice.
        let twice = seam.covered() - Point::new(rect.width, rect.height);
        let mut tiles = Tiles::new(Some(seam));
        cells.visit_words(rect, |start, word| {
            let start = start - rect.corner();
            for y in
                [start.y].into_iter().chain((start.y < twice.y).then_some(start.y + rect.height))
            {
                tiles.add(Point::new(start.x, y), 64, &[word]);
                if start.x == 0 && twice.x > 0 {
                    tiles.add(Point::new(rect.width, y), twice.x, &[word & ((1 << twice.x) - 1)]);
                }
            }
        });
        tiles
    }

    fn paint(&self, tiles: &Tiles, bitmap: &mut Bitmap) {
        tiles.for_each_row(|start, cells| {
            bitmap.paint(start + self.size.rect().corner(), cells, true)
        });
    }
}
