//! Splitting a board into objects, and the pieces that are none.

use super::groups::Groups;
use super::object::{Identifier, Object};
use super::probe::Probe;
use crate::engine::Snapshot;
use crate::life::{Edges, Point, Result, Space, best_cut};

/// What a board consists of at `generation`.
pub struct Parts {
    pub generation: u64,
    pub objects: Vec<Object>,
    /// The pieces that do not recur when left alone.
    pub rest: Vec<Vec<Point>>,
}

impl Parts {
    /// The objects, if there is nothing else.
    pub fn only_objects(self) -> Option<Vec<Object>> {
        self.rest.is_empty().then_some(self.objects)
    }
}

/// Watches for `generations`, which should be at least the longest period that is to be found.
/// `None` if there are too many cells.
pub fn separate(from: &Snapshot, generations: u64, probe: &mut Probe) -> Result<Option<Parts>> {
    let Some(groups) = Groups::watch(from, generations, probe)? else { return Ok(None) };
    let mut pieces: Vec<Vec<Point>> =
        groups.last_cells().map(|piece| unwrapped(piece, from.board.space())).collect();
    pieces.sort_unstable();
    let mut parts =
        Parts { generation: from.generation + generations, objects: Vec::new(), rest: Vec::new() };
    let mut identifier = Identifier::new(generations);
    for piece in pieces {
        match identifier.identify(&piece, parts.generation, probe)? {
            Some(object) => parts.objects.push(object),
            None => parts.rest.push(piece),
        }
    }
    Ok(Some(parts))
}

/// Puts a piece that lies over the edge of a torus together, and sorts it.
pub fn unwrapped(mut piece: Vec<Point>, space: Space) -> Vec<Point> {
    if let Space::Bounded(size, Edges::Torus) = space {
        let rect = size.rect();
        let cut = |coordinate: fn(Point) -> i64, side: i64| {
            let mut lines: Vec<i64> =
                piece.iter().map(|&cell| coordinate(cell - rect.corner())).collect();
            lines.sort_unstable();
            best_cut(lines, side)
        };
        let cut = Point::new(cut(|cell| cell.x, rect.width), cut(|cell| cell.y, rect.height));
        piece.iter_mut().for_each(|cell| *cell = space.wrap_about(*cell, cut));
    }
    piece.sort_unstable();
    piece
}
