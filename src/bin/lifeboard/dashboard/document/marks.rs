//! How the marks of a run keep to their cells when those are moved.

use lifeboard::format::marks::Mark;
use lifeboard::life::{Cells, Point, Rect, Result, Space};

/// A mark that is being moved. Names may repeat, so it is known by its `index` among those of the
/// run.
#[derive(Clone, Copy)]
pub struct MovingMark {
    pub index: usize,
    pub cell: Point,
}

impl MovingMark {
    /// Returns the mark in the place to which `change` takes a live cell that is under it.
    pub fn carried_by(self, change: impl Fn(&Cells) -> Result<Cells>) -> Result<Self> {
        let carried = change(&Cells::from_points([self.cell]))?;
        Ok(Self { cell: carried.bounds().map_or(self.cell, Rect::corner), ..self })
    }
}

/// Returns `marks` for cells that have been taken from `bounds` in `space`. If the cells lay
/// across the edge of a torus, the marks are on the same side of it as they are.
pub fn unwrapped(marks: &[Mark], bounds: Option<Rect>, space: Space) -> Vec<Mark> {
    let middle = bounds.filter(|&it| !space.rect().covers(it)).map_or(Point::ORIGIN, Rect::centre);
    marks.iter().map(|it| it.at(space.wrap_about(it.cell, middle))).collect()
}
