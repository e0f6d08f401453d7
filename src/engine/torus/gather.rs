//! Copying the cells around a block out of a torus. This is where the wrapping happens.

use std::array;
use std::ops::Range;

use super::Bitmap;
use crate::engine::kernel::{LANES, Lanes};

/// Reads the same rows of each band, running on into the bands above and below.
pub struct Gather<'a> {
    source: &'a Bitmap,
    /// Rows that are stored just as they are wanted.
    direct: Range<usize>,
    /// For the rows above and below those, the place in a column and the lane that each lane comes from.
    above: Vec<[(usize, usize); LANES]>,
    below: Vec<[(usize, usize); LANES]>,
}

impl<'a> Gather<'a> {
    /// `rows` are counted from the top of a band, and may lie above and below it.
    pub fn new(source: &'a Bitmap, rows: Range<i64>) -> Self {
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

    /// Fills `output` with those rows of `column`, which may lie beyond either edge.
    #[inline(always)]
    pub fn column(&self, column: i64, output: &mut [Lanes]) {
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
