//! Splits a board into objects, and the pieces that are not objects. `groups` finds which cells
//! belong together, and each group is then run alone to see whether it recurs.

use rustc_hash::FxHashMap;

use super::groups::Groups;
use super::object::{CycleFinder, Object, Piece, cells_at};
use crate::analysis::probe::Probe;
use crate::engine::Snapshot;
use crate::life::{Edges, Point, Rect, Result, Rule, Space, Symmetry, best_cut};

/// `unfold` leaves a piece as it is if it keeps at least this many cells away from every edge.
const UNFOLDED_GAP: i64 = 8;
/// `unfold` looks through the edges for at most this many cells from the first cell of a piece.
const UNFOLDED_REACH: i64 = 32;

/// What a board consists of at `generation`.
pub struct Separation {
    pub generation: u64,
    pub objects: Vec<Object>,
    /// The pieces that do not recur when left alone.
    pub non_objects: Vec<Vec<Point>>,
}

impl Separation {
    /// Returns whether the objects, run backwards, are just the cells of `earlier`, which is on the
    /// plane.
    pub fn lead_back_to(&self, earlier: &Snapshot) -> bool {
        cells_at(&self.objects, earlier.generation) == earlier.board.cells()
    }

    /// Returns the objects, if there is nothing else.
    pub fn only_objects(self) -> Option<Vec<Object>> {
        self.non_objects.is_empty().then_some(self.objects)
    }
}

/// Watches the board for this many `generations`, and returns what it consists of at the end of
/// that time, not at the start. Objects are found with periods up to `generations`. Returns `None`
/// if there are too many cells.
pub fn separate(
    from: &Snapshot,
    generations: u64,
    probe: &mut Probe,
) -> Result<Option<Separation>> {
    separate_with(&mut CycleFinder::new(generations), from, generations, probe)
}

/// Does the same as [`separate`], with an `identifier` that may know the pieces already.
pub fn separate_with(
    identifier: &mut CycleFinder,
    from: &Snapshot,
    generations: u64,
    probe: &mut Probe,
) -> Result<Option<Separation>> {
    let Some(groups) = Groups::watch(from, generations, probe)? else { return Ok(None) };
    let space = from.board.space();
    let mut pieces: Vec<Vec<Point>> =
        groups.last_cells().map(|piece| unwrapped(piece, space, &from.rule)).collect();
    pieces.sort_unstable();
    let mut parts = Separation {
        generation: from.generation + generations,
        objects: Vec::new(),
        non_objects: Vec::new(),
    };
    // The groups give only the places of the cells. With more than two states, the board has to be
    // run to the end of the watch to learn their states.
    let then = if from.rule.states() > 2 { &probe.after(from, generations)? } else { from };
    for piece in pieces.into_iter().map(|points| Piece::within(then, points)) {
        match identifier.identify(&piece, parts.generation, probe)? {
            Some(object) if !space.has_a_rim() || has_room_in(&object, space) => {
                parts.objects.push(object)
            }
            _ => parts.non_objects.push(piece.points),
        }
    }
    Ok(Some(parts))
}

/// Returns whether there is room in `space` for `object` to recur as it does on the plane. All its
/// phases must fit the board and, if the edges are dead, must lie within them.
fn has_room_in(object: &Object, space: Space) -> bool {
    let has_walls = space.edges() == Some(Edges::Dead);
    space.has_room_for(object.envelope()) && (!has_walls || space.rect().covers(object.envelope()))
}

/// Returns the cells of `piece` sorted, and in one place even if the piece lies across joined
/// edges. Some of the points may then lie outside the board. Across an edge that turns or mirrors
/// patterns, this is done only if the rule is isotropic.
pub fn unwrapped(mut piece: Vec<Point>, space: Space, rule: &Rule) -> Vec<Point> {
    let may_be_turned = || Symmetry::of_squares().all(|it| rule.symmetries().contains(&it));
    if let Some(size) = space.plain_torus() {
        let rect = size.rect();
        let cut = |coordinate: fn(Point) -> i64, side: i64| {
            let mut lines: Vec<i64> =
                piece.iter().map(|&cell| coordinate(cell - rect.corner())).collect();
            lines.sort_unstable();
            best_cut(lines, side)
        };
        let cut = Point::new(cut(|cell| cell.x, rect.width), cut(|cell| cell.y, rect.height));
        piece.iter_mut().for_each(|cell| *cell = space.wrap_about(*cell, cut));
    } else if space.topology().is_some_and(|it| !it.turns_patterns() || may_be_turned()) {
        unfold(&mut piece, space);
    }
    piece.sort_unstable();
    piece
}

/// Several points may stand for the same cell of a board with joined edges. This replaces each cell
/// of `piece` by the point for it that is nearest to the piece's first cell.
fn unfold(piece: &mut [Point], space: Space) {
    let board = space.rect();
    let first = piece[0];
    if Rect::around(piece.iter().copied()).is_some_and(|it| board.covers(it.grown(UNFOLDED_GAP))) {
        return;
    }
    let mut places: FxHashMap<Point, Point> = piece.iter().map(|&cell| (cell, cell)).collect();
    for place in
        Rect::at(first, 1, 1).grown(UNFOLDED_REACH.min(board.width).min(board.height)).points()
    {
        if let Some(nearest) = space.resolve(place).and_then(|cell| places.get_mut(&cell))
            && (place - first).distance() < (*nearest - first).distance()
        {
            *nearest = place;
        }
    }
    piece.iter_mut().for_each(|cell| *cell = places[cell]);
}
