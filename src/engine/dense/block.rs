//! Advances a block of a bitmap by several generations while its cells stay in the processor's
//! cache. A block is a range of columns and a range of rows within a band. Since each vector has a
//! row of every band, a block covers eight rectangles of the board.
//!
//! A block is copied out with a margin of the cells around it, and stepped in that copy. Nothing is
//! known beyond the margin, so its outer edge goes wrong, and the error creeps inwards by one cell
//! a generation. The margin is as deep as there are generations, so the block itself comes out
//! right.

use std::ops::Range;

use super::gather::Gather;
use super::working_copy::{Wall, WorkingCopy};
use crate::engine::bitmap::Bitmap;
use crate::engine::edges;
use crate::engine::kernel::{Circuit, KernelTask, LANES, Lanes, Simd};
use crate::life::Space;

/// With the margin, a block of the most columns and rows fills about half a MiB.
const MOST_COLUMNS: usize = 32;
const MOST_ROWS: usize = 192;

/// A rectangle of vectors that is to be filled with the cells of a later generation.
pub struct DenseBlock<'a> {
    first_column: usize,
    rows: Range<usize>,
    /// The block's part of each of its columns.
    target: Vec<&'a mut [Lanes]>,
}

/// Cuts a bitmap into blocks of about equal size. The blocks that have the same columns form a
/// *strip*. The strips are made narrower if that is needed to give about one to each of the
/// `threads`.
pub fn blocks(bitmap: &mut Bitmap, threads: usize) -> Vec<DenseBlock<'_>> {
    let band_height = bitmap.band_height();
    let columns = bitmap.column_count();
    let width = columns.div_ceil(columns.div_ceil(MOST_COLUMNS).max(threads));
    let height = band_height.div_ceil(band_height.div_ceil(MOST_ROWS));
    let mut blocks = Vec::new();
    let blocks_in_a_strip = band_height.div_ceil(height);
    for (index, column) in bitmap.columns_mut().enumerate() {
        if index % width == 0 {
            blocks.extend((0..band_height).step_by(height).map(|top| DenseBlock {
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

/// The task of filling `blocks` with what their cells in `source` become after some generations.
pub struct Advance<'a, Blocks> {
    pub source: &'a Bitmap,
    pub space: Space,
    pub blocks: Blocks,
    /// This must be at most 64, since the margin to the left and to the right is one column of 64
    /// cells.
    pub generations: usize,
    /// Memory for the working copy, which would be costly to allocate anew for every pass.
    pub scratch: &'a mut Vec<u64>,
}

impl<'b, Blocks: Iterator<Item = DenseBlock<'b>>> KernelTask for Advance<'_, Blocks> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: impl Circuit<S>) {
        let Self { source, space, blocks, generations, scratch } = self;
        let mut gathered = Vec::new();
        for DenseBlock { first_column, rows, target } in blocks {
            // The copy has one more column on either side, and `margin` more rows above and below.
            let columns = target.len() + 2;
            let margin = generations as i64;
            let left = first_column as i64 - 1;
            let copied_rows = rows.start as i64 - margin..rows.end as i64 + margin;
            let walls = edges::has_walls(space)
                .then(|| walls(source, left..left + columns as i64, copied_rows.clone()));
            let gather = Gather::new(source, space, copied_rows, margin);
            gathered.resize(rows.len() + 2 * generations, Lanes::default());
            let mut copy =
                WorkingCopy::new(simd, circuit, scratch, columns, gathered.len(), generations);
            for column in 0..columns {
                gather.column(left + column as i64, &mut gathered);
                copy.fill(column, &gathered);
            }
            copy.advance(&walls.unwrap_or_default());
            for (column, target) in target.into_iter().enumerate() {
                // Column 0 of the copy is the left margin.
                copy.read(column + 1, target);
                clear_padding(source, first_column + column, rows.start, target);
            }
        }
    }
}

/// Returns the ring of cells just outside the board, where it crosses a working copy of these
/// `columns` and `rows`. Keeping that ring dead cuts the board off from whatever the copy holds
/// beyond it. The `rows` are counted from the top of a band.
fn walls(board: &Bitmap, columns: Range<i64>, rows: Range<i64>) -> Vec<Wall> {
    let size = board.size();
    let band_height = board.band_height();
    // These two give ranges that are counted from the start of the copy: one with only the column
    // or row `at`, if the copy has it, and one with all of them.
    let only = |at: i64, within: &Range<i64>| {
        within.contains(&at).then(|| (at - within.start) as usize..(at - within.start) as usize + 1)
    };
    let all = |within: &Range<i64>| 0..(within.end - within.start) as usize;
    let sides = [-1, size.width()].into_iter().filter_map(|x| {
        let keep = Lanes([!(1 << x.rem_euclid(64)); LANES]);
        Some(Wall { columns: only(x.div_euclid(64), &columns)?, rows: all(&rows), keep })
    });
    // A row of the board may be in the copy of any band, as part of its margin. This gives each
    // lane with the row's distance from the top of that lane's band.
    let in_each_lane = |y: i64| (0..LANES).map(move |lane| (lane, y - (lane * band_height) as i64));
    let top_and_bottom =
        [-1, size.height()].into_iter().flat_map(in_each_lane).filter_map(|(lane, row)| {
            let keep = Lanes(std::array::from_fn(|other| if other == lane { 0 } else { u64::MAX }));
            Some(Wall { columns: all(&columns), rows: only(row, &rows)?, keep })
        });
    sides.chain(top_and_bottom).collect()
}

/// Clears the bits that lie beyond the right and the bottom edge. `vectors` are those of `column`
/// from the row `top` on.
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
