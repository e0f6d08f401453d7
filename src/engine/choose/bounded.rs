//! Decides whether a bounded board is cheaper to step as a bitmap, in which every cell is stepped,
//! or as tiles.
//!
//! What tiles would cost is estimated from the bitmap's *patches* of 64×16 cells (see
//! `Bitmap::count_differing_areas`). Those with live cells would have to be turned into tiles, and
//! those that are changing would have to be visited. Costs are counted in visits to a tile.

use crate::engine::bitmap::Bitmap;
use crate::engine::dense::Dense;
use crate::engine::tiles::Tiles;
use crate::life::Rule;

/// The bitmap steps this many vectors by one generation in the time of one visit to a tile.
const VECTORS_PER_VISIT: f64 = 20.0;
/// What it costs to turn the cells of one patch into tiles, and back.
const CONVERTING_A_PATCH: f64 = 25.0;
/// What it costs to turn one tile into part of a bitmap.
const CONVERTING_A_TILE: f64 = 3.0;
/// The visits to the tiles in and around a patch that is changing, for one generation.
const VISITS_PER_PATCH: f64 = 0.65;
/// These costs are rough, so tiles are taken only if they seem to be this many times cheaper.
const LEAST_GAIN: f64 = 2.0;
/// A patch makes up to about this many tiles, with the empty ones beside it.
const MOST_TILES_PER_PATCH: usize = 4;
/// The cost of tiles is judged only after this many passes. The first two visit every tile,
/// and the next may be settling from that.
const PASSES_TO_SETTLE: u64 = 3;
/// The generations to wait before tiles are considered again. The wait doubles whenever tiles are
/// taken, so that a board on the borderline does not keep changing form.
const FIRST_WAIT: u64 = 256;

/// What is known of the costs of both methods on one board, and when to compare them next.
#[derive(Default)]
pub struct DenseOrTiles {
    /// What a generation costs as a bitmap. This is `None` if the board has never been one.
    dense_cost: Option<f64>,
    visit_cost: f64,
    most_tiles: usize,
    /// The passes since the start of the advance, or since the last change of method if that is
    /// later. After a change to tiles it starts at 1, so that `prefers_dense` does not take the
    /// change for the start of an advance.
    passes: u64,
    /// The generations since the start of the advance, or since the dense method took over if that
    /// is later.
    generations: u64,
    /// The value of `generations` at which tiles are next considered.
    next_look: u64,
    /// How often tiles have been taken during this advance.
    changes: u32,
}

impl DenseOrTiles {
    pub fn begin_advance(&mut self) {
        self.passes = 0;
        self.generations = 0;
        self.next_look = 0;
        self.changes = 0;
    }

    /// Notes that the dense method is taking over, and records what it costs. If it has run before,
    /// it is taking over from tiles, which are then not considered again until after a wait.
    pub fn note_change_to_dense(&mut self, dense: &Dense, visit_cost: f64, most_tiles: usize) {
        self.visit_cost = visit_cost;
        self.most_tiles = most_tiles;
        let had_tiles = self.dense_cost.replace(dense.cost() / VECTORS_PER_VISIT).is_some();
        self.passes = 0;
        self.generations = 0;
        self.next_look = if had_tiles { FIRST_WAIT << self.changes } else { 0 };
    }

    pub fn record_pass(&mut self, generations: u64) {
        self.passes += 1;
        self.generations += generations;
    }

    /// Returns whether tiles would advance the board by the generations that are `left` more
    /// cheaply. Between the times at which it is due to look, it returns false.
    pub fn prefers_tiles(&mut self, dense: &Dense, left: u64) -> bool {
        let Self { visit_cost, most_tiles, .. } = *self;
        if self.generations < self.next_look {
            return false;
        }
        // Only after a pass is there an earlier board, to tell ash from what is changing.
        self.next_look = self.generations
            + if dense.earlier().is_some() { FIRST_WAIT << self.changes } else { 1 };
        // The allowance is the most that tiles may cost for the rest of the advance.
        let mut allowance = self.dense_cost.unwrap_or(0.0) * left as f64 / LEAST_GAIN;
        let mut tiles = 0;
        // The cost of the visits and then that of converting are taken from the allowance, a column
        // at a time. Both stop as soon as it is used up, so a busy board is hardly looked at.
        let pays = dense.alive.count_differing_areas(dense.earlier()).all(|changed| {
            allowance -= changed as f64 * VISITS_PER_PATCH * visit_cost * left as f64;
            allowance > 0.0
        }) && dense.occupied().count_differing_areas(None).all(|occupied| {
            allowance -= occupied as f64 * CONVERTING_A_PATCH * visit_cost;
            tiles += occupied * MOST_TILES_PER_PATCH;
            allowance > 0.0 && tiles <= most_tiles
        });
        if pays {
            self.passes = 1;
            self.changes = (self.changes + 1).min(u32::BITS);
        }
        pays
    }

    /// Returns whether the tiles have become too many, or so busy that a bitmap would be cheaper.
    ///
    /// Before the first pass of an advance it asks instead whether turning the tiles into a bitmap,
    /// as is likely to be needed at the end, would cost more than the whole advance as a bitmap.
    pub fn prefers_dense(&self, tiles: &Tiles, left: u64) -> bool {
        let Self { visit_cost, most_tiles, .. } = *self;
        self.dense_cost.is_some_and(|dense_cost| match self.passes {
            _ if tiles.count() > most_tiles => true,
            0 => tiles.count() as f64 * CONVERTING_A_TILE * visit_cost > dense_cost * left as f64,
            passes => {
                let stride = tiles.longest_stride as f64;
                passes > 1 + PASSES_TO_SETTLE
                    && tiles.last_visited() as f64 * visit_cost > dense_cost * stride
            }
        })
    }
}

/// Returns a low estimate of the tiles that `cells` need, at two for each patch that is not empty.
/// Under B0 empty space needs tiles too, so every patch counts.
pub fn fewest_tiles(cells: &Bitmap, rule: &Rule) -> usize {
    // A patch of 64×16 cells takes 128 bytes.
    let all_patches = Bitmap::bytes(cells.size()) / 128;
    2 * if rule.has_b0() { all_patches } else { cells.count_differing_areas(None).sum() }
}
