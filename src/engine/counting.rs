//! Counting the cells of a board square by square, and finding one near a place.

use crate::engine::{Backend, Bitmap, Board};
use crate::life::cells::Leaf;
use crate::life::{Point, Rect};

impl Board {
    /// Returns a live cell that is about as near to `point` as any. On a torus it is given by the
    /// coordinates that are nearest to `point`, which may lie over the edge.
    pub fn live_cell_near(&self, point: Point) -> Option<Point> {
        /// A window is searched as a grid of 2^`DETAIL` squares a side, so that a large window
        /// costs no more than a small one.
        const DETAIL: u32 = 4;
        let world = self.space().cells_around(point);
        // This searches the window that reaches 2^level - 1 cells from `centre`. It returns a cell
        // of the occupied square that is nearest to `point`. That cell is sure to be alive only if
        // the squares are single cells, as they are up to level `DETAIL`.
        let nearest_in = |centre: Point, level: u32| {
            let window = Rect::at(centre, 1, 1).grown((1 << level) - 1).intersection(world)?;
            let distance =
                |cell: Point| ((cell.x - point.x) as f64).hypot((cell.y - point.y) as f64);
            let mut nearest: Option<Point> = None;
            self.count_by_square(window, level.saturating_sub(DETAIL), |cell, _| {
                nearest = nearest.filter(|&old| distance(old) <= distance(cell)).or(Some(cell));
            });
            nearest
        };
        // Ever wider windows are searched until one has an occupied square. Then ever narrower
        // ones, each wide enough to hold the last square found, close in on a live cell.
        let (mut cell, mut level) =
            (0..62).find_map(|level| Some((nearest_in(point, level)?, level)))?;
        while level > DETAIL {
            level -= DETAIL - 1;
            cell = nearest_in(cell, level)?;
        }
        Some(cell)
    }

    /// Counts the live cells in `window`, and perhaps some near it, on a grid of squares of side
    /// 2^`scale`. `count` is called with a cell of some square and a number of live cells in it,
    /// and may be called for the same square again.
    pub fn count_by_square(&self, window: Rect, scale: u32, mut count: impl FnMut(Point, u128)) {
        let Some(window) = self.clip(window) else { return };
        match self {
            Self::Bounded(bitmap, _) if scale >= 6 => Backend::fastest().vectorize(
                #[inline(always)]
                || count_wide_squares(bitmap, window, scale, &mut count),
            ),
            Self::Plane(cells) | Self::Tube(cells, _) if scale >= Leaf::LEVEL => {
                cells.visit(window, scale, &mut |square| {
                    count(square.corner, square.node.population())
                })
            }
            _ => self.visit_words(
                window,
                #[inline(always)]
                |start, word| count_word(start, word, scale, &mut count),
            ),
        }
    }

    /// Returns the live cells of `window` as leaves, in reading order. The window's edges must lie
    /// between leaves.
    pub(crate) fn leaves_in(&self, window: Rect) -> Vec<Leaf> {
        let mut leaves = vec![Leaf::EMPTY; (window.area() >> (2 * Leaf::LEVEL)) as usize];
        let index_of = |cell: Point| {
            let Point { x, y } = cell - window.corner();
            (((y >> Leaf::LEVEL) * window.width + x) >> Leaf::LEVEL) as usize
        };
        match self {
            Self::Bounded(..) => self.visit_words(
                window,
                #[inline(always)]
                |start, word| {
                    let mut cells = u128::from(word) << (start.x & 15);
                    for leaf in leaves[index_of(start)..].iter_mut().take(5) {
                        leaf.add_to_row((start.y & 15) as usize, cells as u16);
                        cells >>= 16;
                    }
                },
            ),
            Self::Plane(cells) | Self::Tube(cells, _) => {
                cells.visit(window, Leaf::LEVEL, &mut |square| {
                    leaves[index_of(square.corner)] = square.node.leaf()
                })
            }
        }
        leaves
    }

    /// Reports every live cell in `window`, and perhaps some near it, as words. Bit n of a word is
    /// the cell that lies n to the right of its start.
    pub fn visit_words(&self, window: Rect, mut visit: impl FnMut(Point, u64)) {
        let Some(window) = self.clip(window) else { return };
        match self {
            Self::Bounded(bitmap, _) => Backend::fastest().vectorize(
                #[inline(always)]
                || bitmap.visit_words(window, visit),
            ),
            Self::Plane(cells) | Self::Tube(cells, _) => {
                cells.visit(window, Leaf::LEVEL, &mut |square| {
                    let leaf = square.node.leaf();
                    for y in 0..16 {
                        visit(square.corner + Point::new(0, y as i64), leaf.row(y).into());
                    }
                })
            }
        }
    }
}

/// Counts cells in squares that are at least a word wide. A word then lies in at most two squares,
/// and so do the words below it for many rows, so those are added up before they are reported.
#[inline(always)]
fn count_wide_squares(
    bitmap: &Bitmap,
    window: Rect,
    scale: u32,
    count: &mut impl FnMut(Point, u128),
) {
    let last_in_square = |x: i64| x | ((1 << scale) - 1);
    let mut report = |start: Point, [left, right]: [u64; 2]| {
        let groups = [(start, left), (Point::new(last_in_square(start.x) + 1, start.y), right)];
        groups
            .into_iter()
            .filter(|&(_, cells)| cells > 0)
            .for_each(|(cell, cells)| count(cell, cells.into()));
    };
    let mut first = window.corner();
    let mut sums = [0; 2];
    bitmap.visit_words(
        window,
        #[inline(always)]
        |start, word| {
            if start.x != first.x || start.y > last_in_square(first.y) {
                report(std::mem::replace(&mut first, start), std::mem::take(&mut sums));
            }
            // This masks the bits of the word that lie in the left of its two squares.
            let left = u64::MAX >> (63 - (last_in_square(start.x) - start.x).min(63));
            sums[0] += u64::from((word & left).count_ones());
            sums[1] += u64::from((word & !left).count_ones());
        },
    );
    report(first, sums);
}

/// Reports the live cells of one word, with one call of `count` for each square that has some.
#[inline(always)]
fn count_word(start: Point, mut word: u64, scale: u32, count: &mut impl FnMut(Point, u128)) {
    while word != 0 {
        let x = start.x + i64::from(word.trailing_zeros());
        let last_in_square = (x | ((1 << scale) - 1)) - start.x;
        let in_square = u64::MAX >> (63 - last_in_square.min(63));
        count(Point::new(x, start.y), (word & in_square).count_ones().into());
        word &= !in_square;
    }
}
