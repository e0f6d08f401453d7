//! The cursor, the pen and selections.

mod draw;
mod invitation;
mod mouse;

use crate::dashboard::pointer::Pointer;
pub use invitation::invite;

use super::facts::{self, Subject};
use super::{save, stamp};
use crate::dashboard::context::Context;
use crate::dashboard::document::{Camera, Loaded, Scene, UndoAs, UndoOrRedo};
use crate::dashboard::input::Action::{self, *};
use crate::dashboard::input::{ARROWS, KeyContext};
use crate::dashboard::layer::{Input, Layer, MENU, Offer, Response, also, button, hint};
use crate::dashboard::widgets::{Screen, Stage};
use crate::dashboard::zoom::Zoom;
use crate::life::{Cells, Error, Pattern, Point, Rect, Result, Space};
use crate::seed::SeedKind;

/// A drag can jump further than this, when the view has moved under it, and then draws no line.
const LONGEST_STROKE: i64 = 1 << 16;
/// The cursor starts in the middle of the view if a live cell is this near to it. It also points at a
/// live cell that is so near, such as the rim of a pond.
const NEAR: i64 = 2;

/// The cursor itself is the document's. The editor closes when that has none, as after a new seed.
struct Editor {
    tool: Tool,
    drag: Option<mouse::Drag>,
    /// Whether the last thing that was done was to draw the cell at the cursor. Somebody who presses Space
    /// then means to run, and not to erase it.
    has_just_drawn: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tool {
    Cursor,
    /// Sets each cell that the cursor passes.
    Pen {
        alive: bool,
    },
    /// The rectangle from the anchor to the cursor.
    Selection {
        anchor: Point,
    },
}

/// The state that was chosen to draw in, less one.
#[derive(Default)]
struct ChosenState(u8);

pub fn open(context: &mut Context) {
    let document = &mut context.document;
    document.pause();
    document.camera.stop_following();
    let (before, scene, space) =
        (document.camera, document.timeline.scene(), document.timeline.space());
    if scene.population == 0 {
        document.camera.zoom_by(
            Zoom::TILES.0 - before.zoom().0.min(Zoom::TILES.0),
            space,
            document.board,
        );
    }
    document.camera.set_close_up(true);
    document.camera.find_the_cells(&before, scene, document.board);
    let centre = space.confine(document.camera.centre());
    let is_worth_going_to = |&cell: &Point| {
        document.shows(Some(Rect::new(cell, 1, 1))) && (cell - centre).distance() > NEAR
    };
    document.cursor =
        scene.snapshot.board.live_cell_near(centre).filter(is_worth_going_to).or(Some(centre));
    context.open(Editor { tool: Tool::Cursor, drag: None, has_just_drawn: false });
}

/// Zooms in about a place on the screen, and draws the cell that is there.
fn open_at(position: Pointer, context: &mut Context) {
    let (space, document) = (context.timeline().space(), &mut context.document);
    let closest = if document.timeline.scene().population == 0 { Zoom::TILES } else { Zoom::LARGE };
    document.camera.zoom_about(
        position,
        (closest.0 - document.camera.zoom().0).max(0),
        space,
        document.board,
    );
    let cell = space.confine(document.camera.cell_at(position, document.board));
    document.cursor = Some(cell);
    let has_just_drawn = stroke(cell, cell, true, UndoAs::NewStep, context);
    context.open(Editor { tool: Tool::Cursor, drag: None, has_just_drawn });
}

pub fn open_on_an_empty_board(context: &mut Context) {
    match context.placement().place(&Pattern::default().into()) {
        Ok(start) => {
            context.start_seed(Loaded { scene: Scene::of(start.snapshot.clone()), start });
            open(context);
        }
        Err(error) => context.complain(&error),
    }
}

/// The state that cells are drawn in.
fn pen_state(context: &Context) -> u8 {
    let state = context.recall::<ChosenState>().map_or(1, |ChosenState(index)| index + 1);
    if u16::from(state) < context.timeline().snapshot().rule.states() { state } else { 1 }
}

impl Layer for Editor {
    fn key_context(&self) -> KeyContext {
        KeyContext::Edit
    }

    #[rustfmt::skip]
    fn offers(&self, context: &Context) -> Vec<Offer> {
        let has_states = context.timeline().snapshot().rule.states() > 2;
        let stateful = |offer: Offer| offer.unless(!has_states, "This rule has only the two states, alive and dead.");
        let mut offers = match self.tool {
            Tool::Selection { .. } => vec![
                button(&[Copy], "Copy"), button(&[Cut], "Cut"), button(&[Lift], "Move"), button(&[Rotate], "Turn"),
                button(&[FlipAcross], "Flip"), button(&[About], "Facts"), button(&[Clear], "Delete"),
                hint(ARROWS, "resize"), hint(&[FlipOver], "flip upside down"), hint(&[StepBack, Step], "phase"),
                hint(&[Save], "save"), button(&[Cancel], "Done"),
            ],
            tool => vec![
                button(&[Confirm], "Run"), button(&[Pen], "Pen").on_if(tool == Tool::Pen { alive: true }),
                button(&[Eraser], "Eraser").on_if(tool == Tool::Pen { alive: false }), button(&[Select], "Select"),
                button(&[Undo], "Undo").unless(!context.timeline().can_go(UndoOrRedo::Undo), "There is nothing to undo."),
                button(&[EmptyBoard], "Empty"), button(&[Step], "Step"),
                hint(&[Toggle], if self.has_just_drawn { "run" } else { "toggle" }), hint(ARROWS, "move"),
                stateful(hint(&[PreviousState, NextState], "state")), hint(&[About], "facts"), hint(&[Browse], "patterns"),
                hint(&[Save], "save"), hint(&[Colouring], "colouring"),
                also(&[Lift, Rotate, FlipAcross, FlipOver]).unless(true, "Select some cells first."), button(&[Cancel], "Done"),
            ],
        };
        offers.extend([
            stateful(also(&[NextState, PreviousState])), also(&[Confirm, Toggle, Pen, Eraser, Select, SelectAll, Cut, Clear]),
            also(&[Faster, Slower, StepSize, Fit, Theme]), MENU,
        ]);
        offers
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        match (input, context.document.cursor) {
            (Input::Action(action), Some(cursor)) => self.act(*action, cursor, context),
            (Input::Mouse(mouse), _) => self.handle_mouse(*mouse, context),
            (Input::Paste(text), _) => {
                stamp::float_text(text, context);
                Response::Handled
            }
            _ => Response::Pass,
        }
    }

    fn update(&mut self, context: &mut Context) -> bool {
        context.document.cursor.is_some()
    }

    fn draw(&self, screen: &mut Screen) {
        screen.tool_bar();
    }

    fn arrange<'a>(&'a self, context: &'a Context, stage: &mut Stage<'a>) {
        let Some(cursor) = context.document.cursor else { return };
        let selection = self.selection(context);
        (stage.activity, stage.cursor, stage.selection, stage.banner) =
            (Some("drawing"), Some(cursor), selection, None);
        stage.stats = Some(Box::new(move |screen, area, layout| {
            draw::stats(screen, cursor, selection, area, layout)
        }));
        stage.stats_line = Some(draw::stats_line(cursor, context));
    }
}

impl Editor {
    /// No larger than the board, but on a torus perhaps over its edge.
    fn selection(&self, context: &Context) -> Option<Rect> {
        let Tool::Selection { anchor } = self.tool else { return None };
        let (rect, space) =
            (Rect::spanning(anchor, context.document.cursor?), context.timeline().space());
        let Some(size) = space.plain_torus() else { return rect.intersection(space.rect()) };
        Some(Rect::new(rect.corner(), rect.width.min(size.width()), rect.height.min(size.height())))
    }

    fn act(&mut self, action: Action, cursor: Point, context: &mut Context) -> Response {
        let had_just_drawn = std::mem::take(&mut self.has_just_drawn);
        match (action, self.selection(context)) {
            (Toggle, _) if had_just_drawn => return close(true, context),
            (Cancel, _) if self.tool != Tool::Cursor => self.tool = Tool::Cursor,
            (Cancel | Edit | Confirm, _) => return close(action == Confirm, context),
            (EmptyBoard, _) => return Response::CloseAndPass,
            (Undo | Redo, _) => {
                (self.tool, self.drag) = (Tool::Cursor, None);
                return Response::Pass;
            }
            (Move(direction), _) => self.move_cursor(cursor, direction.offset(), context),
            (Leap(direction), _) => {
                self.move_cursor(cursor, direction.offset().times(stamp::LEAP), context)
            }
            (Toggle, _) => {
                let is_drawn =
                    context.timeline().snapshot().board.state(cursor) == pen_state(context);
                self.has_just_drawn =
                    stroke(cursor, cursor, !is_drawn, UndoAs::NewStep, context) && !is_drawn;
            }
            (NextState | PreviousState, _) => {
                let (state, highest) = (
                    u16::from(pen_state(context)),
                    context.timeline().snapshot().rule.states() - 1,
                );
                let step = if action == NextState { 1 } else { highest - 1 };
                *context.memory() = ChosenState(((state - 1 + step) % highest) as u8);
            }
            (Pen | Eraser, _) => {
                let pen = Tool::Pen { alive: action == Pen };
                // A click on its button only picks the tool up, since the mouse is about to go elsewhere.
                let is_by_mouse = context.pointer.is_some();
                let is_down = self.tool != pen
                    && (is_by_mouse
                        || stroke(cursor, cursor, action == Pen, UndoAs::NewStep, context));
                self.has_just_drawn = action == Pen && !is_by_mouse;
                self.tool = if is_down { pen } else { Tool::Cursor };
            }
            (Select, Some(_)) => self.tool = Tool::Cursor,
            (Select, None) => self.tool = Tool::Selection { anchor: cursor },
            (SelectAll, _) => context
                .timeline()
                .scene()
                .bounds
                .into_iter()
                .for_each(|all| self.select(all, context)),
            (About, selection) => identify(cursor, selection, context),
            (Save, Some(area)) => save::open_for_a_selection(area, context),
            (Copy | Cut | Clear, Some(area)) => self.copy_or_clear(action, area, context),
            (Cut | Clear, None) => self.copy_or_clear(action, Rect::new(cursor, 1, 1), context),
            (Lift | Step | StepBack, Some(area)) => {
                if stamp::lift(area, action, context) {
                    self.tool = Tool::Cursor;
                }
            }
            (Rotate | FlipAcross | FlipOver, Some(area)) => {
                self.turn_in_place(area, action, context)
                    .unwrap_or_else(|error| context.complain(&error));
            }
            _ => return Response::Pass,
        }
        Response::Handled
    }

    fn select(&mut self, area: Rect, context: &mut Context) {
        context.document.cursor = Some(Point::new(area.right() - 1, area.bottom() - 1));
        self.tool = Tool::Selection { anchor: area.corner() };
    }

    fn move_cursor(&mut self, from: Point, by: Point, context: &mut Context) {
        let cursor = context.document.nudged(from, by);
        context.document.cursor = Some(cursor);
        if let Tool::Pen { alive } = self.tool {
            self.has_just_drawn =
                stroke(from, cursor, alive, UndoAs::PartOfLastStep, context) && alive;
        }
    }

    fn copy_or_clear(&mut self, action: Action, area: Rect, context: &mut Context) {
        let cells = context.timeline().snapshot().board.cells_in(area);
        if action != Copy {
            context.edit(&cells, &Cells::default(), UndoAs::NewStep);
        }
        if action != Clear {
            save::copy(&cells, Space::Plane, context);
        }
        self.tool = Tool::Cursor;
    }

    fn turn_in_place(&mut self, area: Rect, action: Action, context: &mut Context) -> Result<()> {
        let (present, space) = (context.timeline().snapshot(), context.timeline().space());
        let cells = present.board.cells_in(area);
        let way = stamp::way_to_turn(&cells, action, &present.rule)?;
        let turned = cells.moved(-area.corner())?.turned(way);
        // A rectangle of hexagons is no rectangle once it is turned, so there the cells give the outline.
        let outline = match way.keeps_squares() {
            true => Cells::filled(area).moved(-area.corner())?.turned(way).bounds(),
            false => turned.bounds(),
        };
        let Some(outline) = outline else { return Ok(()) };
        let target = Rect::centred(outline.width, outline.height).moved(area.centre());
        if space.check_holds(target).is_err() {
            return Err(Error::invalid(format!("Turned, the selection would not fit the {space}")));
        }
        context.edit(&cells, &turned.moved(target.corner() - outline.corner())?, UndoAs::NewStep);
        self.select(target, context);
        Ok(())
    }
}

fn close(and_run: bool, context: &mut Context) -> Response {
    let document = &mut context.document;
    document.cursor = None;
    document.adjust_close_up();
    if and_run {
        // A drawing of a few cells would otherwise shrink to a speck.
        let close = Camera::framing(document.timeline.scene(), SeedKind::Own, document.board);
        if close.is_following() && close.zoom() > document.camera.zoom() {
            document.camera = close;
        }
        document.playback.run(context.now);
        context.pace_the_run(context.timeline().run().drawing.is_some());
    }
    Response::Close
}

/// With no selection and no cell near the cursor, the question is about the whole board.
fn identify(cursor: Point, selection: Option<Rect>, context: &mut Context) {
    let near = context.timeline().snapshot().board.live_cell_near(cursor);
    let pointed_at = near.filter(|&cell| (cell - cursor).distance() <= NEAR).map(Subject::ObjectAt);
    match selection.map(Subject::Area).or(pointed_at) {
        Some(subject) => facts::identify(subject, context),
        None => facts::open(context),
    }
}

/// Sets every cell on the line between two. Returns whether it could.
fn stroke(from: Point, to: Point, alive: bool, undo: UndoAs, context: &mut Context) -> bool {
    if context.document.camera.view(context.layout.board).scale > 0 {
        context.tell(format!("Cells are too small to draw here: {} zooms in", context.key(ZoomIn)));
        return false;
    }
    let (from, space) = (
        if (to - from).distance() > LONGEST_STROKE { to } else { from },
        context.timeline().space(),
    );
    let (span, steps) = (to - from, (to - from).distance().max(1));
    // `length * step / steps`, rounded to the nearest cell.
    let along = |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps);
    let line = (0..=steps)
        .map(|step| space.wrap(from + Point::new(along(span.x, step), along(span.y, step))));
    let line =
        Cells::from_points(line.filter(|&cell| space.has(cell))).all_in_state(pen_state(context));
    let none = Cells::default();
    !line.is_empty()
        && if alive { context.edit(&none, &line, undo) } else { context.edit(&line, &none, undo) }
}

#[cfg(test)]
mod tests;
