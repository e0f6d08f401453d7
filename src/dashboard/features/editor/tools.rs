//! Putting cells on the board with the brush: strokes, shapes and floods.

use super::brush::Brush;
use super::shapes::{self, DrawnShape};
use crate::dashboard::context::Context;
use crate::dashboard::document::UndoAs;
use crate::dashboard::input::Action;
use crate::life::{Cells, Point};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Cursor,
    /// Sets each cell that the cursor passes.
    Pen {
        alive: bool,
    },
    /// The rectangle from the anchor to the cursor.
    Selection {
        anchor: Point,
    },
    /// It reaches from the anchor to the cursor. With no anchor, it waits for the mouse or for
    /// Space to set one.
    Shape {
        shape: DrawnShape,
        anchor: Option<Point>,
    },
    /// These two have been picked up with the mouse, and wait for a click.
    Flood,
    Eyedropper,
}

/// Sets the cells of `outline`, and their images under the brush's symmetry. Returns whether it
/// could.
pub fn paint(outline: Vec<Point>, alive: bool, undo: UndoAs, context: &mut Context) -> bool {
    if context.document.camera.view(context.layout.board).scale > 0 {
        context.tell(format!(
            "Cells are too small to draw here: {} zooms in",
            context.key(Action::ZoomIn)
        ));
        return false;
    }
    let (cells, none) = (Brush::of(context).cells(outline, context), Cells::default());
    !cells.is_empty()
        && if alive { context.edit(&none, &cells, undo) } else { context.edit(&cells, &none, undo) }
}

/// Sets every cell on the line between two. Returns whether it could.
pub fn stroke(from: Point, to: Point, alive: bool, undo: UndoAs, context: &mut Context) -> bool {
    paint(DrawnShape::Line.outline(from, to), alive, undo, context)
}

/// Fills the enclosed area around a cell. An area that has the brush's state already is emptied.
pub fn flood(start: Point, context: &mut Context) {
    let present = context.timeline().snapshot();
    let alive = present.board.state(start) != Brush::of(context).state();
    match shapes::flood(start, present) {
        Ok(area) => _ = paint(area, alive, UndoAs::NewStep, context),
        Err(error) => context.complain(&error),
    }
}

pub fn pick_the_state(cell: Point, context: &mut Context) {
    match context.timeline().snapshot().board.state(cell) {
        0 => context.tell("That cell is empty. The eraser draws state 0"),
        state => Brush::set_state(state, context),
    }
}
