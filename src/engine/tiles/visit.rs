//! Works out the next cells of some tiles, and which other tiles their changes affect.

use std::slice;

use super::Stride;
use super::affected::AffectedTiles;
use super::batch::TileBatch;
use super::edge::TileAtEdge;
use super::grid::{Neighbours, TileGrid, TileId};
use super::recall::{Recall, SquareHash};
use super::rows::{TILE, square_over};
use crate::engine::edges;
use crate::engine::kernel::{Circuit, KernelTask, Rows, Simd, SimdTask, Square};
use crate::engine::step::Stepper;
use crate::life::cells::set_bits;

/// With a [`Recall`], this many tiles go through one stage of a visit before the next stage starts.
const TILES_AT_ONCE: usize = u64::BITS as usize;

/// The quick way to visit tiles, which keeps their cells in registers. It needs a grid with one
/// layer, and tiles that are clear of the edges.
pub struct RegisterVisit<'a, 'b> {
    /// The cells of the grid that is read.
    pub source: &'a [Rows],
    /// These are the links from the grid that is written, to which the `batch` belongs.
    pub neighbours: &'a [Neighbours],
    pub batch: &'a mut TileBatch<'b>,
    pub memory: Option<&'a mut VisitMemory>,
    /// This is at most the depth of the margin.
    pub generations: u64,
}

/// What one thread needs in order to recall visits.
pub struct VisitMemory {
    recall: Recall,
    pub counts: VisitCounts,
    /// The squares of the tiles that are being visited at once, and what is known of each.
    squares: Box<[Rows; TILES_AT_ONCE]>,
    hashes: [SquareHash; TILES_AT_ONCE],
    guesses: [u16; TILES_AT_ONCE],
}

/// How many visits there have been, and how many of them could not be recalled.
#[derive(Clone, Copy, Default)]
pub struct VisitCounts {
    pub all: usize,
    pub stepped: usize,
}

impl VisitMemory {
    pub const MOST_BYTES: usize = Recall::MOST_BYTES + TILES_AT_ONCE * size_of::<Rows>();

    pub fn new() -> Self {
        Self {
            recall: Recall::new(),
            counts: VisitCounts::default(),
            squares: Box::new([Rows::default(); TILES_AT_ONCE]),
            hashes: [SquareHash::default(); TILES_AT_ONCE],
            guesses: [0; TILES_AT_ONCE],
        }
    }
}

impl KernelTask for RegisterVisit<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: impl Circuit<S>) {
        let Self { source, neighbours, batch, memory, generations } = self;
        let first_id = batch.first_id;
        let tiles = &mut *batch.rows;
        let Some(VisitMemory { recall, counts, squares, hashes, guesses }) = memory else {
            // One generation has to wait for the last, so the processor is kept busier by two
            // tiles.
            let (pairs, last) = batch.ids.as_chunks::<2>();
            for (&[a, b], affected) in pairs.iter().zip(batch.affected.as_chunks_mut::<2>().0) {
                let squares = [
                    gather(simd, source, &neighbours[a as usize]),
                    gather(simd, source, &neighbours[b as usize]),
                ];
                let new = stepped(simd, circuit, squares, generations);
                affected[0] = replace(simd, &mut tiles[(a - first_id) as usize], &new[0]);
                affected[1] = replace(simd, &mut tiles[(b - first_id) as usize], &new[1]);
            }
            if let ([id], [.., affected]) = (last, &mut *batch.affected) {
                let square = gather(simd, source, &neighbours[*id as usize]);
                let [new] = stepped(simd, circuit, [square], generations);
                *affected = replace(simd, &mut tiles[(id - first_id) as usize], &new);
            }
            return;
        };
        // Whether a visit can be recalled can't be predicted, and finding out means waiting for
        // memory. So the work is done in stages, each of which is a loop with no such branch.
        let groups = batch.ids.chunks(TILES_AT_ONCE).zip(batch.affected.chunks_mut(TILES_AT_ONCE));
        for (ids, affected) in groups {
            for ((&id, rows), hash) in ids.iter().zip(&mut **squares).zip(&mut *hashes) {
                let square = gather(simd, source, &neighbours[id as usize]);
                *rows = square.rows(simd);
                *hash = SquareHash::of(simd, square);
            }
            // These two have a bit for each of the `ids`.
            let mut known = 0;
            for (&hash, guess) in hashes[..ids.len()].iter().zip(&mut *guesses).rev() {
                let is_likely;
                (*guess, is_likely) = recall.guess(hash);
                known = 2 * known + u64::from(is_likely);
            }
            let mut unknown = !known & u64::MAX >> (TILES_AT_ONCE - ids.len());
            for index in set_bits(known).map(|index| index as usize) {
                let tile = &mut tiles[(ids[index] - first_id) as usize];
                match recall.find(guesses[index], &squares[index]) {
                    Some(new) => affected[index] = replace(simd, tile, new),
                    None => unknown |= 1 << index,
                }
            }
            counts.all += ids.len();
            counts.stepped += unknown.count_ones() as usize;
            for index in set_bits(unknown).map(|index| index as usize) {
                let tile = &mut tiles[(ids[index] - first_id) as usize];
                let [new] =
                    stepped(simd, circuit, [Square::load(simd, &squares[index])], generations);
                affected[index] = replace(simd, tile, &new);
                recall.note(hashes[index], &squares[index], tile);
            }
        }
    }
}

/// Returns the square of the tile that has these `neighbours` among the `rows` of the other grid.
#[inline(always)]
fn gather<S: Simd>(simd: S, rows: &[Rows], &[nw, ne, sw, se]: &Neighbours) -> Square<S> {
    let tile = |id: TileId| &rows[id as usize];
    square_over(simd, [tile(nw), tile(ne), tile(sw), tile(se)])
}

/// Returns the tile in the middle of each of the `squares`, after so many `generations`.
#[inline(always)]
fn stepped<S: Simd, const N: usize>(
    simd: S,
    circuit: impl Circuit<S>,
    mut squares: [Square<S>; N],
    generations: u64,
) -> [Rows; N] {
    for _ in 0..generations {
        for square in &mut squares {
            square.step(simd, circuit);
        }
    }
    let mut tiles = [Rows::default(); N];
    for (tile, square) in tiles.iter_mut().zip(squares) {
        let Rows([even, odd]) = square.rows(simd);
        *tile = Rows([even & TILE, odd & TILE]);
    }
    tiles
}

#[inline(always)]
fn replace<S: Simd>(simd: S, tile: &mut Rows, new: &Rows) -> AffectedTiles {
    AffectedTiles::by_replacing(simd, slice::from_mut(tile), slice::from_ref(new))
}

/// The way to visit tiles that works with any number of layers and at any edge. It is slower than
/// [`RegisterVisit`].
pub struct GeneralVisit<'a, 'b> {
    /// The grid that is read.
    pub source: &'a TileGrid,
    /// These two are of the grid that is written, to which the `batch` belongs.
    pub neighbours: &'a [Neighbours],
    pub edges: &'a [Option<Box<TileAtEdge>>],
    pub batch: &'a mut TileBatch<'b>,
    pub stepper: &'a Stepper,
    pub stride: Stride,
}

impl SimdTask for GeneralVisit<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { source, neighbours, edges, batch, stepper, stride } = self;
        let layers = source.layers;
        let has_walls = edges::has_walls(source.space);
        let mut square = vec![Rows::default(); layers];
        for (&id, affected) in batch.ids.iter().zip(&mut *batch.affected) {
            let [nw, ne, sw, se] = neighbours[id as usize].map(|id| source.layers_of(id));
            for (layer, rows) in square.iter_mut().enumerate() {
                *rows =
                    square_over(simd, [&nw[layer], &ne[layer], &sw[layer], &se[layer]]).rows(simd);
            }
            let edge = edges[id as usize].as_deref();
            for shown in edge.iter().flat_map(|edge| &edge.sources) {
                let tiles = source.layers_of(source.at(shown.place)).iter().zip(&mut square);
                tiles
                    .filter(|(tile, _)| !tile.is_empty())
                    .for_each(|(tile, rows)| shown.copy(tile, rows));
            }
            let inside = edge.map_or(&Rows::FULL, |edge| &edge.inside);
            // Beyond a wall, cells must stay dead in every generation. Beyond a joined edge they
            // are copies that must be stepped too, and they are cleared only afterwards.
            let may_live = if has_walls { inside } else { &Rows::FULL };
            stepper.advance(&mut square, may_live, stride.generations, stride.is_odd);
            for Rows([even, odd]) in &mut square {
                *even = *even & TILE & inside.0[0];
                *odd = *odd & TILE & inside.0[1];
            }
            let tile = &mut batch.rows[(id - batch.first_id) as usize * layers..][..layers];
            *affected = AffectedTiles::by_replacing(simd, tile, &square);
        }
    }
}
