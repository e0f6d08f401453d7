//! Finds a few rectangles round the cells that a step has changed.

use std::array;

use crate::life::{Point, Rect};

/// Rows are compared this many cells at a time, so their pitch must be a multiple of it.
pub const CELLS_AT_ONCE: usize = 32;
type Strip = [u8; CELLS_AT_ONCE];

/// Returns rectangles that hold every cell of `area` that differs between `before` and `after`.
/// Those two start at the area's corner, and have rows of `pitch` cells. Changes get separate
/// rectangles if more than `gap` rows lie between them or, within such a band, `gap` columns.
#[inline(always)]
pub fn between(before: &[u8], after: &[u8], pitch: usize, area: Rect, gap: i64) -> Vec<Rect> {
    let width = (area.width as usize).next_multiple_of(CELLS_AT_ONCE);
    let mut is_inside = vec![Strip::default(); width / CELLS_AT_ONCE];
    is_inside.as_flattened_mut()[..area.width as usize].fill(u8::MAX);
    let mut changes = Vec::new();
    // These are the first and the last changed row of the present band, and a byte for each column
    // that is not 0 if the band has a change there.
    let mut band: Option<(i64, i64)> = None;
    let mut columns = vec![Strip::default(); is_inside.len()];
    for (y, start) in (area.y..area.bottom()).zip((0..).step_by(pitch)) {
        if let Some(rows) = band.take_if(|&mut (_, last)| y - last > gap) {
            end_band(columns.as_flattened_mut(), area.x, rows, gap, &mut changes);
        }
        let before = before[start..][..width].as_chunks::<CELLS_AT_ONCE>().0;
        let after = after[start..][..width].as_chunks::<CELLS_AT_ONCE>().0;
        let mut in_this_row = [0; CELLS_AT_ONCE];
        for (((before, after), is_inside), columns) in
            before.iter().zip(after).zip(&is_inside).zip(&mut columns)
        {
            let differences: Strip = array::from_fn(|x| (before[x] ^ after[x]) & is_inside[x]);
            *columns = array::from_fn(|x| columns[x] | differences[x]);
            in_this_row = array::from_fn(|x| in_this_row[x] | differences[x]);
        }
        if in_this_row.into_iter().fold(0, |any, cell| any | cell) != 0 {
            band = Some((band.map_or(y, |(first, _)| first), y));
        }
    }
    if let Some(rows) = band {
        end_band(columns.as_flattened_mut(), area.x, rows, gap, &mut changes);
    }
    changes
}

/// Adds the rectangles of a band to `changes`, and clears its `columns`, which start at `left`.
fn end_band(
    columns: &mut [u8],
    left: i64,
    (top, bottom): (i64, i64),
    gap: i64,
    changes: &mut Vec<Rect>,
) {
    let mut run: Option<(i64, i64)> = None;
    let rect = |(first, last)| Rect::spanning(Point::new(first, top), Point::new(last, bottom));
    for (x, eight) in (left..).step_by(8).zip(columns.as_chunks_mut::<8>().0) {
        let changed = u64::from_le_bytes(std::mem::take(eight));
        if changed != 0 {
            let first = x + i64::from(changed.trailing_zeros() / 8);
            changes.extend(run.take_if(|&mut (_, last)| first - last > gap).map(rect));
            run = Some((run.map_or(first, |(first, _)| first), x + i64::from(changed.ilog2() / 8)));
        }
    }
    changes.extend(run.map(rect));
}
