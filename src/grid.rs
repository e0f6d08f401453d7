//! A generation as rows of text.

use crate::engine::{Board, Snapshot};
use crate::format::plaintext;
use crate::life::{Rect, Result, Space};

pub fn heading(now: &Snapshot) -> String {
    format!("! generation {}, population {}\n", now.generation, now.board.population())
}

/// The board as text. Given the generation `before`, births are `+` and deaths `x`.
pub fn text(now: &Snapshot, before: Option<&Board>) -> Result<Vec<u8>> {
    let area = match now.board.space() {
        Space::Torus(size) => Some(size.rect()),
        Space::Plane => {
            before.into_iter().chain([&now.board]).filter_map(Board::bounds).reduce(Rect::union)
        }
    };
    let mut text = heading(now).into_bytes();
    if let Some(area) = area {
        plaintext::check_printable(area)?;
        let cells = now.board.cells();
        let old = before.map_or_else(|| cells.clone(), Board::cells);
        text.extend(plaintext::picture(
            area,
            &[(&old, b'x'), (&cells, b'+'), (&cells.intersection(&old), b'O')],
        )?);
    }
    Ok(text)
}
