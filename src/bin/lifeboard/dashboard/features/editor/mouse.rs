//! Drawing and selecting with the mouse.

use crossterm::event::{MouseButton, MouseEventKind};
use lifeboard::life::Point;

use super::Editor;
use super::tools::{self, Tool, stroke};
use crate::dashboard::context::{Context, Paint, Response};
use crate::dashboard::document::UndoAs;
use crate::dashboard::target::{Mouse, Target};

/// What the mouse is doing while a button is held.
#[derive(Clone, Copy)]
pub enum EditorDrag {
    /// A stroke is being made. `last` is the cell that it has reached.
    Stroke { last: Point, paint: Paint },
    /// A selection or a shape is being stretched.
    Stretch,
}

impl Editor {
    /// Handles the mouse in the editor. A left click uses the present tool, and a right click
    /// erases. With a modifier key held, or while there is a selection, either button starts a new
    /// selection.
    pub(super) fn handle_mouse(&mut self, mouse: Mouse, context: &mut Context) -> Response {
        let camera = context.workspace.document.camera;
        let board = context.settings.layout.board;
        let space = context.timeline().space();
        let cell = camera.cell_at(mouse.pointer, board);
        let is_on_the_board = camera.cell_on_the_board_at(space, mouse.pointer, board).is_some();
        match (mouse.kind, mouse.target, self.drag) {
            (
                MouseEventKind::Down(button @ (MouseButton::Left | MouseButton::Right)),
                Target::Board,
                _,
            ) if is_on_the_board => {
                context.workspace.document.cursor = Some(cell);
                match self.tool {
                    tool if !mouse.modifiers.is_empty()
                        || matches!(tool, Tool::Selection { .. }) =>
                    {
                        self.tool = Tool::Selection { anchor: cell };
                        self.drag = Some(EditorDrag::Stretch);
                    }
                    _ if button == MouseButton::Right => self.begin_a_stroke(cell, button, context),
                    Tool::Shape { shape, anchor } => {
                        self.tool = Tool::Shape { shape, anchor: anchor.or(Some(cell)) };
                        self.drag = Some(EditorDrag::Stretch);
                    }
                    Tool::Flood => tools::flood(cell, context),
                    Tool::Eyedropper => {
                        tools::pick_the_state(cell, context);
                        self.tool = Tool::Cursor;
                    }
                    _ => self.begin_a_stroke(cell, button, context),
                }
            }
            // Letting go finishes a shape. A selection just stays as it is.
            (MouseEventKind::Up(_), _, Some(EditorDrag::Stretch)) => {
                self.go_on_with_the_shape(space.confine(cell), context);
                self.drag = None;
            }
            // The timeline and the census do not take clicks while the editor is open.
            (MouseEventKind::Down(_), Target::Time(_) | Target::Row(_), _) => {}
            (MouseEventKind::Drag(_), _, Some(drag)) => {
                context.workspace.document.cursor = Some(space.confine(cell));
                // The cursor stops at the edge of the board, but a stroke follows the pointer.
                if let EditorDrag::Stroke { last, paint } = drag {
                    self.drag = Some(EditorDrag::Stroke { last: cell, paint });
                    stroke(last, cell, paint, UndoAs::PartOfLastStep, context);
                }
            }
            _ => {
                // Any other event ends the drag, except a turn of the wheel.
                self.drag = self.drag.filter(|_| mouse.wheel().is_some());
                return Response::Pass;
            }
        }
        Response::Handled
    }

    /// Draws or erases the cell that was pressed, and starts a drag that does the same to the cells
    /// that it passes. The right button erases. The left one follows the pen or the eraser
    /// if that is in use, and otherwise toggles the first cell.
    fn begin_a_stroke(&mut self, pressed: Point, button: MouseButton, context: &mut Context) {
        let board = &context.timeline().snapshot().board;
        let below = pressed + Point::new(0, 1);
        // At some zooms a character shows two cells, one above the other, and `pressed` is the
        // upper one. If only the lower one is alive, the click is taken to mean that one.
        let has_two =
            context.settings.layout.board.grain(context.workspace.document.camera.zoom()).character
                == Point::new(1, 2);
        let cell = if has_two && !board.is_alive(pressed) && board.is_alive(below) {
            below
        } else {
            pressed
        };
        let paint = match self.tool {
            _ if button != MouseButton::Left => Paint::Dead,
            Tool::Pen(paint) => paint,
            _ => tools::opposite_of(cell, context),
        };
        context.workspace.document.cursor = Some(cell);
        let is_edited = stroke(cell, cell, paint, UndoAs::NewStep, context);
        self.has_just_drawn = is_edited && paint == Paint::Alive;
        self.drag = is_edited.then_some(EditorDrag::Stroke { last: cell, paint });
    }
}
