//! A census as a list, with pictures where there is room.

use crate::analysis::CensusEntry;
use crate::dashboard::layer::Target;
use crate::dashboard::layout::{Area, take_left, take_top};
use crate::dashboard::render::{Pixel, Role};
use crate::dashboard::widgets::Screen;
use crate::dashboard::widgets::text::width;
use crate::dashboard::zoom::Zoom;
use crate::life::count::grouped;
use crate::life::{Point, Rect};
use crate::picture::Shade;

const PICTURE_COLUMNS: u16 = 8;

/// Each kind of object gets a picture if `row_height` is more than 1. `advice` follows the number of kinds
/// that there is no room for.
pub fn draw(
    screen: &mut Screen,
    census: &[CensusEntry],
    mut area: Area,
    row_height: u16,
    advice: &str,
) {
    let (chosen, rows) = (screen.stage.census_row, area.height / row_height);
    let count_width = census.iter().map(|entry| grouped(entry.count()).len()).max().unwrap_or(0);
    // The list goes a page at a time.
    let first = chosen.map_or(0, |row| row - row % usize::from(rows).max(1));
    for (row, entry) in census.iter().enumerate().skip(first).take(rows.into()) {
        screen.mark(take_top(&mut { area }, row_height), Target::Row(row));
        let unlisted = census.len() - row;
        if row + 1 == usize::from(rows) && unlisted > 1 && chosen.is_none() {
            let text = format!("{} more kinds{advice}", grouped(unlisted as u64));
            return screen.line(&mut area, text, Role::Muted);
        }
        let mut slot = take_top(&mut area, row_height);
        if slot.height > 1 {
            draw_picture(screen, entry.shape(), take_left(&mut slot, PICTURE_COLUMNS));
            take_top(&mut slot, 1);
        }
        let text = format!("{:>count_width$} {}", grouped(entry.count()), entry.label());
        draw_entry(screen, entry, &text, chosen == Some(row), slot);
    }
}

fn draw_entry(
    screen: &mut Screen,
    entry: &CensusEntry,
    text: &str,
    is_chosen: bool,
    mut area: Area,
) {
    const NARROWEST_WITH_CODES: u16 = 30;
    let has_room = width(text) + entry.apgcode().len() < area.width.into()
        && area.width >= NARROWEST_WITH_CODES;
    if has_room && entry.name().is_some() {
        screen.figure(&mut { area }, "", entry.apgcode(), Role::Faint);
    }
    screen.line(&mut area, text, if is_chosen { Role::Chosen } else { Role::Text });
}

/// An object that is too large for its area gets no picture.
fn draw_picture(screen: &mut Screen, shape: &[Point], area: Area) {
    let Some(bounds) = Rect::around(shape.iter().copied()) else { return };
    for zoom in [Zoom::ONE_TO_ONE, Zoom::HALF_SIZE] {
        let room = screen.context.layout.board.within(area).room(zoom);
        // A row and a column are left over, to keep it apart from what is beside it.
        let spare = room - Point::new(bounds.width, bounds.height);
        if spare.x > 0 && spare.y > 0 {
            let offset = bounds.corner() - Point::new((spare.x - 1) / 2, spare.y / 2);
            let shade =
                |at| if shape.contains(&(at + offset)) { Shade::Youth(0) } else { Shade::Dead };
            return screen.cells(area, zoom, |at| Pixel::plain(shade(at)));
        }
    }
}
