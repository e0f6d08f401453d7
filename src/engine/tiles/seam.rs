//! Tiles on a torus: joining each edge to the one opposite, whatever the size.
//!
//! The tiles start at the torus's top left corner, and there are just enough to cover it. If its
//! side is no multiple of theirs, the last ones run on round the edge, and so hold some of the first
//! ones' cells a second time. Around them all lies a ring of *copies*. Those are never stepped, but
//! are filled in again from the other side whenever the cells there change.
//!
//! ```text
//!   a torus 60 wide      ┊ 0                                      59 ┊
//!   x of the cells   36‥59 │  0‥23  │  24‥47  │ 48‥59, 0‥11 │  12‥35
//!                     copy │  tile  │   tile  │     tile    │  copy
//! ```

use super::grid::Grid;
use super::rows::{Rows, SIDE};
use crate::life::{Point, Size};

pub struct Seam {
    size: Size,
    /// How many tiles there are across and down, without the copies.
    tiles: Point,
}

impl Seam {
    /// A smaller torus would need a copy to be made of more than two tiles in a row.
    pub const SHORTEST_SIDE: i64 = 2 * SIDE;

    pub fn new(size: Size) -> Self {
        let tiles = |side: i64| (side + SIDE - 1) / SIDE;
        Self { size, tiles: Point::new(tiles(size.width()), tiles(size.height())) }
    }

    /// The cells that the tiles hold, counted across and down from the torus's corner.
    pub fn covered(&self) -> Point {
        self.tiles.times(SIDE)
    }

    pub fn is_a_copy(&self, place: Point) -> bool {
        !(0..self.tiles.x).contains(&place.x) || !(0..self.tiles.y).contains(&place.y)
    }

    /// Whether any copy may hold cells of the tile at `place`.
    pub fn is_near(&self, place: Point) -> bool {
        place.x < 2 || place.y < 2 || place.x >= self.tiles.x - 2 || place.y >= self.tiles.y - 2
    }

    /// The places of the copies that may hold cells of the tile at `place`.
    pub fn copies_of(&self, place: Point) -> impl Iterator<Item = Point> {
        let on_axis = |at: i64, tiles: i64| {
            [Some(at), (at >= tiles - 2).then_some(-1), (at < 2).then_some(tiles)]
                .into_iter()
                .flatten()
        };
        let xs = on_axis(place.x, self.tiles.x);
        let places = on_axis(place.y, self.tiles.y)
            .flat_map(move |y| xs.clone().map(move |x| Point::new(x, y)));
        places.filter(move |&other| other != place)
    }

    /// The cells that the copy at `place` should have.
    pub fn cells_for(&self, place: Point, grid: &Grid) -> Rows {
        let corner = place.times(SIDE);
        let (x, y) =
            (corner.x.rem_euclid(self.size.width()), corner.y.rem_euclid(self.size.height()));
        let tile = |across: i64, down: i64| {
            &grid.rows[grid.at(Point::new(x / SIDE + across, y / SIDE + down)) as usize]
        };
        let sources = [[tile(0, 0), tile(1, 0)], [tile(0, 1), tile(1, 1)]];
        let mut rows = Rows::default();
        for row in 0..SIDE {
            let from = y % SIDE + row;
            let ([west, east], from) = (sources[(from / SIDE) as usize], (from % SIDE) as usize);
            // The bits beyond the tile are dropped by `add_to_row`.
            rows.add_to_row(row as usize, (west.row(from) | east.row(from) << SIDE) >> (x % SIDE));
        }
        rows
    }
}
