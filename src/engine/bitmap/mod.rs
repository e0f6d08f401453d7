//! The cells of a bounded board, one bit each, laid out for the kernel.
//!
//! A *word* is a `u64` that holds 64 cells of one row, with the leftmost in its lowest bit. A
//! *vector* (`Lanes`) is eight words that are stepped together, and each of its eight places is a
//! *lane*.
//!
//! The board is cut into eight *bands* of rows, one for each lane, and into *columns* that are one
//! word wide. A vector holds the same row of every band:
//!
//! ```text
//!              column 0     column 1
//!            ┌────────────┬────────────┐
//!   band 0   │ a a a a a  │ c c c c c  │     vector a = row 0 of each band in column 0
//!            │ b b b b b  │ d d d d d  │     vector b = row 1 of each band in column 0
//!            ├────────────┼────────────┤
//!   band 1   │ a a a a a  │ c c c c c  │     in memory: a b c d
//!            │ b b b b b  │ d d d d d  │
//!            ├────────────┼────────────┤
//!     ...    ┊            ┊            ┊
//! ```
//!
//! So the cells above, below, left and right of a vector are whole vectors too, at any width and
//! height, and the kernel never has to move anything between lanes.
//!
//! Where a comment here says that a position is *wrapped*, it is taken modulo the size of the
//! board, as on a torus, whatever the board's real edges are.

mod packed;

use std::ops::Range;
use std::sync::Arc;

pub use packed::PackedBitmap;

use crate::engine::kernel::{Backend, LANES, Lanes};
use crate::life::cells::Leaf;
use crate::life::{Cells, Error, Point, Rect, Result, Size};

/// Columns are stored in chunks of about this size, or one to a chunk if they are larger.
const CHUNK_BYTES: usize = 64 << 10;

/// A board with one bit for each cell. Bits that lie right of the last column or below the last row
/// are always zero.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bitmap {
    size: Size,
    /// The number of rows in a band, and so of vectors in a column. The last bands may reach below
    /// the board.
    band_height: usize,
    /// A chunk holds 2 to the power of this many columns. The last chunk may hold fewer.
    chunk_level: u32,
    /// A copy of the bitmap shares these chunks until one is changed, so an edit costs only the
    /// chunks that it touches.
    chunks: Vec<Arc<[Lanes]>>,
    /// The empty chunk that stands for every chunk that has not been written to. Work on the cells
    /// can skip those.
    blank: Arc<[Lanes]>,
    /// One bitmap for each binary digit of the cells' states less one, lowest first, as in
    /// [`Cells`]. The last of them is never empty, so there are none if no state is above 1.
    state_bits: Vec<Bitmap>,
}

impl Bitmap {
    /// Makes an empty bitmap, unless the system has no memory for this size.
    pub fn new(size: Size) -> Result<Self> {
        // The chunks are allocated as they are first written, when it is too late to refuse. So
        // this reserves the whole size once as a test, and frees it again. `black_box` keeps the
        // compiler from leaving the unused allocation out.
        std::hint::black_box(&mut Vec::<u8>::new())
            .try_reserve_exact(Self::bytes(size))
            .map_err(|_| Error::limit(format!("the system has no memory for a {size} board")))?;
        Ok(Self::empty(size))
    }

    /// Makes an empty bitmap, which takes hardly any memory until cells are written to it.
    pub fn empty(size: Size) -> Self {
        let band_height = (size.height() as usize).div_ceil(LANES);
        let columns = (size.width() as usize).div_ceil(64);
        let chunk_level = (CHUNK_BYTES / (band_height * size_of::<Lanes>())).max(1).ilog2();
        let empty = |columns: usize| -> Arc<[Lanes]> {
            std::iter::repeat_n(Lanes::default(), columns * band_height).collect()
        };
        let whole = columns >> chunk_level;
        let left_over = columns % (1 << chunk_level);
        let blank = empty(if whole > 0 { 1 << chunk_level } else { 0 });
        let mut chunks = vec![blank.clone(); whole];
        chunks.extend((left_over > 0).then(|| empty(left_over)));
        Self { size, band_height, chunk_level, chunks, blank, state_bits: Vec::new() }
    }

    /// Puts a bitmap with states together from its `layers`. They must all have the same size, and
    /// every cell that is set in a later layer must be set in the first.
    pub fn from_layers(mut layers: Vec<Self>) -> Self {
        let first = layers.remove(0);
        while layers.pop_if(|bit| bit.is_empty()).is_some() {}
        Self { state_bits: layers, ..first }
    }

    /// Gives the bitmap itself, and then the layers of its states.
    pub fn layers(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.state_bits)
    }

    /// Returns `count` bitmaps without states: one for each layer, followed by as many empty ones
    /// as are needed.
    pub fn split_into(&self, count: usize) -> Vec<Self> {
        let own = self.layers().map(|layer| Self { state_bits: Vec::new(), ..layer.clone() });
        own.chain(std::iter::repeat(Self::empty(self.size))).take(count).collect()
    }

    /// Returns the memory that one layer of this size takes once all its chunks have been written.
    pub fn bytes(size: Size) -> usize {
        let (width, height) = (size.width() as usize, size.height() as usize);
        width.div_ceil(64) * height.div_ceil(LANES) * size_of::<Lanes>()
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(super) fn band_height(&self) -> usize {
        self.band_height
    }

    pub(super) fn column_count(&self) -> usize {
        (self.size.width() as usize).div_ceil(64)
    }

    #[inline(always)]
    pub(super) fn column(&self, index: usize) -> &[Lanes] {
        let (chunk, vectors) = self.locate_column(index);
        &self.chunks[chunk][vectors]
    }

    pub(super) fn column_mut(&mut self, index: usize) -> &mut [Lanes] {
        let (chunk, vectors) = self.locate_column(index);
        &mut Arc::make_mut(&mut self.chunks[chunk])[vectors]
    }

    /// Returns false only if `column` is known to be empty.
    #[inline(always)]
    pub(super) fn may_have_cells(&self, column: usize) -> bool {
        !Arc::ptr_eq(&self.chunks[column >> self.chunk_level], &self.blank)
    }

    /// Counts, for each column that may have cells, the patches that differ from those of `other`.
    /// With no `other`, it counts those that are not empty. A *patch* here is 16 rows of one band
    /// in one column, or 64×16 cells, and has nothing to do with `edges::Patch`.
    pub(super) fn count_differing_areas(
        &self,
        other: Option<&Self>,
    ) -> impl Iterator<Item = usize> {
        const ROWS: usize = 16;
        const EMPTY: [Lanes; ROWS] = [Lanes::all(false); ROWS];
        (0..self.column_count()).filter(|&column| self.may_have_cells(column)).map(move |column| {
            let lanes_that_differ = |(index, rows): (usize, &[Lanes])| {
                let others = other.map_or(&EMPTY[..], |it| &it.column(column)[index * ROWS..]);
                let differences =
                    rows.iter().zip(others).fold(Lanes::default(), |any, (&a, &b)| any | a ^ b);
                differences.0.into_iter().filter(|&word| word != 0).count()
            };
            self.column(column).chunks(ROWS).enumerate().map(lanes_that_differ).sum()
        })
    }

    /// Gives every column from left to right, to be overwritten.
    pub(super) fn columns_mut(&mut self) -> impl Iterator<Item = &mut [Lanes]> {
        self.chunks.iter_mut().flat_map(|chunk| Arc::make_mut(chunk).chunks_mut(self.band_height))
    }

    /// Returns which chunk holds a column, and the range of the column's vectors in that chunk.
    #[inline(always)]
    fn locate_column(&self, index: usize) -> (usize, Range<usize>) {
        let start = index % (1 << self.chunk_level) * self.band_height;
        (index >> self.chunk_level, start..start + self.band_height)
    }

    /// Returns where a row is stored: the index of its vector within a column, and its lane. The
    /// `row` is counted from the top of the board, and is wrapped.
    pub(super) fn locate_row(&self, row: i64) -> (usize, usize) {
        let row = row.rem_euclid(self.size.height()) as usize;
        (row % self.band_height, row / self.band_height)
    }

    /// Returns where 64 cells of a row are stored, starting `x` cells from the left edge, wrapped.
    /// They come in several pieces if they cross from one column to the next or wrap round the
    /// right edge.
    pub(super) fn pieces(&self, x: i64) -> impl Iterator<Item = WordPiece> + use<> {
        let width = self.size.width();
        let mut x = x.rem_euclid(width);
        let mut to = 0;
        std::iter::from_fn(move || {
            let length = (64 - x % 64).min(width - x).min(64 - to);
            let piece = (length > 0).then(|| WordPiece {
                column: x as usize / 64,
                from: (x % 64) as u32,
                to: to as u32,
                mask: u64::MAX >> (64 - length),
            });
            to += length;
            x = if x + length == width { 0 } else { x + length };
            piece
        })
    }

    /// Returns the 64 cells from `start` rightwards, wrapped.
    pub fn word(&self, start: Point) -> u64 {
        let start = start - self.size.rect().corner();
        let (index, lane) = self.locate_row(start.y);
        self.pieces(start.x)
            .fold(0, |word, piece| word | piece.read(self.column(piece.column)[index].0[lane]))
    }

    /// Returns `length` cells from `first` on, each a `step` from the last, as the low bits of a
    /// word. All of them must be on the board. The higher bits may hold other cells, so the caller
    /// must mask them off.
    #[inline]
    pub(super) fn line(&self, first: Point, step: Point, length: i64) -> u64 {
        let rightwards = |start: Point, length: i64| {
            let Point { x, y } = start - self.size.rect().corner();
            let y = y as u32;
            let band_height = self.band_height as u32;
            let word = |x: i64| {
                self.column(x as usize / 64)[(y % band_height) as usize].0
                    [(y / band_height) as usize]
            };
            let rest = if x % 64 + length > 64 { word(x + 64) << (64 - x % 64) } else { 0 };
            word(x) >> (x % 64) | rest
        };
        match (step.x, step.y) {
            (1, 0) => rightwards(first, length),
            (-1, 0) => {
                rightwards(first + step.times(length - 1), length).reverse_bits() >> (64 - length)
            }
            _ => (0..length)
                .fold(0, |cells, at| cells | (rightwards(first + step.times(at), 1) & 1) << at),
        }
    }

    /// For each bit n that is set in `word`, brings to life or kills the cell n to the right of
    /// `start`, wrapped. The state bits are left as they are.
    pub fn paint(&mut self, start: Point, word: u64, alive: bool) {
        let start = start - self.size.rect().corner();
        let (index, lane) = self.locate_row(start.y);
        for piece in self.pieces(start.x) {
            let cells = (word >> piece.to & piece.mask) << piece.from;
            if cells != 0 {
                let stored = &mut self.column_mut(piece.column)[index].0[lane];
                *stored = if alive { *stored | cells } else { *stored & !cells };
            }
        }
    }

    /// Gives `cells` their states on this bitmap if `alive` is set, and otherwise kills them.
    pub fn paint_cells(&mut self, cells: &Cells, alive: bool) {
        cells.leaves().for_each(|(corner, leaf)| self.paint_leaf(corner, leaf, alive));
        let size = self.size;
        let old_state_bits = self.state_bits.len();
        self.state_bits
            .resize_with(old_state_bits.max(cells.state_bits().len()), || Self::empty(size));
        for (index, bit) in self.state_bits.iter_mut().enumerate() {
            // The digits of the cells' old states are cleared before the new ones are set.
            if index < old_state_bits {
                bit.paint_cells(&cells.all_in_state(1), false);
            }
            if alive && let Some(digits) = cells.state_bits().get(index) {
                bit.paint_cells(digits, true);
            }
        }
        while self.state_bits.pop_if(|bit| bit.is_empty()).is_some() {}
    }

    fn paint_leaf(&mut self, corner: Point, leaf: Leaf, alive: bool) {
        for y in (0..16).filter(|&y| leaf.row(y) != 0) {
            self.paint(corner + Point::new(0, y as i64), leaf.row(y).into(), alive);
        }
    }

    /// Calls `visit` for each run of up to 64 cells in a row of `window` that has a live cell, with
    /// the position of the run's first cell and the cells as bits. The window is wrapped, so it may
    /// lie anywhere, and the positions are in its own coordinates.
    #[inline(always)]
    pub fn visit_words(&self, window: Rect, mut visit: impl FnMut(Point, u64)) {
        let corner = self.size.rect().corner();
        let mut x = window.x;
        while x < window.right() {
            let Some(piece) = self.pieces(x - corner.x).next() else { return };
            let length = i64::from(piece.mask.count_ones()).min(window.right() - x);
            let mask = u64::MAX >> (64 - length);
            let mut y = window.y;
            while y < window.bottom() && self.may_have_cells(piece.column) {
                let (rows, lane) = self.rest_of_band(y - corner.y, window.bottom() - y);
                for lanes in &self.column(piece.column)[rows] {
                    let word = lanes.0[lane] >> piece.from & mask;
                    if word != 0 {
                        visit(Point::new(x, y), word);
                    }
                    y += 1;
                }
            }
            x += length;
        }
    }

    /// Returns the indices within a column of the rows from `row` to the end of its band or of the
    /// board, but no more than `most` of them, and their lane.
    fn rest_of_band(&self, row: i64, most: i64) -> (Range<usize>, usize) {
        let (index, lane) = self.locate_row(row);
        let end = self.band_height.min(self.size.height() as usize - lane * self.band_height);
        (index..end.min(index + most as usize), lane)
    }

    /// Returns the cells in `window`, at the window's own coordinates.
    pub fn cells_in(&self, window: Rect) -> Cells {
        Cells::from_layers(self.layers().map(|layer| layer.live_cells_in(window)))
    }

    /// Returns the first layer's cells in `window` as a quadtree. The tree's leaves are squares of
    /// 16×16 at multiples of 16, so the window is read in upright strips that are four leaves wide.
    fn live_cells_in(&self, window: Rect) -> Cells {
        let mut leaves = Vec::new();
        // The leaves of one strip, 64 cells wide, by their row in the window and then their column.
        let top = window.y & !15;
        let mut strip = vec![[Leaf::EMPTY; 4]; (window.bottom() - top + 15) as usize / 16];
        for left in (window.x & !15..window.right()).step_by(64) {
            let Some(part) =
                window.intersection(Rect::at(Point::new(left, window.y), 64, window.height))
            else {
                continue;
            };
            // Only the rows of leaves in `first_row..rows` have been given any cells.
            let mut first_row = strip.len();
            let mut rows = 0;
            self.visit_words(part, |start, word| {
                let word = word << (start.x - left);
                let y = (start.y - top) as usize;
                first_row = first_row.min(y / 16);
                rows = rows.max(y / 16 + 1);
                for (column, leaf) in strip[y / 16].iter_mut().enumerate() {
                    leaf.add_to_row(y % 16, (word >> (16 * column)) as u16);
                }
            });
            for (row, y) in strip[..rows].iter_mut().zip((top..).step_by(16)).skip(first_row) {
                let placed = std::mem::take(row).into_iter().zip((left..).step_by(16));
                let occupied = placed.filter(|(leaf, _)| *leaf != Leaf::EMPTY);
                leaves.extend(occupied.map(|(leaf, x)| (Point::new(x, y), leaf)));
            }
        }
        Cells::from_leaves(leaves)
    }

    fn is_empty(&self) -> bool {
        let mut written = self.chunks.iter().filter(|chunk| !Arc::ptr_eq(chunk, &self.blank));
        written.all(|chunk| chunk.iter().all(|lanes| *lanes == Lanes::default()))
    }

    pub(crate) fn population(&self) -> u64 {
        Backend::fastest().vectorize(
            #[inline(always)]
            || {
                let mut population = 0;
                for chunk in self.chunks.iter().filter(|chunk| !Arc::ptr_eq(chunk, &self.blank)) {
                    population += Lanes::population(chunk);
                }
                population
            },
        )
    }

    /// Returns the smallest rectangle that holds the cells, or `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        let columns: Vec<usize> =
            (0..self.column_count()).filter(|&column| self.may_have_cells(column)).collect();
        // For a column with cells, this gives its x and all of its rows combined by `or`.
        let merged = |&column: &usize| {
            let cells = self.column(column).iter().flat_map(|lanes| lanes.0).fold(0, |a, b| a | b);
            (cells != 0).then_some((column as i64 * 64, cells))
        };
        let occupied = |row: &i64| {
            let (index, lane) = self.locate_row(*row);
            columns.iter().any(|&column| self.column(column)[index].0[lane] != 0)
        };
        let left = columns.iter().find_map(merged)?;
        let right = columns.iter().rev().find_map(merged)?;
        let mut rows = (0..self.size.height()).filter(occupied);
        let top = rows.next()?;
        let bounds = Rect::spanning(
            Point::new(left.0 + i64::from(left.1.trailing_zeros()), top),
            Point::new(right.0 + i64::from(right.1.ilog2()), rows.next_back().unwrap_or(top)),
        );
        Some(bounds.moved(self.size.rect().corner()))
    }
}

/// Some bits of a stored word, and their place in a word that is being put together.
#[derive(Clone, Copy)]
pub(super) struct WordPiece {
    pub column: usize,
    /// The piece's lowest bit in the stored word.
    from: u32,
    /// The piece's lowest bit in the word that is being put together.
    to: u32,
    /// As many low bits are set as the piece has cells.
    mask: u64,
}

impl WordPiece {
    /// Takes the piece out of the `stored` word, and returns it moved to its new place.
    #[inline(always)]
    pub fn read(self, stored: u64) -> u64 {
        (stored >> self.from & self.mask) << self.to
    }

    pub fn is_whole_word(self) -> bool {
        self.mask == u64::MAX
    }
}
