//! Places on the board that the user has named, and the comments that keep them in a file.
//!
//! A comment reads `Place: NAME, (12,-3) from the top left`. It counts from the top left of the
//! file's live cells, because some formats don't keep a position, and a pattern may be opened
//! anywhere.

use lifeboard::engine::Board;
use lifeboard::life::{Cells, Description, Point, Rect, Result, Space};

const START: &str = "Place: ";
const END: &str = ") from the top left";

#[derive(Debug, Clone, PartialEq)]
pub struct Mark {
    pub name: String,
    pub cell: Point,
}

impl Mark {
    /// Returns whether this is its name. Capitals and small letters count as the same.
    pub fn is_called(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// Returns the same mark on another cell.
    pub fn at(&self, cell: Point) -> Self {
        Self { name: self.name.clone(), cell }
    }

    /// Returns the mark in the place to which `change` takes a live cell that is under it.
    pub fn carried_by(&self, change: impl Fn(&Cells) -> Result<Cells>) -> Result<Self> {
        let carried = change(&Cells::from_points([self.cell]))?;
        Ok(self.at(carried.bounds().map_or(self.cell, Rect::corner)))
    }
}

/// Returns `marks` for cells that have been taken from `bounds` in `space`. If the cells lay
/// across the edge of a torus, the marks are on the same side of it as they are.
pub fn unwrapped(marks: &[Mark], bounds: Option<Rect>, space: Space) -> Vec<Mark> {
    let middle = bounds.filter(|&it| !space.rect().covers(it)).map_or(Point::ORIGIN, Rect::centre);
    marks.iter().map(|it| it.at(space.wrap_about(it.cell, middle))).collect()
}

fn top_left(board: &Board) -> Point {
    board.bounds().map_or(Point::ORIGIN, Rect::corner)
}

/// Takes the comments that name places out of the `description` of `board`.
pub fn take_from(description: &mut Description, board: &Board) -> Vec<Mark> {
    if !description.comments().any(|comment| comment.starts_with(START)) {
        return Vec::new();
    }
    let corner = top_left(board);
    let read = |comment: &str| {
        let (name, offset) = comment.strip_prefix(START)?.strip_suffix(END)?.rsplit_once(", (")?;
        let (x, y) = offset.split_once(',')?;
        let cell = Point::new(
            corner.x.checked_add(x.parse().ok()?)?,
            corner.y.checked_add(y.parse().ok()?)?,
        );
        Some(Mark { name: name.to_owned(), cell: cell.within_limits().ok()? })
    };
    let marks = description.comments().filter_map(read).collect();
    description.retain_comments(|comment| read(comment).is_none());
    marks
}

/// Adds a comment for each of the `marks` to the `description` of `board`.
pub fn add_to(description: &mut Description, marks: &[Mark], board: &Board) {
    if marks.is_empty() {
        return;
    }
    let corner = top_left(board);
    for Mark { name, cell } in marks {
        let Point { x, y } = *cell - corner;
        description.add_comment(&format!("{START}{name}, ({x},{y}{END}"));
    }
}
