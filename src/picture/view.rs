//! A view, which maps the cells of a universe to a rectangle of pixels at some zoom.

use std::ops::Range;

use super::Shade;
use super::shade::ShadeIndex;
use crate::engine::Board;
use crate::life::{COORDINATE_LIMIT, Cells, Point, Rect, Space};

/// A window of pixels on a universe. A pixel is a square with a side of 2^`scale` cells, on a grid
/// that is fixed to the origin, so that panning never makes a picture shimmer.
///
/// A hexagonal rule ignores a cell's neighbours to the north-east and the south-west. The other six
/// lie evenly round it if each row is drawn half a cell further left than the one above:
///
/// ```text
/// as stored    as drawn
///  a b .         a b
///  c X d        c X d
///  . e f         e f
/// ```
///
/// The view does the whole pixels of that move, one for every two rows, which is its *shear*. Every
/// second row is then an *offset* row, which whoever draws it must move by the remaining half.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct View {
    /// The cell in the middle. A torus is shown once, with this cell in its middle.
    pub centre: Point,
    /// A pixel is a square of 2^`scale` cells a side.
    pub scale: u32,
    /// The width in pixels.
    pub width: usize,
    /// The height in pixels.
    pub height: usize,
    /// Whether the rows are moved so that the grid looks like one of hexagons.
    pub is_hexagonal: bool,
}

impl View {
    /// Returns how many pixels at `scale` hold a line of `cells` that is centred in them, wherever
    /// the grid of pixels falls.
    pub fn pixels_to_hold(cells: i64, scale: u32) -> i64 {
        // Rounding can cost a pixel at either end, and one more in finding the middle.
        (cells >> scale) + if scale > 0 { 3 } else { 0 }
    }

    /// Returns the place of a pixel in reading order, if it is within the window.
    #[inline(always)]
    pub fn index_of(self, pixel: Point) -> Option<usize> {
        let (x, y) = (pixel.x as usize, pixel.y as usize);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    /// Returns all its pixels, in reading order.
    pub fn pixels(self) -> impl Iterator<Item = Point> {
        Rect::at(Point::ORIGIN, self.width as i64, self.height as i64).points()
    }

    /// Returns by how many pixels the row that has the cells at `y` is moved to the left.
    #[inline(always)]
    pub fn shear(self, y: i64) -> i64 {
        let pair_of_rows = |y: i64| y >> self.scale >> 1;
        if self.is_hexagonal { pair_of_rows(y) - pair_of_rows(self.centre.y) } else { 0 }
    }

    /// Returns whether a `row` of pixels is to be drawn half a pixel further to the left.
    pub fn is_offset(self, row: i64) -> bool {
        self.is_hexagonal && (row - self.height as i64 / 2 + (self.centre.y >> self.scale)) & 1 == 1
    }

    /// Returns the pixel that a cell falls in, which may be outside the window.
    #[inline(always)]
    pub fn pixel_of(self, cell: Point) -> Point {
        let on_axis = |cell: i64, centre: i64, side: usize| {
            (cell >> self.scale) - (centre >> self.scale) + side as i64 / 2
        };
        Point::new(
            on_axis(cell.x, self.centre.x, self.width).saturating_sub(self.shear(cell.y)),
            on_axis(cell.y, self.centre.y, self.height),
        )
    }

    /// Returns the top left cell of a pixel, or the nearest that is within the limits.
    pub fn cell_at(self, pixel: Point) -> Point {
        let on_axis = |pixel: i64, centre: i64, side: usize| {
            let cell = i128::from(pixel - side as i64 / 2 + (centre >> self.scale)) << self.scale;
            cell.clamp((-COORDINATE_LIMIT).into(), COORDINATE_LIMIT.into()) as i64
        };
        let y = on_axis(pixel.y, self.centre.y, self.height);
        Point::new(on_axis(pixel.x + self.shear(y), self.centre.x, self.width), y)
    }

    /// Returns the smallest rectangle round the cells that are in view.
    pub fn cells(self, space: Space) -> Option<Rect> {
        let corner = self.cell_at(Point::ORIGIN);
        let span = self.cell_at(Point::new(self.width as i64, self.height as i64)) - corner;
        // If the rows wrap round, they show cells beyond the sides of the board. The top and the
        // bottom row are half its height from the middle, and so are moved by a quarter of its
        // height.
        let board = space.cells_around(self.centre);
        let more =
            if self.rows_wrap(space) { (board.height / 4 + 1) + (1 << self.scale) } else { 0 };
        let board = Rect { x: board.x - more, width: board.width + 2 * more, ..board };
        Rect::at(corner, span.x, span.y).intersection(board)
    }

    /// Returns whether sheared rows wrap round at the sides. They do for hexagons on a plain torus,
    /// so that the board is still shown as a rectangle.
    fn rows_wrap(self, space: Space) -> bool {
        self.is_hexagonal && space.plain_torus().is_some()
    }

    /// Returns the pixels that show some of the universe, in the row that has the cells at `y`. The
    /// `shown` cells are those that [`View::cells`] gives.
    pub(super) fn columns(self, space: Space, shown: Rect, y: i64) -> Range<usize> {
        let (board, y) = if self.rows_wrap(space) {
            (space.cells_around(self.centre), self.centre.y)
        } else {
            (shown, y)
        };
        let column = |x: i64| self.pixel_of(Point::new(x, y)).x;
        let [start, end] = [column(board.x), column(board.right() - 1).saturating_add(1)];
        start.clamp(0, self.width as i64) as usize..end.clamp(0, self.width as i64) as usize
    }

    /// Returns the place that is shown, among those that stand for `cell` on a torus.
    pub fn shown_copy(self, cell: Point, space: Space) -> Point {
        let moved = self.shear(space.wrap_about(cell, self.centre).y) << self.scale;
        space.wrap_about(
            cell,
            self.centre + Point::new(if self.rows_wrap(space) { moved } else { 0 }, 0),
        )
    }

    /// Calls `count` with the index of a pixel and a number of live cells in it. The same pixel may
    /// be reported more than once, and then the numbers add up.
    pub(super) fn count(self, board: &Board, count: impl FnMut(usize, u128)) {
        self.count_within(board, board.space(), count)
    }

    /// Reports the cells of `board` as [`View::count`] does, but lays them out as if the board's
    /// universe were `space`.
    pub(super) fn count_within(
        self,
        board: &Board,
        space: Space,
        mut count: impl FnMut(usize, u128),
    ) {
        let Some(window) = self.cells(space) else { return };
        let columns =
            if self.rows_wrap(space) { self.columns(space, window, 0) } else { 0..self.width };
        board.count_by_square(
            window,
            self.scale,
            #[inline(always)]
            |cell, cells| {
                let pixel = self.pixel_of(cell);
                if let Some(index) =
                    self.index_of(pixel).filter(|_| columns.contains(&(pixel.x as usize)))
                {
                    count(index, cells);
                }
            },
        );
    }

    /// Returns for each pixel whether it would hold any of `cells` if they were moved by `offset`.
    pub fn coverage(self, cells: &Cells, offset: Point, space: Space) -> Vec<bool> {
        let mut covered = vec![false; self.width * self.height];
        // Cells that hang over a rim are shown too, so that the user can see why they can't be
        // placed.
        let space = if space.has_a_rim() { Space::Plane } else { space };
        let Some((window, bounds)) = self.cells(space).zip(cells.bounds()) else { return covered };
        // On a plain torus, this is the offset of the copy that is nearest to the middle of the
        // view.
        let nearest = space.wrap_about(bounds.centre() + offset, self.centre) - bounds.centre();
        // What hangs over one edge of a plain torus comes in at the other, so the eight copies
        // round that one are tried too.
        let laps: Vec<Point> = match space.plain_torus() {
            None => vec![Point::ORIGIN],
            Some(size) => {
                let lap = |way: Point| Point::new(way.x * size.width(), way.y * size.height());
                Rect::centred(3, 3).points().map(lap).collect()
            }
        };
        let board = Board::Plane(cells.clone());
        for offset in laps.into_iter().map(|lap| nearest + lap) {
            board.count_by_square(window.moved(-offset), self.scale, |cell, _| {
                let place = Some(cell + offset).filter(|&at| self.scale > 0 || window.contains(at));
                if let Some(index) = place.and_then(|at| self.index_of(self.pixel_of(at))) {
                    covered[index] = true;
                }
            });
        }
        covered
    }

    /// Returns a shade for each pixel: [`Shade::Dead`] where the universe is, and
    /// [`Shade::Outside`] around it.
    pub(super) fn background(self, space: Space) -> Vec<ShadeIndex> {
        let mut shades = vec![Shade::Outside.into(); self.width * self.height];
        if let Some(cells) = self.cells(space) {
            let [first, last] =
                [cells.y, cells.bottom() - 1].map(|y| self.pixel_of(Point::new(cells.x, y)).y);
            for (y, row) in (0..=last).zip(shades.chunks_mut(self.width)).skip(first as usize) {
                row[self.columns(space, cells, self.cell_at(Point::new(0, y)).y)]
                    .fill(Shade::Dead.into());
            }
        }
        shades
    }
}
