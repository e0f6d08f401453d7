//! What the editor, a stamp, the census and the hunt lay over the cells.

use super::cells::Mark;
use crate::dashboard::state::{App, Mode};
use crate::life::{Point, Rect, Space};
use crate::picture::{Shade, View};

pub struct Overlay {
    view: View,
    space: Space,
    /// In pixels.
    pub cursor: Option<Point>,
    /// The cells that count as neighbours of the one under the cursor.
    neighbours: Vec<Point>,
    selection: Option<Rect>,
    /// For each pixel, whether the stamp covers it. Empty if there is none.
    stamp: Vec<bool>,
    /// The same for the cells that the stamp was lifted from.
    lifted: Vec<bool>,
}

impl Overlay {
    pub fn new(app: &App, view: View) -> Self {
        let space = app.timeline.space();
        let (mut stamp, mut lifted, mut spotlight) = (Vec::new(), Vec::new(), None);
        match app.mode.behind_any_page() {
            Mode::Stamp(floating) => {
                stamp = view.coverage(floating.cells(), floating.at, space);
                lifted.extend(
                    floating
                        .lifted
                        .iter()
                        .flat_map(|cells| view.coverage(cells, Point::ORIGIN, space)),
                );
            }
            Mode::Census { row, sighting } => {
                let entry = app.timeline.census().get(*row);
                spotlight =
                    entry.map(|entry| entry.place(*sighting, app.timeline.generation()).grown(1));
            }
            Mode::Board if app.editor.is_none() => {
                spotlight =
                    app.watch().and_then(|watch| watch.spotlight(app.timeline.generation()));
            }
            _ => {}
        }
        let editor = app.editor.as_ref().filter(|_| stamp.is_empty());
        let rule = &app.timeline.snapshot().rule;
        let offsets = Point::AROUND.into_iter().filter(|&by| rule.is_plain() && rule.looks_at(by));
        Self {
            neighbours: offsets.filter_map(|by| space.resolve(editor?.cursor + by)).collect(),
            cursor: editor.map(|editor| view.pixel_of(app.camera.shown_copy(editor.cursor, space))),
            selection: editor.and_then(|editor| editor.selection(space)).or(spotlight),
            view,
            space,
            stamp,
            lifted,
        }
    }

    /// Whether the stamp was lifted from here, so that the cell is as good as gone.
    pub fn is_lifted(&self, pixel: Point) -> bool {
        self.is_in(&self.lifted, pixel)
    }

    fn is_in(&self, covered: &[bool], pixel: Point) -> bool {
        !covered.is_empty() && self.view.index_of(pixel).is_some_and(|index| covered[index])
    }

    pub fn mark(&self, pixel: Point, shade: Shade) -> Mark {
        let is_selected = self.selection.is_some_and(|area| {
            shade != Shade::Outside
                && area.contains(self.space.wrap_about(self.view.cell_at(pixel), area.centre()))
        });
        match self.cursor {
            _ if self.is_in(&self.stamp, pixel) => Mark::Stamp,
            Some(cursor) if cursor == pixel => Mark::Cursor,
            _ if is_selected || self.is_lifted(pixel) => Mark::Selected,
            Some(_) if shade.is_alive() && self.is_a_neighbour(pixel) => Mark::Neighbour,
            _ => Mark::None,
        }
    }

    fn is_a_neighbour(&self, pixel: Point) -> bool {
        self.selection.is_none()
            && self.view.scale == 0
            && self.neighbours.contains(&self.space.wrap(self.view.cell_at(pixel)))
    }
}
