//! Finds the objects that a board has now, whatever is to become of them.

use super::census::{self, CensusEntry};
use super::groups::Groups;
use super::object::{CycleFinder, Object, Piece, cells_at};
use super::separate::{Separation, separate, unwrapped};
use crate::analysis::probe::Probe;
use crate::engine::{Board, Resources, Snapshot};
use crate::life::{Cells, Error, Point, Rect, Result};

/// The numbers of generations for which the cells are watched, in turn. A short watch tells apart
/// objects that are about to meet, and a long one is needed to see that an oscillator is one
/// object.
const WATCHES: [u64; 4] = [4, 16, 48, 128];
/// A board with more cells than this is not split into objects as a whole. `object_at` then watches
/// only the cells near the one that it is asked about.
const MOST_CELLS_WATCHED: u128 = 4000;
/// How far from that cell the watched cells may be, in any direction.
const REACH: i64 = 100;

/// Returns the census of the board as it is. Returns `None` unless it is nothing but still lifes,
/// oscillators and spaceships, and also if it has too many cells.
pub fn census(now: &Snapshot, resources: &Resources) -> Result<Option<Vec<CensusEntry>>> {
    let now = &now.without_b0();
    let mut probe = Probe::new(now, resources);
    if now.board.population() > MOST_CELLS_WATCHED {
        return Ok(None);
    }
    let objects = objects_in(now.board.unwrapped_cells(), now.generation, &mut probe)?;
    Ok(objects.map(|objects| census::tally(&objects, &now.rule)))
}

/// Returns the cells of `now` as they were so many `generations` ago, as if they were alone on the
/// plane. Returns `None` unless they are still lifes, oscillators and spaceships that have not met
/// in that time.
///
/// An object that repeats is known at every generation. So the present is numbered `generations`,
/// and the objects are asked for their cells at generation 0.
pub fn earlier(now: &Snapshot, generations: u64, resources: &Resources) -> Result<Option<Cells>> {
    let now = &now.without_b0();
    let cells = now.board.unwrapped_cells();
    let mut probe = Probe::new(now, resources);
    let Some(objects) = objects_in(cells.clone(), generations, &mut probe)? else {
        return Ok(None);
    };
    let then = probe.isolated(cells_at(&objects, 0));
    let leads_here = probe.after(&then, generations)?.board == Board::Plane(cells);
    Ok(leads_here.then(|| then.board.cells()))
}

/// Returns the objects that `cells` consist of, taking them to be at `generation`. Returns `None`
/// if they are not all objects, if there are too many, and under B0.
pub(super) fn objects_in(
    cells: Cells,
    generation: u64,
    probe: &mut Probe,
) -> Result<Option<Vec<Object>>> {
    // `Snapshot::without_b0` leaves B0 on a bounded board, and where the background blinks.
    if probe.rule().has_b0() || cells.population() > MOST_CELLS_WATCHED {
        return Ok(None);
    }
    let alone = Snapshot { generation, ..probe.isolated(cells) };
    for generations in WATCHES {
        // The objects that are there after the watch must already have been there at its start.
        let parts = separate(&alone, generations, probe)?.filter(|it| it.lead_back_to(&alone));
        if let Some(objects) = parts.and_then(Separation::only_objects) {
            return Ok(Some(objects));
        }
    }
    Ok(None)
}

/// Returns the cells that belong with the live `cell`. That is the repeating object that it is part
/// of or, if there is none, all the cells that it will soon interact with.
///
/// The longest watch is tried first, since it joins the most cells into one object.
pub fn object_at(now: &Snapshot, cell: Point, resources: &Resources) -> Result<Cells> {
    let now = &now.without_b0();
    // B0 is still there on a bounded board, and where the background blinks.
    if now.rule.has_b0() {
        return Err(Error::unsupported("Under this rule, select what is to be identified"));
    }
    let mut probe = Probe::new(now, resources);
    let space = now.board.space();
    let within_reach = Rect::at(cell, 1, 1).grown(REACH);
    let near = match within_reach.intersection(space.cells_around(cell)) {
        Some(window) if now.board.population() > MOST_CELLS_WATCHED => {
            probe.isolated(now.board.cells_in(window))
        }
        _ => now.clone(),
    };
    let space = near.board.space();
    let mut widest = None;
    for generations in WATCHES.into_iter().rev() {
        let Some(mut groups) = Groups::watch(&near, generations, &mut probe)? else { continue };
        // A spark is a group that dies out. Some objects are not whole without theirs.
        let without_sparks = groups.starting_cells_with(space.wrap(cell));
        groups.join_sparks();
        let with_sparks = groups.starting_cells_with(space.wrap(cell));
        let [without_sparks, with_sparks] = [without_sparks, with_sparks]
            .map(|piece| Piece::within(&near, unwrapped(piece, space, &now.rule)));
        for piece in [&without_sparks, &with_sparks] {
            // Only the cells are returned, so the number of their generation does not matter.
            let generation = 0;
            if CycleFinder::new(generations).identify(piece, generation, &mut probe)?.is_some() {
                return Ok(piece.cells());
            }
        }
        widest.get_or_insert(with_sparks);
    }
    widest.map(|piece| piece.cells()).ok_or_else(|| {
        Error::limit("There are too many cells here to tell one object from another")
    })
}
