use super::Shade;
use crate::engine::Board;
use crate::life::{COORDINATE_LIMIT, Point, Rect, Space};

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
        let world = space.torus().map_or(Rect::PLANE, |size| size.rect().moved(self.centre));
        Rect::new(corner, span.x, span.y).intersection(world)
    }

    /// Reports live cells by the index of their pixel, which may come up more than once.
    pub(super) fn count(self, board: &Board, mut count: impl FnMut(usize, u128)) {
        let Some(window) = self.cells(board.space()) else { return };
        board.count_by_square(
            window,
            self.scale,
            #[inline(always)]
            |cell, cells| {
                let pixel = self.pixel_of(cell);
                if (pixel.x as usize) < self.width && (pixel.y as usize) < self.height {
                    count(pixel.y as usize * self.width + pixel.x as usize, cells);
                }
            },
        );
    }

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
