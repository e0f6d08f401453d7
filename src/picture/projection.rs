//! Where the pixels of a view lie among the *dots* of whatever shows them.
//!
//! A pixel is a cell, or from far away a square of many. A dot is the smallest thing that can be
//! drawn: a real pixel of the screen or of a file, or in text a whole character or a part of one.

use super::View;
use crate::life::{Point, Rect};

/// The smallest hexagon that is drawn, in dots. A smaller one would look no different from a
/// square.
const SMALLEST_HEXAGON: i64 = 6;

/// A view, with the size and the place of its pixels in dots.
#[derive(Debug, Clone, Copy)]
pub struct Projection {
    /// The pixels that are shown.
    pub view: View,
    /// The width and the height of a pixel, in dots.
    pub pixel: Point,
    /// The dot at the top left of the first pixel, before any offset of its row.
    pub origin: Point,
}

impl Projection {
    /// Returns the rectangle of dots that `pixel` takes up. A hexagon reaches a little above and
    /// below this rectangle, and does not fill its corners.
    pub fn dots_of(self, pixel: Point) -> Rect {
        let x = pixel.x * self.pixel.x - self.offset_of_row(pixel.y);
        Rect::at(self.origin + Point::new(x, pixel.y * self.pixel.y), self.pixel.x, self.pixel.y)
    }

    /// Returns the pixel that is drawn at `dot`, which may be outside the view.
    pub fn pixel_at(self, dot: Point) -> Point {
        let Point { x, y } = dot - self.origin;
        let in_row =
            |row: i64| Point::new((x + self.offset_of_row(row)).div_euclid(self.pixel.x), row);
        let row = y.div_euclid(self.pixel.y);
        if !self.has_hexagons() {
            return in_row(row);
        }
        // A dot belongs to the hexagon whose centre is nearest. The rows are a whole width apart
        // here, but those of regular hexagons are only √3/2 of a width apart, so the square of the
        // vertical distance is weighted by 3/4. `twice` is the offset from the centre of the pixel
        // to the centre of the dot, doubled to keep it a whole number.
        let distance = |pixel: &Point| {
            let twice =
                (dot - self.dots_of(*pixel).corner()).times(2) + Point::new(1, 1) - self.pixel;
            4 * twice.x.pow(2) + 3 * twice.y.pow(2)
        };
        (row - 1..=row + 1).map(in_row).min_by_key(distance).unwrap_or(in_row(row))
    }

    /// Returns whether the pixels are drawn as hexagons, and not only in offset rows.
    pub fn has_hexagons(self) -> bool {
        self.view.is_hexagonal && self.pixel.x == self.pixel.y && self.pixel.x >= SMALLEST_HEXAGON
    }

    /// Returns how many dots a row lies further to the left.
    fn offset_of_row(self, row: i64) -> i64 {
        if self.view.is_offset(row) { self.pixel.x / 2 } else { 0 }
    }
}
