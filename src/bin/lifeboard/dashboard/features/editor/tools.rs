//! Putting cells on the board with the brush: strokes, shapes and floods.

use lifeboard::life::Point;

use super::brush;
use super::shapes::{self, DrawnShape};
use crate::dashboard::context::{Context, Paint};
use crate::dashboard::document::{Draft, UndoAs};
use crate::dashboard::input::Action;

/// What moving the cursor and clicking do in the editor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    /// No tool is in use. The cursor moves freely, and Space or a click toggles a cell.
    Cursor,
    /// The pen, the eraser or the brush for unknown cells, which paints each cell that the cursor
    /// passes.
    Pen(Paint),
    /// The rectangle from the anchor to the cursor.
    Selection { anchor: Point },
    /// A line, a rectangle or an ellipse that reaches from the anchor to the cursor. With no
    /// anchor, it waits for the mouse or for Space to set one.
    Shape { shape: DrawnShape, anchor: Option<Point> },
    /// The flood fill has been chosen with the mouse, and waits for a click in the area to fill.
    Flood,
    /// "Pick a state" has been chosen with the mouse, and waits for a click on a cell whose state
    /// the brush is to take.
    Eyedropper,
}

/// Paints the cells of `outline` and their images under the brush's symmetry. Returns whether the
/// edit was made.
pub fn paint(outline: Vec<Point>, with: Paint, undo: UndoAs, context: &mut Context) -> bool {
    let cells = brush::in_use(context).cells(outline, context.timeline().snapshot());
    is_close_enough(context) && !cells.is_empty() && context.paint(&cells, with, undo)
}

/// Returns whether single cells can be seen, and tells the user if not.
fn is_close_enough(context: &mut Context) -> bool {
    // With a scale above 0, one pixel of the view stands for several cells.
    let is_too_far =
        context.workspace.document.camera.view(context.settings.layout.board).scale > 0;
    if is_too_far {
        let zoom_in = context.settings.key(Action::ZoomIn);
        context.services.tell(format!("Cells are too small to draw here: {zoom_in} zooms in"));
    }
    !is_too_far
}

/// Paints the straight line from `from` to `to`, as `paint` does. Returns whether the edit
/// was made.
pub fn stroke(from: Point, to: Point, with: Paint, undo: UndoAs, context: &mut Context) -> bool {
    paint(DrawnShape::Line.outline(from, to), with, undo, context)
}

/// Returns the paint that toggles `cell`.
pub fn opposite_of(cell: Point, context: &Context) -> Paint {
    let is_drawn = context.timeline().snapshot().board.state(cell) == brush::in_use(context).state;
    if is_drawn { Paint::Dead } else { Paint::Alive }
}

/// Fills the enclosed area around a cell. An area that has the brush's state already is emptied.
pub fn flood(start: Point, context: &mut Context) {
    let brush = brush::in_use(context);
    let work = move |draft: &mut Draft| {
        let present = draft.before();
        let cells = brush.cells(shapes::flood(start, present)?, present);
        if present.board.state(start) == brush.state {
            draft.kill(&cells)
        } else {
            draft.add(&cells)
        }
    };
    if is_close_enough(context) {
        context.edit(work, |_, ()| {});
    }
}

/// Makes the brush draw in the state that `cell` has.
pub fn pick_the_state(cell: Point, context: &mut Context) {
    match context.timeline().snapshot().board.state(cell) {
        0 => context.services.tell("That cell is empty. The eraser draws state 0"),
        state => context.settings.brush.state = state,
    }
}
