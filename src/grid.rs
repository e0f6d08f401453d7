//! Prints a generation as rows of text, with one character for each cell.

use crate::engine::{Board, Snapshot};
use crate::format::{grid, limits, plaintext};
use crate::life::{Error, Rect, Result, Space};

/// Returns the line above the rows.
pub fn heading(now: &Snapshot) -> String {
    grid::heading(now.generation, now.board.population())
}

/// Refuses an `area` of `board` that is too large to print.
pub fn check_printable(area: Rect, board: &Board) -> Result<()> {
    /// The cells are needed only for the advice in the error. Collecting more than this many from a
    /// bounded board would take seconds, so the advice then does without them.
    const MOST_GATHERED: u128 = 1 << 26;
    let is_quick = board.space().extent().is_none() || board.population() <= MOST_GATHERED;
    limits::check_printable(area, || is_quick.then(|| board.cells()))
}

/// Returns the character for a state: `.`, then `1` to `9`, then `a` to `z`, then `A` to `Z`.
pub fn state_sign(state: u8) -> Result<u8> {
    grid::SIGNS.get(usize::from(state)).copied().ok_or_else(|| {
        Error::limit(format!("a grid has no sign for state {state}, which is past 61: use rle"))
    })
}

/// Returns the heading and the rows: all of a bounded board, or else the smallest rectangle round
/// the live cells. A live cell is `O`. If the generation `before` is given, births are `+` and
/// deaths are `x`. Under a rule with more than two states, each cell that is not in state 0 is its
/// `state_sign`.
pub fn text(now: &Snapshot, before: Option<&Board>) -> Result<Vec<u8>> {
    let area = match now.board.space() {
        Space::Bounded(size, _) => Some(size.rect()),
        Space::Plane | Space::Tube(_) => {
            before.into_iter().chain([&now.board]).filter_map(Board::bounds).reduce(Rect::union)
        }
    };
    let mut text = heading(now).into_bytes();
    if let Some(area) = area {
        check_printable(area, &now.board)?;
        let cells = now.board.cells();
        let old = before.map_or_else(|| cells.clone(), Board::cells);
        let lasting = cells.intersection(&old);
        let by_state = cells.by_state();
        // Later layers are drawn over earlier ones. So `x` is left only on the cells that have
        // died, and `+` only on those that have just been born.
        let layers = match now.rule.states() {
            2 => vec![(&old, b'x'), (&cells, b'+'), (&lasting, b'O')],
            _ => by_state
                .iter()
                .map(|(state, cells)| Ok((cells, state_sign(*state)?)))
                .collect::<Result<_>>()?,
        };
        text.extend(plaintext::picture(area, &layers)?);
    }
    Ok(text)
}
