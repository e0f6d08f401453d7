//! A census as a list, with pictures where there is room.

use crate::analysis::CensusEntry;
use crate::dashboard::layer::Target;
use crate::dashboard::layout::{Area, take_left, take_top};
use crate::dashboard::render::{Pixel, Role};
use crate::dashboard::widgets::Screen;
use crate::dashboard::widgets::text::width;
use crate::dashboard::wording;
use crate::dashboard::zoom::Zoom;
use crate::life::count::grouped;
use crate::life::{Point, Rect};
use crate::picture::Shade;

const PICTURE_COLUMNS: u16 = 8;

/// A picture that is one row high.
const ICON_COLUMNS: u16 = 3;

/// Each kind of object is drawn beside its name, in a larger picture if `row_height` is more than 1.
pub fn draw(screen: &mut Screen, census: &[CensusEntry], mut area: Area, row_height: u16) {
    let (chosen, rows) = (screen.stage.census_row, area.height / row_height);
    // The list goes a page at a time.
    let first = chosen.map_or(0, |row| row - row % usize::from(rows).max(1));
    for (row, entry) in census.iter().enumerate().skip(first).take(rows.into()) {
        screen.mark(take_top(&mut { area }, row_height), Target::Row(row));
        let unlisted = census.len() - row;
        if row + 1 == usize::from(rows) && unlisted > 1 && chosen.is_none() {
            let text = format!("and {} more kinds", grouped(unlisted as u64));
            return screen.line(&mut area, text, Role::Muted);
        }
        let mut slot = take_top(&mut area, row_height);
        let columns = if slot.height > 1 { PICTURE_COLUMNS } else { ICON_COLUMNS };
        draw_picture(screen, entry.shape(), take_left(&mut slot, columns));
        take_left(&mut slot, 1);
        take_top(&mut slot, row_height / 2);
        draw_entry(screen, entry, &wording::objects(entry), chosen == Some(row), slot);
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
    if has_room {
        screen.figure(&mut { area }, "", entry.apgcode(), Role::Faint);
    }
    screen.line(&mut area, text, if is_chosen { Role::Chosen } else { Role::Text });
}

/// An object that is too large for its area gets no picture.
fn draw_picture(screen: &mut Screen, shape: &[Point], area: Area) {
    let Some(bounds) = Rect::around(shape.iter().copied()) else { return };
    for zoom in [Zoom::ONE_TO_ONE, Zoom::HALF_SIZE] {
        let room = screen.context.layout.board.within(area).room(zoom);
        let spare = room - Point::new(bounds.width, bounds.height);
        // In a tall picture a row is left over, to keep it apart from the next.
        if spare.x >= 0
            && spare.y >= i64::from(area.height > 1)
            && (area.height > 1 || zoom == Zoom::HALF_SIZE)
        {
            let offset = bounds.corner() - Point::new(spare.x / 2, spare.y / 2);
            let shade = |at| {
                if shape.contains(&(at + offset)) {
                    Shade::Youth(Shade::STEPS - 4)
                } else {
                    Shade::Dead
                }
            };
            return screen.cells(area, zoom, |at| Pixel::plain(shade(at)));
        }
    }
}
