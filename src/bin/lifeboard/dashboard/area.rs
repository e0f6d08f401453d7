//! Rectangles of characters, and cutting strips off them.

use ratatui::layout::Margin;
/// A rectangle of characters. A `Rect`, in this crate, is one of cells.
pub use ratatui::layout::Rect as Area;

/// The space between a pane's edge and its text.
pub const PADDING: Margin = Margin::new(2, 1);

/// Cuts `rows` off the top of `area` and returns them, or all of `area` if it has fewer. The three
/// functions that follow do the same at the other sides.
pub fn take_top(area: &mut Area, rows: u16) -> Area {
    let taken = Area { height: rows.min(area.height), ..*area };
    area.y = taken.bottom();
    area.height -= taken.height;
    taken
}

pub fn take_bottom(area: &mut Area, rows: u16) -> Area {
    let height = rows.min(area.height);
    area.height -= height;
    Area { y: area.bottom(), height, ..*area }
}

pub fn take_left(area: &mut Area, columns: u16) -> Area {
    let taken = Area { width: columns.min(area.width), ..*area };
    area.x = taken.right();
    area.width -= taken.width;
    taken
}

pub fn take_right(area: &mut Area, columns: u16) -> Area {
    let width = columns.min(area.width);
    area.width -= width;
    Area { x: area.right(), width, ..*area }
}

/// Cuts a pane of this many `columns` off the right of `area`, and returns it. The pane's first
/// column stays in `area` too, so that the two have one border between them.
pub fn share_right(area: &mut Area, columns: u16) -> Area {
    let pane = take_right(area, columns);
    area.width += pane.width.min(1);
    pane
}

/// Returns the top `rows` of `area`, without cutting them off it.
pub fn top_of(mut area: Area, rows: u16) -> Area {
    take_top(&mut area, rows)
}

/// Returns the bottom `rows` of `area`, without cutting them off it.
pub fn bottom_of(mut area: Area, rows: u16) -> Area {
    take_bottom(&mut area, rows)
}
