//! *Marks*, which are named cells, and the comments that keep them in a file.
//!
//! A mark is written as a label of LifeViewer, the viewer of the forums: `[[ LABEL 12 -3 4 "name"
//! ]]`. In a pattern's comments it counts from the top left of the live cells, because some formats
//! don't keep a position, and a pattern may be opened anywhere. The first release with marks wrote
//! `Place: name, (12,-3) from the top left`, which is read too.

mod script;

use serde::{Deserialize, Serialize};

use crate::life::{Cells, Description, Point, Rect};

/// What stands for some characters of a name in a label, where they would mean something else.
const ESCAPES: [(&str, &str); 3] = [("#", "##"), ("\"", "”"), ("\\n", "∖n")];
/// The side of LifeViewer's window, in pixels. A label is made for the zoom at which the pattern
/// fills that.
const VIEWER_SIDE: i64 = 480;

/// A cell with a name.
#[derive(Debug, Clone, PartialEq)]
pub struct Mark {
    /// The name, on one line.
    pub name: String,
    /// The cell.
    pub cell: Point,
    /// How it was written, if it comes from a label.
    pub label: Option<Label>,
}

/// All that a label says besides its place. It is kept so that the label is saved as it came.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Label {
    /// The commands since the last label that set the size, the colour and the like.
    style: String,
    /// The zoom, and any other words before the text.
    zoom: String,
    /// The text between the quotes.
    text: String,
}

impl Mark {
    /// Makes a mark that comes from no label.
    pub fn new(name: String, cell: Point) -> Self {
        Self { name, cell, label: None }
    }

    /// Returns whether this is its name. Capitals and small letters count as the same.
    pub fn is_called(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// Returns the same mark on another cell.
    #[must_use]
    pub fn at(&self, cell: Point) -> Self {
        Self { cell, ..self.clone() }
    }

    /// Returns the mark in its true place, if its cell has been counted from `corner`.
    fn counted_from(self, corner: Point) -> Self {
        Self { cell: Rect::PLANE.nearest_to(self.cell + corner), ..self }
    }

    fn of_a_label(label: Label, cell: Point) -> Self {
        let text = label.text.replace("\\n", " ");
        let name = ESCAPES.iter().fold(text, |text, (plain, escape)| text.replace(escape, plain));
        Self { name: name.trim().to_owned(), cell, label: Some(label) }
    }

    fn of_a_place(comment: &str) -> Option<Self> {
        let place = comment.strip_prefix("Place: ")?.strip_suffix(") from the top left")?;
        let (name, cell) = place.rsplit_once(", (")?;
        let (x, y) = cell.split_once(',')?;
        let cell = Point::new(x.parse().ok()?, y.parse().ok()?).within_limits().ok()?;
        Some(Self::new(name.to_owned(), cell))
    }
}

/// Takes the marks out of `description`, which is that of cells with these `bounds`. Those are
/// asked for only if there are any marks.
pub fn take_from(
    description: &mut Description,
    bounds: impl FnOnce() -> Option<Rect>,
) -> Vec<Mark> {
    let mut marks = Vec::from_iter(description.comments().filter_map(Mark::of_a_place));
    description.retain_comments(|comment| Mark::of_a_place(comment).is_none());
    marks.extend(take_the_labels(description));
    let corner = marks.first().and_then(|_| bounds()).map(Rect::corner).unwrap_or_default();
    marks.into_iter().map(|mark| mark.counted_from(corner)).collect()
}

/// Adds a comment for each of the `marks` to `description`, which is that of cells with these
/// `bounds`.
pub fn add_to(description: &mut Description, marks: &[Mark], bounds: Option<Rect>) {
    let corner = bounds.map(Rect::corner).unwrap_or_default();
    // LifeViewer writes a zoom of a half as -2.
    let zoom = match bounds.map_or(1, |it| it.width.max(it.height)) {
        side @ ..=VIEWER_SIDE => (VIEWER_SIDE / side).min(32),
        side => -(side / VIEWER_SIDE).clamp(2, 16),
    };
    for Mark { name, cell, label } in marks {
        let Label { style, zoom, text } = label.clone().unwrap_or_else(|| Label {
            style: String::new(),
            zoom: zoom.to_string(),
            text: ESCAPES
                .iter()
                .fold(name.clone(), |it, (plain, escape)| it.replace(plain, escape)),
        });
        let Point { x, y } = *cell - corner;
        description.add_comment(&format!("[[ {style}LABEL {x} {y} {zoom} \"{text}\" ]]"));
    }
}

/// Makes the labels of `description` count from the top left of `cells`, and no longer from
/// `corner`.
pub fn recount_labels(description: &mut Description, corner: Point, cells: &Cells) {
    if !script::may_have_labels(description) {
        return;
    }
    let bounds = cells.bounds();
    if bounds.is_some_and(|it| it.corner() != corner) {
        let marks = Vec::from_iter(take_the_labels(description).map(|it| it.counted_from(corner)));
        add_to(description, &marks, bounds);
    }
}

fn take_the_labels(description: &mut Description) -> impl Iterator<Item = Mark> + use<> {
    let labels = script::take_the_labels(description).into_iter();
    labels.map(|(label, cell)| Mark::of_a_label(label, cell))
}

#[cfg(test)]
mod tests;
