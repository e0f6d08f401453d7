//! A large bounded board, counted once so that it can be drawn from far away in every frame.

use super::View;
use crate::engine::{Backend, Board};
use crate::life::{Point, Rect, Space};

/// The number of live cells in each square of 64×64 of a board.
///
/// Counting a board of 16384² cells takes longer than drawing a frame may. So it is done once for
/// each board that is shown, and then a pan or a zoom only has to add up the squares.
#[derive(Debug)]
pub struct Overview {
    space: Space,
    /// The counts, column by column from the board's top left corner.
    columns: Vec<Vec<u16>>,
}

impl Overview {
    /// A square has a side of 2^`SCALE` cells.
    const SCALE: u32 = 6;
    /// The size in bytes from which a board gets an overview. A smaller one is counted in a
    /// millisecond or two.
    const LEAST_BYTES: usize = 1 << 20;

    /// Counts `board`. Returns `None` if it is quick to count as it is. A quadtree always is, since
    /// its nodes hold their populations.
    pub fn of(board: &Board) -> Option<Self> {
        let Board::Bounded(bitmap, _) = board else { return None };
        if board.bytes() < Self::LEAST_BYTES {
            return None;
        }
        let area = bitmap.size().rect();
        let side = 1 << Self::SCALE;
        let count_column = |x: i64| {
            let mut squares = vec![0; (area.height as usize).div_ceil(side)];
            let column = Rect { x, width: (area.right() - x).min(side as i64), ..area };
            Backend::fastest().vectorize(
                #[inline(always)]
                || {
                    bitmap.visit_words(
                        column,
                        #[inline(always)]
                        |start, word| {
                            squares[(start.y - area.y) as usize / side] += word.count_ones() as u16
                        },
                    )
                },
            );
            squares
        };
        Some(Self {
            space: board.space(),
            columns: (area.x..area.right()).step_by(side).map(count_column).collect(),
        })
    }

    /// Returns the live cells in each pixel of `view`, unless its pixels are smaller than the
    /// squares. A square counts towards the pixel that has its middle.
    pub(super) fn counts(&self, view: View) -> Option<Vec<f32>> {
        if view.scale < Self::SCALE {
            return None;
        }
        let mut counts = vec![0.0; view.width * view.height];
        let board = self.space.rect();
        let last_cell = Point::new(board.right() - 1, board.bottom() - 1);
        // This gives the pixel of the square whose column and row are both `index`. Its x holds for
        // that whole column of squares, and its y for that whole row.
        let pixel_of = |index: usize| {
            let to_the_middle = ((index as i64) << Self::SCALE) + (1 << Self::SCALE) / 2;
            let (x, y) = (board.x + to_the_middle, board.y + to_the_middle);
            let middle = Point::new(x.min(last_cell.x), y.min(last_cell.y));
            view.pixel_of(self.space.wrap_about(middle, view.centre))
        };
        let rows: Vec<i64> = (0..self.columns[0].len()).map(|row| pixel_of(row).y).collect();
        for (column, squares) in self.columns.iter().enumerate() {
            let x = pixel_of(column).x;
            for (&y, &cells) in rows.iter().zip(squares) {
                if let Some(index) = view.index_of(Point::new(x, y)) {
                    counts[index] += f32::from(cells);
                }
            }
        }
        Some(counts)
    }
}
