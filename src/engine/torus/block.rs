//! Advancing a block of a torus by several generations while they are in the cache.
//!
//! A block is copied out with a margin of the cells around it, which is where the wrapping
//! happens, and stepped in place. Errors creep in from the margin's outer edge at one cell a
//! generation, so they never reach the block.

use std::array;
use std::ops::Range;

use super::Bitmap;
use crate::engine::kernel::{Circuit, LANES, Lanes, RowSum, Simd, Sweep, Task, UNROLL};

/// With the margin, a block of the most columns and rows fills about half a MiB.
const MOST_COLUMNS: usize = 32;
const MOST_ROWS: usize = 192;

/// A rectangle of vectors that is to be filled with the cells of a later generation.
pub struct Block<'a> {
    first_column: usize,
    rows: Range<usize>,
    /// Its part of each of its columns.
    target: Vec<&'a mut [Lanes]>,
}

/// Cuts a bitmap into blocks of like size, with at least as many strips of them as `threads`.
pub fn blocks(bitmap: &mut Bitmap, threads: usize) -> Vec<Block<'_>> {
    let band_height = bitmap.band_height();
    let columns = bitmap.column_count();
    let width = columns.div_ceil(columns.div_ceil(MOST_COLUMNS).max(threads));
    let height = band_height.div_ceil(band_height.div_ceil(MOST_ROWS));
    let mut blocks = Vec::new();
    let blocks_in_a_strip = band_height.div_ceil(height);
    for (index, column) in bitmap.columns_mut().enumerate() {
        if index % width == 0 {
            blocks.extend((0..band_height).step_by(height).map(|top| Block {
                first_column: index,
                rows: top..band_height.min(top + height),
                target: Vec::with_capacity(width),
            }));
        }
        let strip = &mut blocks[index / width * blocks_in_a_strip..];
        for (block, part) in strip.iter_mut().zip(column.chunks_mut(height)) {
            block.target.push(part);
        }
    }
    blocks
}

pub struct Advance<'a> {
    pub source: &'a Bitmap,
    pub block: Block<'a>,
    /// At most 64, the width of the margin.
    pub generations: usize,
    pub scratch: &'a mut Vec<Lanes>,
}

impl Task for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: impl Circuit<S>) {
        let Self { source, block: Block { first_column, rows, target }, generations, scratch } =
            self;
        let mut copy = WorkingCopy::new(scratch, target.len() + 2, rows.len() + 2 * generations);
        let margin = generations as i64;
        let gather = Gather::new(source, rows.start as i64 - margin..rows.end as i64 + margin);
        for column in 0..copy.columns {
            gather.column((first_column + column) as i64 - 1, copy.column(column));
        }
        for _ in 0..generations {
            copy.step(simd, circuit);
        }
        for (column, target) in target.into_iter().enumerate() {
            target.copy_from_slice(copy.column(column + 1));
            clear_padding(source, first_column + column, rows.start, target);
        }
    }
}

/// `vectors` are those of `column` from the row `top` on.
#[inline(always)]
fn clear_padding(board: &Bitmap, column: usize, top: usize, vectors: &mut [Lanes]) {
    let spare_bits = (64 * (column + 1)).saturating_sub(board.size().width() as usize);
    if spare_bits > 0 {
        for lanes in vectors.iter_mut() {
            *lanes = Lanes(lanes.0.map(|word| word & u64::MAX >> spare_bits));
        }
    }
    let band_height = board.band_height();
    for row in board.size().height() as usize..LANES * band_height {
        if let Some(lanes) = (row % band_height).checked_sub(top).and_then(|at| vectors.get_mut(at))
        {
            lanes.0[row / band_height] = 0;
        }
    }
}

/// Columns of cells that are stepped in place. Each new column overwrites an old neighbour that
/// has just been read for the last time, so the copy sways left and right by a column, and sinks
/// by a row, each generation.
struct WorkingCopy<'a> {
    slots: &'a mut [Lanes],
    columns: usize,
    slot_height: usize,
    /// The rows of a slot that hold sound cells.
    rows: Range<usize>,
    swayed_left: bool,
}

impl<'a> WorkingCopy<'a> {
    #[inline(always)]
    fn new(scratch: &'a mut Vec<Lanes>, columns: usize, height: usize) -> Self {
        // An odd height keeps neighbouring columns out of each other's cache sets.
        let slot_height = height | 1;
        let length = (columns + 3) * slot_height;
        if scratch.len() < length {
            scratch.resize(length, Lanes::default());
        }
        Self { slots: scratch, columns, slot_height, rows: 0..height, swayed_left: false }
    }

    #[inline(always)]
    fn slot(&self, column: usize) -> usize {
        column + if self.swayed_left { 1 } else { 2 }
    }

    #[inline(always)]
    fn column(&mut self, column: usize) -> &mut [Lanes] {
        let start = self.slot(column) * self.slot_height;
        &mut self.slots[start..][self.rows.clone()]
    }

    #[inline(always)]
    fn with_neighbours(&mut self, column: usize) -> [&mut [Lanes]; 3] {
        let start = (self.slot(column) - 1) * self.slot_height;
        let (west, rest) = self.slots[start..].split_at_mut(self.slot_height);
        let (centre, east) = rest.split_at_mut(self.slot_height);
        [&mut west[self.rows.clone()], &mut centre[self.rows.clone()], &mut east[self.rows.clone()]]
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, circuit: impl Circuit<S>) {
        if self.swayed_left {
            for column in (0..self.columns).rev() {
                step_column::<S, false>(simd, circuit, self.with_neighbours(column));
            }
        } else {
            for column in 0..self.columns {
                step_column::<S, true>(simd, circuit, self.with_neighbours(column));
            }
        }
        self.swayed_left = !self.swayed_left;
        self.rows.start += 2;
    }
}

#[inline(always)]
fn step_column<S: Simd, const ONTO_WEST: bool>(
    simd: S,
    circuit: impl Circuit<S>,
    [west, centre, east]: [&mut [Lanes]; 3],
) {
    let mut sweep = Sweep::new(simd);
    let (west, last_west) = west.as_chunks_mut::<UNROLL>();
    let (centre, last_centre) = centre.as_chunks::<UNROLL>();
    let (east, last_east) = east.as_chunks_mut::<UNROLL>();
    for ((west, centre), east) in west.iter_mut().zip(centre).zip(east) {
        step_rows::<S, ONTO_WEST>(simd, circuit, &mut sweep, west, centre, east);
    }
    step_rows::<S, ONTO_WEST>(simd, circuit, &mut sweep, last_west, last_centre, last_east);
}

#[inline(always)]
fn step_rows<S: Simd, const ONTO_WEST: bool>(
    simd: S,
    circuit: impl Circuit<S>,
    sweep: &mut Sweep<S::Vector>,
    west: &mut [Lanes],
    centre: &[Lanes],
    east: &mut [Lanes],
) {
    for ((west, centre), east) in west.iter_mut().zip(centre).zip(east) {
        let cells = simd.load(*centre);
        let sum = RowSum::between(simd, simd.load(*west), cells, simd.load(*east));
        *if ONTO_WEST { west } else { east } = simd.store(sweep.push(simd, circuit, cells, sum));
    }
}

/// Reads the same rows of each band, running on into the bands above and below.
struct Gather<'a> {
    source: &'a Bitmap,
    /// Rows that are stored just as they are wanted.
    direct: Range<usize>,
    /// For the rows above and below those, where each lane is to be found.
    above: Vec<[(usize, usize); LANES]>,
    below: Vec<[(usize, usize); LANES]>,
}

impl<'a> Gather<'a> {
    fn new(source: &'a Bitmap, rows: Range<i64>) -> Self {
        let band_height = source.band_height() as i64;
        let last_band_height = source.size().height() - (LANES as i64 - 1) * band_height;
        let start = rows.start.max(0);
        let end = rows.end.min(last_band_height).max(start);
        let locate =
            |row| array::from_fn(|lane| source.locate_row(row + lane as i64 * band_height));
        Self {
            source,
            direct: start as usize..end as usize,
            above: (rows.start..start).map(locate).collect(),
            below: (end..rows.end).map(locate).collect(),
        }
    }

    #[inline(always)]
    fn column(&self, column: i64, output: &mut [Lanes]) {
        let (above, rest) = output.split_at_mut(self.above.len());
        let (direct, below) = rest.split_at_mut(self.direct.len());
        for (count, piece) in self.source.pieces(64 * column).enumerate() {
            let stored = self.source.column(piece.column);
            let kept = if count == 0 { 0 } else { u64::MAX };
            if piece.is_whole_word() {
                direct.copy_from_slice(&stored[self.direct.clone()]);
            } else {
                for (output, lanes) in direct.iter_mut().zip(&stored[self.direct.clone()]) {
                    *output =
                        Lanes(array::from_fn(|i| output.0[i] & kept | piece.read(lanes.0[i])));
                }
            }
            for (rows, places) in [(&mut *above, &self.above), (&mut *below, &self.below)] {
                for (output, places) in rows.iter_mut().zip(places) {
                    for (word, &(index, lane)) in output.0.iter_mut().zip(places) {
                        *word = *word & kept | piece.read(stored[index].0[lane % LANES]);
                    }
                }
            }
        }
    }
}
