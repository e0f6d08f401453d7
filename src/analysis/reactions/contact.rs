//! Finds out what happens to a *part*, which is some cells that are added to a board: whether it is
//! touched, and whether it recovers.
//!
//! Three runs go side by side: the board alone, the part alone, and the two together. The part has
//! been *touched*, or *hit*, once the third is no longer the union of the other two. It is *whole*
//! at a generation if its cells are just as they are in its own run, and no other cell lies next to
//! them.

use std::ops::Range;

use crate::analysis::probe::Probe;
use crate::engine::{Board, Resources, Snapshot};
use crate::life::{Cells, Point, Result};

/// The first touch, and what becomes of the part afterwards.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Contact {
    /// The first generation at which the run of the two together differs from their separate runs.
    pub hit_at: u64,
    /// Whether the part is whole again afterwards, and when.
    pub recovery: Recovery,
}

/// Whether a part becomes whole again after it has been hit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Recovery {
    /// It is not whole at any time once everything has settled.
    Never,
    /// It is whole from this generation on.
    ForGood(u64),
    /// It is hit again and again, as by a gun, and is whole in between. The generation is the start
    /// of the first of its longest stretches of being whole, which is taken as its first recovery.
    EachTime(u64),
}

/// Returns whether the cells of `part` are on `board`, with nothing else next to them.
pub(super) fn is_whole(part: &Board, board: &Board) -> bool {
    let is_alike = |cell: Point| board.state(cell) == part.state(cell);
    part.cells()
        .points()
        .all(|cell| Point::THREE_BY_THREE.into_iter().all(|by| is_alike(cell + by)))
}

/// Watches `part` on `board` up to the end of `final_period`. Those generations
/// should be one full period of whatever the two settle into, since they are taken to show what
/// happens for ever. If there are none, the recovery is always `Never`.
///
/// Returns `None` if the part is not touched in that time.
pub fn watch(
    board: &Snapshot,
    part: &Cells,
    final_period: Range<u64>,
    resources: &Resources,
) -> Result<Option<Contact>> {
    let mut probe = Probe::new(board, resources);
    let with = |cells: Board| Snapshot { board: cells, ..board.clone() };
    let mut board_alone = probe.universe_at(board);
    let mut part_alone =
        probe.universe_at(&with(Board::new(board.board.space(), part, resources)?));
    let mut together = probe.universe_at(&with(board.board.painted(part, true)?));

    let mut hit_at = None;
    let mut last_broken = None;
    let mut last_whole = None;
    // A rest is a stretch of generations in which the part is whole. A part can look whole for a
    // moment in the middle of a reaction, so only the start of the longest rest counts as a
    // recovery.
    let mut longest_rest = 0..0;
    for generation in board.generation + 1..final_period.end {
        probe.advance(&mut part_alone, 1)?;
        probe.advance(&mut together, 1)?;
        let part = part_alone.board();
        let both = together.board();
        if hit_at.is_none() {
            probe.advance(&mut board_alone, 1)?;
            if board_alone.board().painted(&part.cells(), true)? == both {
                continue;
            }
            hit_at = Some(generation);
        }
        if is_whole(&part, &both) {
            // A part can be hit and still be whole at first, which is no recovery.
            let rest = last_broken.map_or(0..0, |broken| broken + 1..generation + 1);
            if rest.end - rest.start > longest_rest.end - longest_rest.start {
                longest_rest = rest;
            }
            last_whole = Some(generation);
        } else {
            last_broken = Some(generation);
        }
    }
    let is_in_the_end =
        |generation: Option<u64>| generation.is_some_and(|it| final_period.contains(&it));
    Ok(hit_at.map(|hit_at| {
        let recovery = match (is_in_the_end(last_whole), is_in_the_end(last_broken)) {
            (false, _) => Recovery::Never,
            // If no rest has followed a break, the generation after the hit stands in.
            (true, true) => Recovery::EachTime(longest_rest.start.max(hit_at + 1)),
            (true, false) => Recovery::ForGood(last_broken.unwrap_or(hit_at) + 1),
        };
        Contact { hit_at, recovery }
    }))
}
