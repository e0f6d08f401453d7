//! The highlights that a cursor, a selection and a stamp put on the pixels of the board.

use lifeboard::life::{Point, Rect, Space};
use lifeboard::picture::{Highlight, Picture, Shade, View};

use crate::dashboard::context::Stage;

/// What lies over the board in one frame. Each `Vec<bool>` has an entry for each pixel of the view,
/// in reading order, or is empty if there is nothing of its kind.
pub struct Overlay {
    view: View,
    space: Space,
    /// The pixel that the cursor is on.
    pub cursor: Option<Point>,
    /// The cells that count as neighbours of the one under the cursor.
    neighbours: Vec<Point>,
    selection: Option<Rect>,
    /// For each pixel, whether the stamp (the pattern that floats over the board) covers it.
    stamp: Vec<bool>,
    /// For each pixel, whether it has cells that have been picked up to be moved.
    lifted: Vec<bool>,
    /// For each pixel, whether it is lit up as if it were selected.
    highlighted: Vec<bool>,
    /// For each pixel, whether it is on a line along which a spaceship flies.
    paths: Vec<bool>,
    /// For each pixel, whether it has a cell that is left for a search to choose.
    unknown: Vec<bool>,
}

impl Overlay {
    pub fn new(stage: &Stage, view: View) -> Self {
        let space = stage.scene.snapshot.board.space();
        let rule = &stage.scene.snapshot.rule;
        let offsets = Point::AROUND
            .into_iter()
            .filter(|_| stage.shows_the_cursors_neighbours)
            .filter(|&by| rule.table().is_some_and(|table| table.looks_at(by)));
        let covered = |(cells, at)| view.coverage(cells, at, space);
        let in_place =
            |cells: Option<_>| cells.map(|it| covered((it, Point::ORIGIN))).unwrap_or_default();
        Self {
            neighbours: offsets.filter_map(|by| space.resolve(stage.cursor? + by)).collect(),
            cursor: stage
                .cursor
                .map(|cursor| view.pixel_of(stage.camera.shown_copy(cursor, space))),
            selection: stage.selection,
            stamp: stage.stamp.map(covered).unwrap_or_default(),
            lifted: in_place(stage.lifted),
            highlighted: in_place(stage.highlighted),
            paths: in_place(stage.paths),
            unknown: in_place(stage.unknown.filter(|cells| !cells.is_empty())),
            view,
            space,
        }
    }

    /// Puts the highlights on `picture`, and shows the lifted cells as empty. Nothing is done, even
    /// about paths, unless there is a cursor, a selection, a stamp, a highlight or an unknown cell.
    pub fn lay_over(&self, picture: &mut Picture) {
        if self.cursor.is_some()
            || self.selection.is_some()
            || !self.stamp.is_empty()
            || !self.highlighted.is_empty()
            || !self.unknown.is_empty()
        {
            picture.lay_over(|pixel, shade| self.highlight(pixel, shade));
            picture.remove(&self.lifted);
        }
    }

    /// Returns whether the cells of `pixel` have been picked up to be moved.
    fn is_lifted(&self, pixel: Point) -> bool {
        self.is_in(&self.lifted, pixel)
    }

    fn is_in(&self, covered: &[bool], pixel: Point) -> bool {
        !covered.is_empty() && self.view.index_of(pixel).is_some_and(|index| covered[index])
    }

    fn highlight(&self, pixel: Point, shade: Shade) -> Highlight {
        let is_selected = self.selection.is_some_and(|area| {
            shade != Shade::Outside
                && area.contains(self.space.wrap_about(self.view.cell_at(pixel), area.centre()))
        });
        match self.cursor {
            _ if self.is_in(&self.stamp, pixel) => Highlight::Stamp,
            Some(cursor) if cursor == pixel => Highlight::Cursor,
            _ if is_selected || self.is_lifted(pixel) || self.is_in(&self.highlighted, pixel) => {
                Highlight::Selected
            }
            _ if !shade.is_alive() && self.is_in(&self.unknown, pixel) => Highlight::Unknown,
            _ if !shade.is_alive() && self.is_in(&self.paths, pixel) => Highlight::Path,
            Some(_) if shade.is_alive() && self.is_a_neighbour(pixel) => Highlight::Neighbour,
            _ => Highlight::None,
        }
    }

    /// Returns whether `pixel` is to be highlighted as a neighbour of the cursor. None is while
    /// there is a selection, or when a pixel holds many cells.
    fn is_a_neighbour(&self, pixel: Point) -> bool {
        self.selection.is_none()
            && self.view.scale == 0
            && self.neighbours.contains(&self.space.wrap(self.view.cell_at(pixel)))
    }
}
