//! The cells of a torus, one bit each, laid out for the kernel.
//!
//! The board is cut into eight bands of rows, one for each lane of a vector, and into columns 64
//! cells wide, one for each word. A column's vectors lie together, top row first. So the cells
//! above, below, left and right of a vector are whole vectors too, at any width and height.

use std::ops::Range;

use crate::engine::kernel::{Backend, LANES, Lanes};
use crate::life::cells::Leaf;
use crate::life::{Cells, Error, Point, Rect, Result, Size};

/// Bits that lie right of the last column or below the last row are always zero.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bitmap {
    size: Size,
    band_height: usize,
    pub(super) vectors: Vec<Lanes>,
}

impl Bitmap {
    pub fn new(size: Size) -> Result<Self> {
        let (mut vectors, count) = (Vec::new(), Self::bytes(size) / size_of::<Lanes>());
        vectors
            .try_reserve_exact(count)
            .map_err(|_| Error::limit(format!("the system has no memory for a {size} torus")))?;
        vectors.resize(count, Lanes::default());
        Ok(Self { size, band_height: (size.height() as usize).div_ceil(LANES), vectors })
    }

    pub fn bytes(size: Size) -> usize {
        let (width, height) = (size.width() as usize, size.height() as usize);
        width.div_ceil(64) * height.div_ceil(LANES) * size_of::<Lanes>()
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub(super) fn band_height(&self) -> usize {
        self.band_height
    }

    pub(super) fn column(&self, index: usize) -> &[Lanes] {
        &self.vectors[index * self.band_height..][..self.band_height]
    }

    /// The place in a column, and the lane, of the row that is `row` below the top, wrapped.
    pub(super) fn locate_row(&self, row: i64) -> (usize, usize) {
        let row = row.rem_euclid(self.size.height()) as usize;
        (row % self.band_height, row / self.band_height)
    }

    /// Where the 64 cells that start `x` right of the left edge are kept, wrapped.
    pub(super) fn pieces(&self, x: i64) -> impl Iterator<Item = Piece> + use<> {
        let width = self.size.width();
        let (mut x, mut to) = (x.rem_euclid(width), 0);
        std::iter::from_fn(move || {
            let length = (64 - x % 64).min(width - x).min(64 - to);
            let piece = (length > 0).then(|| Piece {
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

    /// The 64 cells from `start` rightwards, wrapped.
    pub fn word(&self, start: Point) -> u64 {
        let start = start - self.size.rect().corner();
        let (index, lane) = self.locate_row(start.y);
        self.pieces(start.x)
            .fold(0, |word, piece| word | piece.read(self.column(piece.column)[index].0[lane]))
    }

    /// Sets or clears the cell n to the right of `start`, wrapped, for each bit n of `word`.
    pub fn paint(&mut self, start: Point, word: u64, alive: bool) {
        let start = start - self.size.rect().corner();
        let (index, lane) = self.locate_row(start.y);
        for piece in self.pieces(start.x) {
            let cells = (word >> piece.to & piece.mask) << piece.from;
            let stored = &mut self.vectors[piece.column * self.band_height + index].0[lane];
            *stored = if alive { *stored | cells } else { *stored & !cells };
        }
    }

    pub fn paint_cells(&mut self, cells: &Cells, alive: bool) {
        for (corner, leaf) in cells.leaves() {
            for y in (0..16).filter(|&y| leaf.row(y) != 0) {
                self.paint(corner + Point::new(0, y as i64), leaf.row(y).into(), alive);
            }
        }
    }

    /// Visits the words with live cells in `window`, which may lie anywhere on the wrapped board.
    #[inline(always)]
    pub fn visit_words(&self, window: Rect, mut visit: impl FnMut(Point, u64)) {
        let corner = self.size.rect().corner();
        let mut x = window.x;
        while x < window.right() {
            let Some(piece) = self.pieces(x - corner.x).next() else { return };
            let length = i64::from(piece.mask.count_ones()).min(window.right() - x);
            let mask = u64::MAX >> (64 - length);
            let mut y = window.y;
            while y < window.bottom() {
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

    fn rest_of_band(&self, row: i64, most: i64) -> (Range<usize>, usize) {
        let (index, lane) = self.locate_row(row);
        let end = self.band_height.min(self.size.height() as usize - lane * self.band_height);
        (index..end.min(index + most as usize), lane)
    }

    /// The cells in `window`, at the window's own coordinates.
    pub fn cells_in(&self, window: Rect) -> Cells {
        let mut leaves = Vec::new();
        for x in (window.x & !15..window.right()).step_by(64) {
            let columns =
                u64::MAX << (window.x - x).max(0) & u64::MAX >> (x + 64 - window.right()).max(0);
            for y in (window.y & !15..window.bottom()).step_by(16) {
                let rows: [u64; 16] = std::array::from_fn(|row| {
                    let y = y + row as i64;
                    let inside = (window.y..window.bottom()).contains(&y);
                    if inside { self.word(Point::new(x, y)) & columns } else { 0 }
                });
                let parts = (0..4).map(|part| {
                    (
                        Point::new(x + 16 * part, y),
                        Leaf::from_rows(|row| (rows[row] >> (16 * part)) as u16),
                    )
                });
                leaves.extend(parts.filter(|(_, leaf)| *leaf != Leaf::EMPTY));
            }
        }
        Cells::from_leaves(leaves)
    }

    pub fn population(&self) -> u64 {
        Backend::fastest().vectorize(
            #[inline(always)]
            || Lanes::population(&self.vectors),
        )
    }

    pub fn bounds(&self) -> Option<Rect> {
        let columns = self.vectors.len() / self.band_height;
        let merged = |column: usize| {
            let cells = self.column(column).iter().flat_map(|lanes| lanes.0).fold(0, |a, b| a | b);
            (cells != 0).then_some((column as i64 * 64, cells))
        };
        let occupied = |row: &i64| {
            let (index, lane) = self.locate_row(*row);
            (0..columns).any(|column| self.column(column)[index].0[lane] != 0)
        };
        let (left, right) = ((0..columns).find_map(merged)?, (0..columns).rev().find_map(merged)?);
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
pub(super) struct Piece {
    pub column: usize,
    from: u32,
    to: u32,
    mask: u64,
}

impl Piece {
    #[inline(always)]
    pub fn read(self, stored: u64) -> u64 {
        (stored >> self.from & self.mask) << self.to
    }

    pub fn is_whole_word(self) -> bool {
        self.mask == u64::MAX
    }
}
