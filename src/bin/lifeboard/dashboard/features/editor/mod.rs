//! The editor: a cursor, tools that draw, and selections.
//!
//! One `Tool` is in use at a time. A selection and an unfinished shape are both tools, and reach
//! from a fixed cell, the *anchor*, to the cursor. This file handles the keys and buttons, and
//! `mouse` handles clicks and drags on the board. Actions that the editor has no use for are passed
//! down to the board layer.

mod brush;
mod draw;
mod invitation;
mod mouse;
mod offers;
mod opening;
mod selection;
mod shapes;
mod tools;

use std::cell::Cell;
use std::rc::Rc;

pub use invitation::invite;
use lifeboard::life::{Cells, Point, Rect};
use opening::close;
pub use opening::{open, open_beneath, open_on_an_empty_board};
use shapes::DrawnShape;
use tools::{Tool, stroke};

use crate::dashboard::context::{
    Context, FactsSubject, Input, Layer, Lifting, Paint, Request, Response, Screen, Stage,
    SynthesisSubject,
};
use crate::dashboard::document::UndoAs;
use crate::dashboard::input::Action::{self, *};
use crate::dashboard::input::{KeyContext, LEAP};
use crate::dashboard::offer::Offer;
use crate::dashboard::render::Role;
use crate::dashboard::workspace::Workspace;

/// The distance in cells within which a live cell counts as near. When the editor opens, the cursor
/// stays in the middle of the view if a live cell is this near, and otherwise goes to the nearest
/// one in view. Facts are given for an object that is this near to the cursor, so that the cursor
/// may be in the hole of a pond.
const NEAR: i64 = 2;

/// The editor's layer. The cursor is kept in the document, and the editor closes itself when the
/// document has no cursor any more, as happens when a new seed is started.
struct Editor {
    tool: Tool,
    drag: Option<mouse::EditorDrag>,
    /// Whether the last thing that was done was to draw the cell at the cursor. Somebody who
    /// presses Space then means to run, and not to erase it.
    has_just_drawn: bool,
    /// The cells of the shape that is being stretched, which are not on the board yet.
    sketch: Option<Cells>,
    /// The anchor and the area of the selection as they were at the last update.
    selected: Option<(Point, Rect)>,
    /// The area of the previous selection. The stats show how far the present one is from it.
    selected_before: Option<Rect>,
    /// The tool to go on with. An edit sets it when its job has ended, and the next update takes
    /// it.
    next_tool: Rc<Cell<Option<Tool>>>,
}

impl Layer for Editor {
    fn key_context(&self) -> KeyContext {
        KeyContext::Edit
    }

    fn offers(&self, context: &Context) -> Vec<Offer> {
        self.own_offers(context)
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        match (input, context.workspace.document.cursor) {
            (Input::Action(action), Some(cursor)) => self.act(*action, cursor, context),
            (Input::Mouse(mouse), _) => self.handle_mouse(*mouse, context),
            (Input::Paste(text), _) => {
                context.services.request(Request::FloatText(text.clone()));
                Response::Handled
            }
            _ => Response::Pass,
        }
    }

    fn update(&mut self, context: &mut Context) -> bool {
        let Some(cursor) = context.workspace.document.cursor else { return false };
        self.tool = self.next_tool.take().unwrap_or(self.tool);
        self.sketch = match self.tool {
            Tool::Shape { shape, anchor: Some(anchor) } => Some(
                brush::in_use(context)
                    .cells(shape.outline(anchor, cursor), context.timeline().snapshot()),
            ),
            _ => None,
        };
        let anchor = if let Tool::Selection { anchor } = self.tool { Some(anchor) } else { None };
        let last = self.selected;
        self.selected = anchor.zip(self.selection(context));
        // The last selection is over if its anchor has changed or gone. One of a single cell does
        // not count, because every selection starts like that.
        let finished =
            last.filter(|&(its_anchor, area)| Some(its_anchor) != anchor && area.area() > 1);
        self.selected_before = finished.map(|(_, area)| area).or(self.selected_before);
        true
    }

    fn draw(&self, screen: &mut Screen) {
        screen.tool_bar();
    }

    fn arrange<'a>(&'a self, context: &'a Context, stage: &mut Stage<'a>) {
        let Some(cursor) = context.workspace.document.cursor else { return };
        let selection = self.selection(context);
        stage.stamp = self.sketch.as_ref().map(|cells| (cells, Point::ORIGIN));
        stage.activity = Some("drawing");
        stage.cursor = Some(cursor);
        stage.selection = selection;
        stage.banner = self.advice().map(|it| (it.into(), Role::Muted));
        stage.stats = Some(Box::new(move |screen, area, layout| {
            draw::stats(screen, self, cursor, area, layout)
        }));
        stage.stats_line = Some(draw::stats_line(cursor, context));
    }
}

impl Editor {
    fn new(has_just_drawn: bool) -> Self {
        Self {
            tool: Tool::Cursor,
            drag: None,
            has_just_drawn,
            sketch: None,
            selected: None,
            selected_before: None,
            next_tool: Rc::default(),
        }
    }

    /// Returns the banner that tells the user what to do next, if the tool needs one.
    fn advice(&self) -> Option<&'static str> {
        match self.tool {
            Tool::Shape { anchor: None, .. } => Some("Drag from one end of the shape to the other"),
            Tool::Pen(Paint::Unknown) => {
                Some("Each cell that you pass is left for a search to choose")
            }
            Tool::Flood => Some("Click in the area that is to be filled"),
            Tool::Eyedropper => Some("Click on a cell to draw in its state"),
            _ => None,
        }
    }

    /// Draws the shape from its anchor to `cursor` or, if it has no anchor yet, puts the anchor
    /// there. It does nothing unless the tool is a shape.
    fn go_on_with_the_shape(&mut self, cursor: Point, context: &mut Context) {
        if let Tool::Shape { shape, anchor } = &mut self.tool {
            match anchor.take() {
                Some(anchor) => {
                    _ = tools::paint(
                        shape.outline(anchor, cursor),
                        Paint::Alive,
                        UndoAs::NewStep,
                        context,
                    )
                }
                None => *anchor = Some(cursor),
            }
        }
    }

    /// Returns the selected area. It is no larger than the board, but on a torus it may lie over
    /// the edge.
    fn selection(&self, context: &Context) -> Option<Rect> {
        let Tool::Selection { anchor } = self.tool else { return None };
        let rect = Rect::spanning(anchor, context.workspace.document.cursor?);
        let space = context.timeline().space();
        let Some(size) = space.plain_torus() else { return rect.intersection(space.rect()) };
        Some(Rect::at(rect.corner(), rect.width.min(size.width()), rect.height.min(size.height())))
    }

    fn act(&mut self, action: Action, cursor: Point, context: &mut Context) -> Response {
        let had_just_drawn = std::mem::take(&mut self.has_just_drawn);
        // When a tool is chosen with the mouse, it is not applied at the cursor straight away,
        // since the user has yet to click on the place that they mean.
        let is_by_mouse = context.services.attention.pointer.is_some();
        match (action, self.selection(context)) {
            (Toggle, _) if had_just_drawn && !context.workspace.document.is_a_game() => {
                return close(true, context);
            }
            (Toggle | Confirm, _) if matches!(self.tool, Tool::Shape { anchor: Some(_), .. }) => {
                self.go_on_with_the_shape(cursor, context);
                self.tool = Tool::Cursor;
            }
            (Toggle, _) if matches!(self.tool, Tool::Shape { .. }) => {
                self.go_on_with_the_shape(cursor, context)
            }
            (Line | Rectangle | Ellipse, _) => {
                let shape = match action {
                    Line => DrawnShape::Line,
                    Rectangle => DrawnShape::Rectangle,
                    _ => DrawnShape::Ellipse,
                };
                self.tool = Tool::Shape { shape, anchor: Some(cursor).filter(|_| !is_by_mouse) };
            }
            (Flood, _) if is_by_mouse => self.tool = Tool::Flood,
            (Flood, _) => tools::flood(cursor, context),
            (PickState, _) if is_by_mouse => self.tool = Tool::Eyedropper,
            (PickState, _) => tools::pick_the_state(cursor, context),
            (ReplaceState, area) => {
                let state = context.timeline().snapshot().board.state(cursor);
                selection::ask_which_state_to_replace(area, state, context)
            }
            (Mirror, area) => {
                brush::ask_for_a_symmetry(area.unwrap_or(Rect::at(cursor, 1, 1)), context);
                self.tool = Tool::Cursor;
            }
            (Fill | RandomFill | Invert | ClearOutside, Some(area)) => {
                selection::change(action, area, context)
            }
            (MakeStill | FindOscillator | FindSpaceship, Some(area)) => {
                context.services.request(Request::Solve(action, area))
            }
            (Synthesize, Some(area)) => {
                selection::with_its_cells(area, context, |cells, context| {
                    context.services.request(Request::Synthesize(SynthesisSubject::Cells(cells)))
                })
            }
            (Tile, Some(area)) => selection::ask_how_to_tile(area, context),
            (CopyWithFacts, Some(area)) => {
                selection::with_its_cells(area, context, |cells, context| {
                    context.services.request(Request::CopyWithFacts(FactsSubject::Cells(cells)))
                })
            }
            (Cancel, _) if self.tool != Tool::Cursor => self.tool = Tool::Cursor,
            (Cancel | Edit | Confirm, _) => return close(action == Confirm, context),
            (EmptyBoard, _) => return Response::CloseAndPass,
            (Undo | Redo, _) => {
                self.tool = Tool::Cursor;
                self.drag = None;
                return Response::Pass;
            }
            (Move(direction), _) => self.move_cursor(cursor, direction.offset(), context),
            (Leap(direction), _) => {
                self.move_cursor(cursor, direction.offset().times(LEAP), context)
            }
            (Toggle, _) => {
                let paint = tools::opposite_of(cursor, context);
                self.has_just_drawn = stroke(cursor, cursor, paint, UndoAs::NewStep, context)
                    && paint == Paint::Alive;
            }
            (NextState | PreviousState, _) => {
                let state = u16::from(brush::in_use(context).state);
                let highest = context.timeline().snapshot().rule.states() - 1;
                // The states go round from 1 to `highest`, so adding `highest - 1` goes back by
                // one.
                let step = if action == NextState { 1 } else { highest - 1 };
                context.settings.brush.state = ((state - 1 + step) % highest + 1) as u8;
            }
            (Unknown, Some(area)) => {
                context.edit(move |draft| draft.make_unknown(&Cells::filled(area)), |_, ()| {});
                self.tool = Tool::Cursor;
            }
            (Pen | Eraser | Unknown, _) => {
                let paint = match action {
                    Pen => Paint::Alive,
                    Eraser => Paint::Dead,
                    _ => Paint::Unknown,
                };
                let pen = Tool::Pen(paint);

                // Choosing the tool that is already in use puts it away. Otherwise a key also draws
                // or erases the cell at the cursor, and the tool is taken up only if that works.
                let is_down = self.tool != pen
                    && (is_by_mouse || stroke(cursor, cursor, paint, UndoAs::NewStep, context));
                self.has_just_drawn = action == Pen && !is_by_mouse;
                self.tool = if is_down { pen } else { Tool::Cursor };
            }
            (Select, Some(_)) => self.tool = Tool::Cursor,
            (Select, None) => self.tool = Tool::Selection { anchor: cursor },
            (SelectAll, _) => {
                if let Some(all) = context.timeline().scene().bounds {
                    self.tool = select(all, &mut context.workspace);
                }
            }
            (About, Some(area)) => selection::with_its_cells(area, context, |cells, context| {
                context.services.request(Request::Identify(FactsSubject::Cells(cells)))
            }),
            (About, None) => identify(cursor, context),
            (Save, Some(area)) => selection::with_its_cells(area, context, |cells, context| {
                context.services.request(Request::SaveSelection(cells))
            }),
            (Copy | Cut | Clear, Some(area)) => self.copy_or_clear(action, area, context),
            (Cut | Clear, None) => self.copy_or_clear(action, Rect::at(cursor, 1, 1), context),
            (Lift | Step | StepBack, Some(area)) => {
                let next_tool = self.next_tool.clone();
                context.services.request(Request::Lift(Lifting {
                    area,
                    first_action: (action != Lift).then_some(action),
                    then: Box::new(move || next_tool.set(Some(Tool::Cursor))),
                }));
            }
            (Rotate | FlipAcross | FlipOver, Some(area)) => {
                let next_tool = self.next_tool.clone();
                context.edit(
                    move |draft| selection::turn(action, area, draft),
                    move |context, turned| {
                        next_tool.set(Some(select(turned, &mut context.workspace)))
                    },
                );
            }
            _ => return Response::Pass,
        }
        Response::Handled
    }

    /// Moves the cursor by `by` pixels of the view, which are cells unless the view is zoomed far
    /// out. The pen or the eraser, if it is in use, is applied along the way.
    fn move_cursor(&mut self, from: Point, by: Point, context: &mut Context) {
        let cursor = context.workspace.document.nudged(from, by);
        context.workspace.document.cursor = Some(cursor);
        if let Tool::Pen(paint) = self.tool {
            self.has_just_drawn = stroke(from, cursor, paint, UndoAs::PartOfLastStep, context)
                && paint == Paint::Alive;
        }
    }

    /// Carries out `Copy`, `Cut` or `Clear` on the cells in `area`, and ends the selection.
    fn copy_or_clear(&mut self, action: Action, area: Rect, context: &mut Context) {
        match action {
            Clear => selection::change(action, area, context),
            _ => selection::copy(action, area, context),
        }
        self.tool = Tool::Cursor;
    }
}

/// Puts the cursor at the far corner of `area`, and returns the tool that selects all of it.
fn select(area: Rect, workspace: &mut Workspace) -> Tool {
    workspace.document.cursor = Some(Point::new(area.right() - 1, area.bottom() - 1));
    Tool::Selection { anchor: area.corner() }
}

/// Opens the facts of the object at the cursor or, if there is none, of the whole board.
fn identify(cursor: Point, context: &mut Context) {
    let near = context.timeline().snapshot().board.live_cell_near(cursor);
    let pointed_at =
        near.filter(|&cell| (cell - cursor).distance() <= NEAR).map(FactsSubject::ObjectAt);
    match pointed_at {
        Some(subject) => context.services.request(Request::Identify(subject)),
        None => context.services.request(Request::Action(About)),
    }
}

#[cfg(test)]
mod tests;
