//! Copying a block and its margin out of the bitmap.
//!
//! Whole vectors are copied as if the board were a torus. Where its edges are joined in another
//! way, the cells beyond them are then put right a word at a time.

use std::array;
use std::ops::Range;

use crate::engine::bitmap::Bitmap;
use crate::engine::edges;
use crate::engine::kernel::{LANES, Lanes};
use crate::life::{Point, Rect, Space};

/// Reads the same rows of each band, running on into the bands above and below.
pub struct Gather<'a> {
    source: &'a Bitmap,
    space: Space,
    /// The first row to read, counted from the top of a band. It is negative if it lies above.
    top: i64,
    /// How deep the margin is.
    margin: i64,
    /// The wanted rows that every band has itself, so that whole vectors can be copied.
    direct: Range<usize>,
    /// For each wanted row above the `direct` ones, where each lane's word is stored: the index of
    /// a vector within a column, and a lane of that vector.
    above: Vec<[(usize, usize); LANES]>,
    /// The same for each wanted row below the `direct` ones.
    below: Vec<[(usize, usize); LANES]>,
}

impl<'a> Gather<'a> {
    /// Prepares to read these `rows`, which are counted from the top of a band and may lie above
    /// and below it.
    pub fn new(source: &'a Bitmap, space: Space, rows: Range<i64>, margin: i64) -> Self {
        let band_height = source.band_height() as i64;
        let last_band_height = source.size().height() - (LANES as i64 - 1) * band_height;
        let start = rows.start.max(0);
        let end = rows.end.min(last_band_height).max(start);
        let locate =
            |row| array::from_fn(|lane| source.locate_row(row + lane as i64 * band_height));
        Self {
            source,
            space,
            top: rows.start,
            margin,
            direct: start as usize..end as usize,
            above: (rows.start..start).map(locate).collect(),
            below: (end..rows.end).map(locate).collect(),
        }
    }

    /// Fills `output` with the wanted rows of `column`, which may lie beyond the left or the right
    /// edge.
    #[inline(always)]
    pub fn column(&self, column: i64, output: &mut [Lanes]) {
        let (above, rest) = output.split_at_mut(self.above.len());
        let (direct, below) = rest.split_at_mut(self.direct.len());
        for (count, piece) in self.source.pieces(64 * column).enumerate() {
            let stored = self.source.column(piece.column);
            // The first piece replaces what `output` held before, and later pieces are added to it.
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
        if self.space.has_a_rim() {
            self.patch(column, output);
        }
    }

    /// Overwrites the cells of `output` that lie beyond a joined edge, as far out as the margin
    /// reaches, with the cells that the board's real topology puts there.
    fn patch(&self, column: i64, output: &mut [Lanes]) {
        let board = self.space.rect();
        for lane in 0..LANES {
            let corner = board.corner()
                + Point::new(64 * column, self.top + (lane * self.source.band_height()) as i64);
            let area =
                Rect::at(corner, 64, output.len() as i64).intersection(board.grown(self.margin));
            for patch in area.into_iter().flat_map(|area| edges::patches(self.space, area)) {
                let Rect { x, y, width, height } = patch.area;
                let shift = x - corner.x;
                let mask = u64::MAX >> (64 - width);
                for (y, lanes) in (y..y + height).zip(&mut output[(y - corner.y) as usize..]) {
                    let cells =
                        self.source.line(patch.source(Point::new(x, y)), patch.right, width);
                    lanes.0[lane] = lanes.0[lane] & !(mask << shift) | (cells & mask) << shift;
                }
            }
        }
    }
}
