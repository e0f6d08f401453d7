//! Fills the margin of a tile that reaches beyond the edge of the board.
//!
//! Tiles lie where they would on the plane, so an edge may run through the middle of one. When such
//! a tile is made, it works out once which bits of which other tiles its margin shows.

use super::rows::{MARGIN, OFFSET, Parity, SIDE};
use crate::engine::edges;
use crate::engine::kernel::Rows;
use crate::life::{Point, Rect, Space};

/// What a tile needs to know if its *square*, which is the tile with its margin, reaches over an
/// edge of the board.
pub struct TileAtEdge {
    /// The cells of the tile's square that lie on the board.
    pub inside: Rows,
    /// The tiles of the other grid that the square shows through joined edges. Their squares show
    /// this tile in turn.
    pub sources: Vec<MarginSource>,
}

/// A tile of which some cells appear in another tile's margin, across a joined edge.
pub struct MarginSource {
    pub place: Point,
    links: Vec<Link>,
}

/// A run of `length` cells in one row, which is copied from the bit `from` of the source's square
/// to the bit `to` of the square that is being filled. The bits are counted by [`Rows::bit_of`].
struct Link {
    from: u16,
    to: u16,
    length: u16,
}

impl TileAtEdge {
    /// Works out what lies round the tile at `place` in the grid of `parity`. Returns `None` for a
    /// tile that is clear of the edges.
    pub fn at(place: Point, parity: Parity, space: Space) -> Option<Box<Self>> {
        let square_at =
            |place: Point| Rect::at(place.times(OFFSET), SIDE, SIDE).grown(MARGIN as i64);
        let bit_of = |cell: Point, place: Point| {
            let Point { x, y } = cell - square_at(place).corner();
            Rows::bit_of(x as usize, y as usize) as u16
        };
        let square = square_at(place);
        let board = space.rect();
        if board.covers(square) {
            return None;
        }
        let mut edge = Self { inside: Rows::default(), sources: Vec::new() };
        // A tile that lies wholly off the board has no cells `inside`, and needs no sources.
        if let Some(own) = square.grown(-(MARGIN as i64)).intersection(board) {
            let inside = square.intersection(board)?.moved(-square.corner());
            let row = u32::MAX >> (32 - inside.width) << inside.x;
            edge.inside = Rows::from_fn(|y| {
                if (inside.y..inside.bottom()).contains(&(y as i64)) { row } else { 0 }
            });
            for patch in edges::patches(space, own.grown(MARGIN as i64)) {
                for (cell, shown) in patch.area.points().map(|cell| (cell, patch.source(cell))) {
                    let source = parity.other().place_of(shown);
                    edge.link(source, bit_of(shown, source), bit_of(cell, place));
                }
            }
        }
        Some(Box::new(edge))
    }

    /// Notes that the bit `from` of the tile at `place` is to be copied to the bit `to`. If both
    /// follow on from the source's last link, and `to` does not start a new row, that link is made
    /// longer.
    fn link(&mut self, place: Point, from: u16, to: u16) {
        let index =
            self.sources.iter().rposition(|source| source.place == place).unwrap_or_else(|| {
                self.sources.push(MarginSource { place, links: Vec::new() });
                self.sources.len() - 1
            });
        let links = &mut self.sources[index].links;
        match links.last_mut() {
            Some(last)
                if (last.from + last.length, last.to + last.length) == (from, to)
                    && !to.is_multiple_of(32) =>
            {
                last.length += 1
            }
            _ => links.push(Link { from, to, length: 1 }),
        }
    }
}

impl MarginSource {
    /// Adds the cells of the source's `tile` to the margin of `square`.
    #[inline(always)]
    pub fn copy(&self, tile: &Rows, square: &mut Rows) {
        for &Link { from, to, length } in &self.links {
            square.add_bits(to.into(), tile.bits_from(from.into()) & ((1 << length) - 1));
        }
    }
}
