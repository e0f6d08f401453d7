//! Works out the next cells of some tiles, and which other tiles their changes affect.

use super::Stride;
use super::affected::AffectedTiles;
use super::grid::{Neighbours, TileGrid, TileId};
use super::recall::{self, Recall};
use super::rows::{EAST_MARGIN, SIDE, TILE, WEST_MARGIN};
use super::set::ids_in;
use crate::engine::edges;
use crate::engine::kernel::{Circuit, KernelTask, Portable, Rows, Simd, Square};
use crate::engine::step::Stepper;

/// A range of tiles by their ids, with the places for the results of those that are awake.
pub struct TileBatch<'a> {
    pub first_id: usize,
    /// One bit for each tile of the range, starting with `first_id`.
    pub awake: &'a [u64],
    /// The place for each tile's next cells, with one square for each layer.
    pub next: &'a mut [Rows],
    pub affected: &'a mut [AffectedTiles],
}

/// The quick way to visit tiles, which keeps their cells in registers. It needs a grid with one
/// layer. It visits every awake tile of the batch, but its results are right only for those that
/// are clear of the edges.
pub struct RegisterVisit<'a, 'b> {
    pub grid: &'a TileGrid,
    pub batch: &'a mut TileBatch<'b>,
    pub recall: Option<&'a mut Recall>,
    /// This is at most the depth of the margin.
    pub generations: u64,
}

impl KernelTask for RegisterVisit<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: impl Circuit<S>) {
        let rows = self.grid.rows.as_slice();
        let neighbours = self.grid.neighbours.as_slice();
        let Self { batch, mut recall, generations, .. } = self;
        for index in ids_in(batch.awake) {
            let id = batch.first_id + index;
            let mut square = gather(simd, rows, id as TileId, neighbours[id]);
            let before = square.rows(simd);
            let hash = if recall.is_some() { recall::hash(&before) } else { 0 };
            if let Some(recall) = &recall
                && let Some((next, affected)) = recall.find(hash, &before)
            {
                batch.next[index] = *next;
                batch.affected[index] = affected;
                continue;
            }
            for _ in 0..generations {
                square.step(simd, circuit);
            }
            let Rows([even, odd]) = square.rows(simd);
            let Rows([old_even, old_odd]) = &rows[id];
            let changes = even & TILE ^ *old_even | odd & TILE ^ *old_odd;
            batch.next[index] = Rows([even & TILE, odd & TILE]);
            batch.affected[index] = AffectedTiles::by(simd, simd.load(changes));
            if let Some(recall) = &mut recall {
                recall.note(hash, &before, &batch.next[index], batch.affected[index]);
            }
        }
    }
}

impl TileBatch<'_> {
    /// Visits the awake tiles for whose ids `is_wanted` returns true. This is slower than
    /// `RegisterVisit`, but works with any number of layers and at any edge.
    #[inline(always)]
    pub(super) fn visit_any(
        &mut self,
        grid: &TileGrid,
        stepper: &Stepper,
        Stride { generations, is_odd }: Stride,
        is_wanted: impl Fn(usize) -> bool,
    ) {
        let layers = grid.layers;
        let has_walls = edges::has_walls(grid.space);
        for index in ids_in(self.awake).filter(|index| is_wanted(self.first_id + index)) {
            let id = self.first_id + index;
            let square = &mut self.next[index * layers..][..layers];
            for (layer, rows) in (0..).zip(&mut *square) {
                // `gather` takes indices into `grid.rows`, which equal the ids only if there is one
                // layer.
                let in_the_layer = |id: TileId| id * layers as TileId + layer;
                let around = grid.neighbours[id].map(in_the_layer);
                *rows =
                    gather(Portable, &grid.rows, in_the_layer(id as TileId), around).rows(Portable);
            }
            let edge = grid.edges[id].as_deref();
            for source in edge.iter().flat_map(|edge| &edge.sources) {
                let tiles = grid.layers_of(grid.at(source.place)).iter().zip(&mut *square);
                tiles
                    .filter(|(tile, _)| !tile.is_empty())
                    .for_each(|(tile, rows)| source.copy(tile, rows));
            }
            let inside = edge.map_or(&Rows::FULL, |edge| &edge.inside);
            // Beyond a wall, cells must stay dead in every generation. Beyond a joined edge they
            // are copies that must be stepped too, and they are cleared only afterwards.
            let may_live = if has_walls { inside } else { &Rows::FULL };
            stepper.advance(square, may_live, generations, is_odd);
            for Rows([even, odd]) in &mut *square {
                *even = *even & TILE & inside.0[0];
                *odd = *odd & TILE & inside.0[1];
            }
            self.affected[index] = AffectedTiles::by_change(grid.layers_of(id as TileId), square);
        }
    }
}

/// Returns the square for a visit: the tile `id`, with its margin filled in from its neighbours.
#[inline(always)]
fn gather<S: Simd>(
    simd: S,
    rows: &[Rows],
    id: TileId,
    [nw, n, ne, w, e, sw, s, se]: Neighbours,
) -> Square<S> {
    let block = [[nw, w, sw], [n, id, s], [ne, e, se]];
    Square { even: with_margin(simd, rows, block, 0), odd: with_margin(simd, rows, block, 1) }
}

/// Returns one `set` of rows (0 for the even and 1 for the odd) of the middle one of 3×3 tiles,
/// with its margin filled in. The tiles are given as their western, middle and eastern column, each
/// from the top down.
#[inline(always)]
fn with_margin<S: Simd>(
    simd: S,
    rows: &[Rows],
    [west, middle, east]: [[TileId; 3]; 3],
    set: usize,
) -> S::Wide {
    let west = with_top_and_bottom(simd, rows, west, set);
    let middle = with_top_and_bottom(simd, rows, middle, set);
    let east = with_top_and_bottom(simd, rows, east, set);
    simd.by_parts(
        #[inline(always)]
        |part| {
            let west =
                simd.and(simd.shr::<{ SIDE as u32 }>(west.as_ref()[part]), simd.splat(WEST_MARGIN));
            let east =
                simd.and(simd.shl::<{ SIDE as u32 }>(east.as_ref()[part]), simd.splat(EAST_MARGIN));
            simd.or(simd.or(west, east), middle.as_ref()[part])
        },
    )
}

/// Returns one `set` of rows of `tile`, with the top margin taken from the last rows of the tile
/// `above` and the bottom margin from the first rows of the tile `below`.
#[inline(always)]
fn with_top_and_bottom<S: Simd>(
    simd: S,
    rows: &[Rows],
    [above, tile, below]: [TileId; 3],
    set: usize,
) -> S::Wide {
    let set_of = |id: TileId| &rows[id as usize].0[set];
    simd.with_overlaps(set_of(above), set_of(tile), set_of(below))
}
