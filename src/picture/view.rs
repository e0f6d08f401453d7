use super::Shade;
use crate::engine::Board;
use crate::life::{COORDINATE_LIMIT, Cells, Point, Rect, Space};

/// A window of pixels on a universe. A pixel is a square of 2^`scale` cells, on a grid that is
/// fixed to the origin, so that panning never makes a picture shimmer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct View {
    /// The cell in the middle. A torus is shown once, with this cell in its middle.
    pub centre: Point,
    pub scale: u32,
    pub width: usize,
    pub height: usize,
}

impl View {
    /// How many pixels at `scale` hold a line of `cells` that is centred in them, wherever the
    /// grid of pixels falls.
    pub fn pixels_to_hold(cells: i64, scale: u32) -> i64 {
        // Rounding can cost a pixel at either end, and one more in finding the middle.
        (cells >> scale) + if scale > 0 { 3 } else { 0 }
    }

    /// The place of a pixel in reading order, if it is within the window.
    #[inline(always)]
    pub fn index_of(self, pixel: Point) -> Option<usize> {
        let (x, y) = (pixel.x as usize, pixel.y as usize);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    /// The pixel that a cell falls in, which may be outside the window.
    #[inline(always)]
    pub fn pixel_of(self, cell: Point) -> Point {
        let on_axis = |cell: i64, centre: i64, side: usize| {
            (cell >> self.scale) - (centre >> self.scale) + side as i64 / 2
        };
        Point::new(
            on_axis(cell.x, self.centre.x, self.width),
            on_axis(cell.y, self.centre.y, self.height),
        )
    }

    /// The top left cell of a pixel, or the nearest that is within the limits.
    pub fn cell_at(self, pixel: Point) -> Point {
        let on_axis = |pixel: i64, centre: i64, side: usize| {
            let cell = i128::from(pixel - side as i64 / 2 + (centre >> self.scale)) << self.scale;
            cell.clamp((-COORDINATE_LIMIT).into(), COORDINATE_LIMIT.into()) as i64
        };
        Point::new(
            on_axis(pixel.x, self.centre.x, self.width),
            on_axis(pixel.y, self.centre.y, self.height),
        )
    }

    /// The cells that are in view.
    pub fn cells(self, space: Space) -> Option<Rect> {
        let corner = self.cell_at(Point::ORIGIN);
        let span = self.cell_at(Point::new(self.width as i64, self.height as i64)) - corner;
        Rect::new(corner, span.x, span.y).intersection(space.cells_around(self.centre))
    }

    /// Reports live cells by the index of their pixel, which may come up more than once.
    pub(super) fn count(self, board: &Board, mut count: impl FnMut(usize, u128)) {
        let Some(window) = self.cells(board.space()) else { return };
        board.count_by_square(
            window,
            self.scale,
            #[inline(always)]
            |cell, cells| {
                if let Some(index) = self.index_of(self.pixel_of(cell)) {
                    count(index, cells);
                }
            },
        );
    }

    /// For each pixel, whether it would hold any of `cells` if they were moved by `offset`.
    pub fn coverage(self, cells: &Cells, offset: Point, space: Space) -> Vec<bool> {
        let mut covered = vec![false; self.width * self.height];
        // What hangs over any other edge is shown too, so that one can see why it is refused.
        let space = if space.has_a_rim() { Space::Plane } else { space };
        let Some((window, bounds)) = self.cells(space).zip(cells.bounds()) else { return covered };
        let nearest = space.wrap_about(bounds.centre() + offset, self.centre) - bounds.centre();
        // What hangs over one edge of a torus comes in at the other.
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

    /// [`Shade::Dead`] where the universe is, and [`Shade::Outside`] around it.
    pub(super) fn background(self, space: Space) -> Vec<Shade> {
        let mut shades = vec![Shade::Outside; self.width * self.height];
        if let Some(cells) = self.cells(space) {
            let (first, last) = (
                self.pixel_of(cells.corner()),
                self.pixel_of(Point::new(cells.right() - 1, cells.bottom() - 1)),
            );
            for row in
                shades.chunks_mut(self.width).take(last.y as usize + 1).skip(first.y as usize)
            {
                row[first.x as usize..=last.x as usize].fill(Shade::Dead);
            }
        }
        shades
    }
}
