//! The limits on the size of a pattern that is written, and advice on which format to use when a
//! pattern is past them.

use super::decode;
use crate::life::{Cells, CellsBuilder, Error, Point, Rect, Result};

/// The greatest population for a format that lists the live cells or their runs, such as RLE.
const MOST_LISTED_CELLS: u128 = 1 << 28;
/// The greatest area for a format that prints a character for every cell, dead or alive.
const MOST_PRINTED_CHARACTERS: u128 = 1 << 27;
/// The longest side that Golly can read from an RLE, whose counts it takes as 32-bit integers.
const LONGEST_RLE_SIDE: i64 = i32::MAX as i64;

/// The middle of a macrocell root is at this point, one row below the origin.
pub(super) const ROOT_OFFSET: Point = Point::new(0, 1);
/// The most nodes in a macrocell file that is read.
pub(super) const MOST_NODES: usize = 1 << 22;

/// Returns whether the macrocell file of `cells` would be within the limits for reading it.
pub fn surely_fits_macrocell(cells: &Cells) -> bool {
    /// A leaf takes a line for each of its four blocks, and one of its own.
    const MOST_LINES_A_NODE: usize = 5;
    cells
        .moved(-ROOT_OFFSET)
        .is_ok_and(|cells| cells.tree_size().distinct_nodes <= MOST_NODES / MOST_LINES_A_NODE)
}

/// Refuses `cells` if a format that lists them one by one could not be read back.
pub fn check_listable(cells: &Cells) -> Result<()> {
    if is_listable(cells) { Ok(()) } else { Err(too_large_to_list(cells)) }
}

pub fn is_listable(cells: &Cells) -> bool {
    cells.population() <= MOST_LISTED_CELLS && CellsBuilder::could_build(cells)
}

pub fn too_large_to_list(cells: &Cells) -> Error {
    Error::limit(format!(
        "the pattern is past the size limit for this format: {}",
        advice(Some(cells))
    ))
}

/// Refuses an `area` that is too large to print as a grid. `cells` is called only then, to choose
/// the advice in the error. It returns the cells in the area, or `None` if finding them would take
/// too long.
pub fn check_printable(area: Rect, cells: impl FnOnce() -> Option<Cells>) -> Result<()> {
    if area.area() <= MOST_PRINTED_CHARACTERS {
        return Ok(());
    }
    let Rect { width, height, .. } = area;
    let advice = advice(cells().as_ref());
    Err(Error::limit(format!(
        "{width}x{height} cells are too many to print as rows (the limit is 2^27): {advice}"
    )))
}

pub fn is_too_wide_for_rle(cells: &Cells) -> bool {
    cells.bounds().is_some_and(|bounds| bounds.width.max(bounds.height) > LONGEST_RLE_SIDE)
}

/// Returns advice on another format. It names one only if `cells` are sure to be written in it, and
/// read back.
fn advice(cells: Option<&Cells>) -> &'static str {
    /// The most bytes that one cell can take: two counts of ten digits with their letters, the
    /// cell's own letter, and a line end.
    const MOST_RLE_BYTES_A_CELL: u128 = 24;
    let fits_rle = |cells: &Cells| {
        let is_short = cells.population() <= u128::from(decode::MOST_BYTES) / MOST_RLE_BYTES_A_CELL;
        is_short && is_listable(cells) && !is_too_wide_for_rle(cells)
    };
    match cells {
        Some(cells) if fits_rle(cells) => "use rle",
        Some(cells) if surely_fits_macrocell(cells) => "use mc (macrocell)",
        _ => "a .png shows a pattern of any size",
    }
}
