//! The numbers of the columns and the rows, along the top and the left of an image.

use super::{Ink, Projection, Raster, View, font};
use crate::life::{Point, Space};

/// The space round a number, in dots of the font.
const GAP: i64 = 3;
/// From this size of a cell, each dot of the font is two dots of the image wide.
const SMALLEST_CELL_WITH_LARGE_NUMBERS: i64 = 24;

/// The numbers that a view gets.
pub struct Axes {
    /// The pixel of the view that each column has, and its number.
    columns: Vec<(i64, String)>,
    rows: Vec<(i64, String)>,
    /// The side of a dot of the font.
    scale: i64,
}

impl Axes {
    /// Numbers a `view` in which each cell has a `side` of so many dots. Where the numbers would
    /// touch, only the round ones are kept. Hexagons have no columns, so only their rows get any.
    pub fn new(view: View, space: Space, side: i64) -> Self {
        let scale = if side >= SMALLEST_CELL_WITH_LARGE_NUMBERS { 2 } else { 1 };
        let mut axes = Self { columns: Vec::new(), rows: Vec::new(), scale };
        let Some(shown) = view.cells(space) else { return axes };
        let numbered = |cell: Point| (view.pixel_of(cell), space.wrap(cell));
        if !view.is_hexagonal {
            let cells = (shown.x..shown.right()).map(|x| numbered(Point::new(x, shown.y)));
            let columns = cells.map(|(pixel, cell)| (pixel.x, cell.x)).collect();
            axes.columns = thinned(columns, side, |it| font::size_of(it, scale).x + GAP * scale);
        }
        let cells = (shown.y..shown.bottom()).map(|y| numbered(Point::new(shown.x, y)));
        let rows = cells.map(|(pixel, cell)| (pixel.y, cell.y)).collect();
        axes.rows = thinned(rows, side, |it| font::size_of(it, scale).y + GAP * scale);
        axes
    }

    /// Returns the room that the numbers take, left of the cells and above them.
    pub fn margin(&self) -> Point {
        let widths = self.rows.iter().map(|(_, number)| font::size_of(number, self.scale).x);
        let size = Point::new(widths.max().unwrap_or(0), font::HEIGHT as i64 * self.scale);
        size + Point::new(GAP, GAP).times(2 * self.scale)
    }

    /// Writes the numbers in the margin, whose top left is at `corner`. `projection` says where the
    /// cells lie beyond that margin.
    pub fn paint(&self, raster: &mut Raster, corner: Point, projection: Projection) {
        let gap = GAP * self.scale;
        let cells = corner + self.margin();
        let middle_of = |pixel: Point| cells + projection.dots_of(pixel).centre();
        for (column, number) in &self.columns {
            let width = font::size_of(number, self.scale).x;
            let left = middle_of(Point::new(*column, 0)).x - width / 2;
            if left + width <= raster.width as i64 {
                font::write(
                    raster,
                    number,
                    Point::new(left, corner.y + gap),
                    self.scale,
                    Ink::Muted,
                );
            }
        }
        for (row, number) in &self.rows {
            let size = font::size_of(number, self.scale);
            let top = middle_of(Point::new(0, *row)).y - size.y / 2;
            let at = Point::new(cells.x - gap - size.x, top);
            font::write(raster, number, at, self.scale, Ink::Muted);
        }
    }
}

/// Returns as many of the `numbers` as have room, where cells have this `side`. Each comes with its
/// pixel, and `room_for` says how many dots it needs.
fn thinned(
    numbers: Vec<(i64, i64)>,
    side: i64,
    room_for: impl Fn(&str) -> i64,
) -> Vec<(i64, String)> {
    let needed = numbers.iter().map(|(_, number)| room_for(&number.to_string())).max().unwrap_or(0);
    let every = [1, 2, 5, 10, 20, 50].into_iter().find(|every| every * side >= needed);
    let round = numbers.into_iter().filter(|(_, number)| number % every.unwrap_or(200) == 0);
    round.map(|(pixel, number)| (pixel, number.to_string())).collect()
}
