//! Drawing and selecting with the mouse.

use crossterm::event::{MouseButton, MouseEventKind};

use super::{Editor, Tool, pen_state, stroke};
use crate::dashboard::context::Context;
use crate::dashboard::document::UndoAs;
use crate::dashboard::layer::{Mouse, Response, Target};
use crate::life::Point;

/// What the mouse is doing while a button is held.
#[derive(Clone, Copy)]
pub enum Drag {
    Paint { last: Point, alive: bool },
    Select,
}

impl Editor {
    pub(super) fn handle_mouse(&mut self, mouse: Mouse, context: &mut Context) -> Response {
        let (camera, board, space) =
            (context.document.camera, context.layout.board, context.timeline().space());
        let cell = camera.cell_at(mouse.pointer, board);
        let is_in_view = camera.cell_of(space, mouse.pointer, board).is_some();
        match (mouse.kind, mouse.target, self.drag) {
            (
                MouseEventKind::Down(button @ (MouseButton::Left | MouseButton::Right)),
                Target::Board,
                _,
            ) if is_in_view => {
                if mouse.modifiers.is_empty() && !matches!(self.tool, Tool::Selection { .. }) {
                    self.begin_a_stroke(cell, button, context);
                } else {
                    (self.tool, self.drag) = (Tool::Selection { anchor: cell }, Some(Drag::Select));
                    context.document.cursor = Some(cell);
                }
            }
            (MouseEventKind::Down(_), Target::Time(_) | Target::Row(_), _) => {}
            (MouseEventKind::Drag(_), _, Some(drag)) => {
                context.document.cursor = Some(space.confine(cell));
                if let Drag::Paint { last, alive } = drag {
                    self.drag = Some(Drag::Paint { last: cell, alive });
                    stroke(last, cell, alive, UndoAs::PartOfLastStep, context);
                }
            }
            _ => {
                self.drag = self.drag.filter(|_| mouse.wheel().is_some());
                return Response::Pass;
            }
        }
        Response::Handled
    }

    fn begin_a_stroke(&mut self, pressed: Point, button: MouseButton, context: &mut Context) {
        let (board, below) = (&context.timeline().snapshot().board, pressed + Point::new(0, 1));
        // A character may hold two cells. If only the lower is alive, it is the one meant.
        let has_two = context.layout.board.grain(context.document.camera.zoom()).character
            == Point::new(1, 2);
        let cell = if has_two && !board.is_alive(pressed) && board.is_alive(below) {
            below
        } else {
            pressed
        };
        let alive = match self.tool {
            _ if button != MouseButton::Left => false,
            Tool::Pen { alive } => alive,
            _ => board.state(cell) != pen_state(context),
        };
        (context.document.cursor, self.has_just_drawn) = (Some(cell), alive);
        self.drag = stroke(cell, cell, alive, UndoAs::NewStep, context)
            .then_some(Drag::Paint { last: cell, alive });
    }
}
