//! Draws a census (the kinds of object that a run leaves, with the number of each) as a list, with
//! pictures where there is room.

use lifeboard::analysis::CensusEntry;
use lifeboard::engine::Board;
use lifeboard::life::Point;
use lifeboard::life::count::grouped;
use lifeboard::picture::{Colouring, Picture, Trail};

use crate::dashboard::area::{Area, take_left, take_top, top_of};
use crate::dashboard::context::Screen;
use crate::dashboard::document::Camera;
use crate::dashboard::render::Role;
use crate::dashboard::target::Target;
use crate::dashboard::wording;
use crate::dashboard::zoom::Zoom;

/// The width of a picture that is more than one row high.
const PICTURE_COLUMNS: u16 = 8;

/// The width of a picture that is one row high.
const ICON_COLUMNS: u16 = 3;

/// Draws the census. Each kind of object is drawn beside its name, in a larger picture if
/// `row_height` is more than 1.
pub fn draw(screen: &mut Screen, census: &[CensusEntry], mut area: Area, row_height: u16) {
    let chosen = screen.stage.census_row;
    let rows = area.height / row_height;
    // The list is shown a page at a time, and this is the top of the page with the chosen row.
    let first = chosen.map_or(0, |row| row - row % usize::from(rows).max(1));
    for (row, entry) in census.iter().enumerate().skip(first).take(rows.into()) {
        screen.add_target(top_of(area, row_height), Target::Row(row));
        let unlisted = census.len() - row;
        if row + 1 == usize::from(rows) && unlisted > 1 && chosen.is_none() {
            let text = format!("and {} more kinds", grouped(unlisted as u64));
            return screen.line(&mut area, text, Role::Muted);
        }
        let mut slot = take_top(&mut area, row_height);
        let columns = if slot.height > 1 { PICTURE_COLUMNS } else { ICON_COLUMNS };
        draw_picture(screen, entry, take_left(&mut slot, columns));
        take_left(&mut slot, 1);
        take_top(&mut slot, row_height / 2);
        let role = if chosen == Some(row) { Role::Chosen } else { Role::Text };
        screen.line(&mut slot, wording::objects(entry, screen.context.names()), role);
    }
}

/// Draws a small picture of an object. An object that is too large for its area gets no picture.
fn draw_picture(screen: &mut Screen, entry: &CensusEntry, area: Area) {
    let cells = entry.cells();
    let board = screen.context.settings.layout.board.within(area);
    let rule = &screen.context.timeline().snapshot().rule;
    let is_tall = area.height > 1;
    let Some(bounds) = cells.bounds() else { return };
    let fits = |&zoom: &Zoom| {
        // In a tall picture a row is left over, to keep it apart from the next.
        let spare = board.room(zoom) - Point::new(bounds.width, bounds.height + i64::from(is_tall));
        // A pixel is 2^scale cells wide.
        spare.x >= 0 && spare.y >= 0 && board.grain(zoom).scale == 0
    };
    // Zoom out by up to three steps, and use the first zoom at which the object fits with a pixel
    // for each cell.
    let closest = if is_tall { Zoom::ONE_TO_ONE } else { Zoom::HALF_SIZE };
    let Some(zoom) = (0..4).map(|steps| closest.closer(-steps)).find(fits) else { return };
    let room = board.room(zoom);
    let spare = room - Point::new(bounds.width, bounds.height);
    // The camera's centre is shown at the pixel `room / 2`. This choice of it puts half of the
    // spare pixels before the object, on each axis.
    let centre = bounds.corner() + Point::new(room.x / 2 - spare.x / 2, room.y / 2 - spare.y / 2);
    let camera = Camera::at(centre, zoom, rule);
    let trail = Trail::new(Board::Plane(cells));
    screen.cells(
        &Picture::new(&trail, rule, camera.projection(board).view, Colouring::Age),
        &camera,
        board,
    );
}
