//! The stamp: a pattern that floats over the board until the user drops it.
//!
//! It comes from the clipboard, from a seed, or from a selection that has been *lifted* off the
//! board to be moved. While it floats, it can be moved, turned, and stepped through its own
//! generations, which are its *phases*. A background job forecasts what would happen if it were
//! dropped where it is. The board does not change until it is dropped.

mod draw;
mod forecast;
mod opening;

use std::cell::Cell;
use std::rc::Rc;

use crossterm::event::{MouseButton, MouseEventKind};
use lifeboard::analysis::objects::present;
use lifeboard::analysis::reactions::forecast::Forecast;
use lifeboard::engine::{Board, Snapshot, Universe};
use lifeboard::life::{Cells, Error, Point, Rect, Result};
pub use opening::{
    float_seed, float_text, float_there, float_what_was_copied, lift, load_and_float,
};

use crate::dashboard::context::{
    Context, FactsSubject, Input, Layer, Request, Response, Screen, Stage, Stamp, SynthesisSubject,
};
use crate::dashboard::document::{Draft, Keyframe, Lifted, Timeline};
use crate::dashboard::input::Action::{self, *};
use crate::dashboard::input::{ARROWS, KeyContext, LEAP};
use crate::dashboard::jobs::Job;
use crate::dashboard::offer::{MENU, Offer, button, hint, unshown};
use crate::dashboard::target::{Mouse, Target};
use crate::dashboard::turning::{check_can_turn, symmetry_for};
use crate::dashboard::widgets::place_prompt;

/// The layer of a floating stamp.
struct Floating {
    name: Option<String>,
    /// The stamp's cells, centred on the origin.
    cells: Cells,
    /// The cell of the board that the middle of the stamp is over.
    at: Point,
    lifted: Lifted,
    /// Whether it has been aimed at the cells that it is to replace, as the gliders of a synthesis
    /// are. It then does not follow the pointer.
    is_aimed: bool,
    /// The stamp's cells at phase 0. They are turned and moved along with `cells`, so that running
    /// them for `phase` generations gives exactly `cells`. Every phase is worked out from them,
    /// which lets the stamp step back through a reaction that could not be run backwards.
    first_cells: Cells,
    /// How many generations the stamp has been stepped by itself. It is negative if it has been
    /// stepped back.
    phase: i64,
    /// The phase that the user has asked for. It differs from `phase` only while `stepping` is at
    /// work.
    wanted_phase: i64,
    /// The job that works out the cells at `wanted_phase`.
    stepping: Option<Job<Result<Cells>>>,
    /// The latest forecast. It stays until the next one comes, so that nudging the stamp does not
    /// make it flicker.
    forecast: Option<Result<Forecast>>,
    forecasting: Option<Job<Result<Forecast>>>,
    /// The keyframe, the generation and the stamp's place for which the latest forecast was asked.
    /// Setting it to `None`, as after a change to the cells, makes the next update ask again.
    forecast_for: Option<(Keyframe, u64, Point)>,
    /// What a prompt or an edit has to tell the stamp. The next update takes it.
    news: Rc<Cell<Option<News>>>,
}

enum News {
    /// The user has asked for the stamp's top left to go here.
    Place(Point),
    Turned(Turned),
    Dropped {
        keeps_floating: bool,
    },
}

/// The parts of a stamp that turn with it.
struct Turned {
    cells: Cells,
    first_cells: Cells,
    lifted: Lifted,
}

impl Layer for Floating {
    fn key_context(&self) -> KeyContext {
        KeyContext::Stamp
    }

    fn offers(&self, _: &Context) -> Vec<Offer> {
        vec![
            button(&[Confirm], "Drop").with_tip("Puts the stamp on the board, where it floats."),
            button(&[Snap], "Snap"),
            button(&[Rotate], "Turn"),
            button(&[FlipAcross], "Flip"),
            button(&[StepBack], "Earlier").with_tip("Takes the stamp alone one generation back."),
            button(&[Step], "Later").with_tip("Takes the stamp alone one generation on."),
            button(&[StampAgain], "Drop a copy"),
            hint(ARROWS, "move"),
            hint(&[FlipOver], "flip upside down"),
            hint(&[GoToPlace], "place"),
            hint(&[PasteMode], "paste mode"),
            hint(&[About], "facts"),
            unshown(&[Faster, Slower, Synthesize]),
            MENU,
            button(&[Cancel], "Cancel")
                .with_tip("Takes the stamp away, and leaves the board as it was."),
        ]
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        match input {
            Input::Action(action) => self.act(*action, context),
            Input::Mouse(mouse) => self.handle_mouse(*mouse, context),
            Input::Paste(_) => Response::CloseAndPass,
            Input::Text(_) => Response::Handled,
        }
    }

    fn update(&mut self, context: &mut Context) -> bool {
        match self.news.take() {
            Some(News::Place(corner)) => {
                self.give_up_the_aim(context);
                self.move_to(
                    corner - self.cells.bounds().map(Rect::corner).unwrap_or_default(),
                    context,
                );
                context.workspace.document.camera.visit(self.at);
            }
            Some(News::Turned(turned)) => self.take_the_turn(turned, context),
            Some(News::Dropped { keeps_floating: true }) => self.lifted = Lifted::default(),
            Some(News::Dropped { keeps_floating: false }) => return false,
            None => {}
        }
        // A phase that comes during a turn would be undone by it, so it waits.
        if !context.services.is_editing()
            && let Some(outcome) = Job::take_result(&mut self.stepping)
        {
            outcome
                .and_then(|cells| self.take_the_wanted_phase(&cells, context))
                .unwrap_or_else(|it| context.services.complain(&it));
            self.wanted_phase = self.phase;
        }
        let timeline = context.timeline();
        let question = Some((timeline.findings().keyframe.clone(), timeline.generation(), self.at));
        if context.fate().secret().is_some() {
            self.forecast = None;
            self.forecasting = None;
            self.forecast_for = None;
        } else if question != self.forecast_for && !timeline.is_restoring() {
            let lifted = self.lifted.cells.clone();
            let baseline = self.forecast.iter().flatten().next().map(|it| it.baseline.clone());
            self.forecasting =
                Some(forecast::start(context, self.cells.moved(self.at), lifted, baseline));
            self.forecast_for = question;
        }
        self.forecast = Job::take_result(&mut self.forecasting).or(self.forecast.take());
        true
    }

    fn draw(&self, screen: &mut Screen) {
        screen.tool_bar();
    }

    fn is_waiting(&self) -> bool {
        self.stepping.is_some()
    }

    fn arrange<'a>(&'a self, context: &'a Context, stage: &mut Stage<'a>) {
        stage.paths = self.forecast.iter().flatten().next().map(|it| &it.paths);
        stage.activity = Some("stamping");
        stage.cursor = None;
        stage.selection = None;
        stage.stamp = Some((&self.cells, self.at));
        stage.lifted = Some(&self.lifted.cells).filter(|cells| !cells.is_empty());
        stage.stats = Some(Box::new(|screen, area, _| self.draw_stats(screen, area)));
        stage.stats_line = Some(self.stats_line(context));
    }
}

impl Floating {
    fn new(cells: Cells, at: Point, lifted: Lifted) -> Self {
        Self {
            name: None,
            first_cells: cells.clone(),
            cells,
            at,
            lifted,
            is_aimed: false,
            phase: 0,
            wanted_phase: 0,
            stepping: None,
            forecast: None,
            forecasting: None,
            forecast_for: None,
            news: Rc::default(),
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Response {
        if matches!(action, Move(_) | Leap(_) | Rotate | FlipAcross | FlipOver | Snap) {
            self.give_up_the_aim(context);
        }
        match action {
            Cancel => return Response::Close,
            Confirm | StampAgain => self.drop_it(action == StampAgain, context),
            // After an undo or a redo, the cells that were lifted may no longer be on the board. So
            // the stamp closes first.
            Undo | Redo if !self.lifted.cells.is_empty() => return Response::CloseAndPass,
            Rotate | FlipAcross | FlipOver => self.turn(action, context),
            Step => self.step_to(self.wanted_phase + 1, context),
            StepBack => self.step_to(self.wanted_phase - 1, context),
            About => {
                let cells = self.cells.moved(self.at).unwrap_or_else(|_| self.cells.clone());
                context.services.request(Request::Identify(FactsSubject::Cells(cells)))
            }
            Snap => context.services.request(Request::Snap(self.as_a_stamp())),
            Synthesize => {
                let subject = SynthesisSubject::Stamp(self.as_a_stamp());
                context.services.request(Request::Synthesize(subject))
            }
            GoToPlace => {
                let news = self.news.clone();
                let corner = self.top_left(context.timeline());
                place_prompt::ask(
                    "Put the stamp's top left at",
                    corner,
                    context,
                    move |cell, _| news.set(Some(News::Place(cell))),
                );
            }
            PasteMode => {
                let mode = context.settings.paste_mode.next();
                context.settings.paste_mode = mode;
                context.services.tell(format!("Paste by {}: {}", mode.name(), mode.effect()));
                self.forecast_for = None;
            }
            Move(direction) => self.nudge(direction.offset(), context),
            Leap(direction) => self.nudge(direction.offset().times(LEAP), context),
            ZoomIn | ZoomOut => context
                .workspace
                .document
                .zoom(if action == ZoomIn { 1 } else { -1 }, Some(self.at)),
            _ => return Response::Pass,
        }
        Response::Handled
    }

    /// Makes an aimed stamp an ordinary one, which leaves the cells of the board as they are.
    fn give_up_the_aim(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.is_aimed) && !self.lifted.cells.is_empty() {
            self.lifted = Lifted::default();
            self.forecast_for = None;
            context.services.tell("They are no longer aimed at the object, so that stays");
        }
    }

    fn as_a_stamp(&self) -> Stamp {
        Stamp {
            name: self.name.as_deref().unwrap_or("the stamp").into(),
            cells: self.cells.clone(),
            at: self.at,
            lifted: self.lifted.clone(),
        }
    }

    fn handle_mouse(&mut self, mouse: Mouse, context: &mut Context) -> Response {
        let cell =
            context.workspace.document.camera.cell_at(mouse.pointer, context.settings.layout.board);
        match (mouse.kind, mouse.target) {
            (MouseEventKind::Moved, Target::Board) if self.is_aimed => {}
            (MouseEventKind::Down(MouseButton::Left), Target::Board) if self.is_aimed => {
                self.give_up_the_aim(context);
                self.move_to(cell, context);
            }
            (MouseEventKind::Moved, Target::Board) => self.move_to(cell, context),
            (MouseEventKind::Down(MouseButton::Left), Target::Board) => {
                self.move_to(cell, context);
                self.drop_it(false, context);
            }
            (MouseEventKind::Down(_), Target::Field(_)) => return Response::CloseAndPass,
            (MouseEventKind::Down(_), Target::Time(_) | Target::Row(_)) => {}
            // Other presses are passed down so that the board can pan. But an open editor would
            // take the right button as an eraser, so that one is not passed to it.
            (MouseEventKind::Down(MouseButton::Right), _)
                if context.workspace.document.cursor.is_some() => {}
            _ => return Response::Pass,
        }
        Response::Handled
    }

    /// Moves the stamp by this many `pixels` of the view, and keeps it in view.
    fn nudge(&mut self, pixels: Point, context: &mut Context) {
        self.move_to(context.workspace.document.nudged(self.at, pixels), context);
        self.cells
            .bounds()
            .into_iter()
            .for_each(|it| context.workspace.document.reveal(it.moved(self.at)));
    }

    fn top_left(&self, timeline: &Timeline) -> Point {
        timeline.space().wrap(self.cells.bounds().map(Rect::corner).unwrap_or_default() + self.at)
    }

    /// Moves the stamp, and the cursor with it if there is one.
    fn move_to(&mut self, at: Point, context: &mut Context) {
        self.at = context.timeline().space().confine(at);
        context.workspace.document.cursor = context.workspace.document.cursor.and(Some(self.at));
    }

    /// Starts the job that works out the stamp's cells at `phase`, by running `first_cells` alone
    /// on the plane. A negative phase can be worked out only for a pattern that repeats.
    fn step_to(&mut self, phase: i64, context: &Context) {
        let rule = context.timeline().snapshot().rule.clone();
        let alone = Snapshot { board: Board::Plane(self.first_cells.clone()), rule, generation: 0 };
        let resources = context.settings.resources_on_the_side();
        let generations = phase.unsigned_abs();
        self.wanted_phase = phase;
        self.stepping = Some(context.services.jobs.start(move |control| {
            let resources = resources.with_cancel(control.cancel());
            if phase < 0 {
                let unknown = "Its past is not known: only still lifes, oscillators and \
                               spaceships go back further";
                return present::earlier(&alone, generations, &resources)?
                    .ok_or(Error::invalid(unknown));
            }
            let mut universe = Universe::new(alone, &resources)?;
            universe.advance(generations).map(|()| universe.board().cells())
        }));
    }

    /// Makes `cells`, which are the result of `step_to`, the stamp's cells. If their middle has
    /// moved, as a spaceship's does, the stamp moves over the board by as much.
    fn take_the_wanted_phase(&mut self, cells: &Cells, context: &mut Context) -> Result<()> {
        if cells.is_empty() {
            context.services.tell("One more step, and the stamp would have died out");
            return Ok(());
        }
        let travel = cells.middle();
        let first_cells = self.first_cells.moved(-travel)?;
        self.cells = cells.moved(-travel)?;
        self.first_cells = first_cells;
        self.forecast_for = None;
        // The marks stay where they are on the board.
        self.lifted.carry_the_marks(|cells| cells.moved(-travel))?;
        self.at = self.at + travel;
        self.phase = self.wanted_phase;
        self.nudge(Point::ORIGIN, context);
        Ok(())
    }

    /// Starts the job that rotates or flips the stamp about its middle, as `action` says.
    fn turn(&self, action: Action, context: &mut Context) {
        let way = symmetry_for(action, &context.timeline().snapshot().rule);
        let cells = self.cells.clone();
        let first_cells = self.first_cells.clone();
        let mut lifted = self.lifted.clone();
        let work = move |_: &mut Draft| {
            check_can_turn(&cells, way)?;
            let cells = cells.turned(way);
            let middle = cells.middle();
            let along_with_them = |other: &Cells| other.turned(way).moved(-middle);
            lifted.carry_the_marks(along_with_them)?;
            let first_cells = along_with_them(&first_cells)?;
            Ok(Turned { cells: cells.moved(-middle)?, first_cells, lifted })
        };
        let news = self.news.clone();
        context.edit(work, move |_, turned| news.set(Some(News::Turned(turned))));
    }

    fn take_the_turn(&mut self, turned: Turned, context: &Context) {
        self.cells = turned.cells;
        self.first_cells = turned.first_cells;
        self.lifted = turned.lifted;
        self.forecast_for = None;
        // A phase that is on its way was worked out from the cells as they were.
        if self.stepping.is_some() {
            self.step_to(self.wanted_phase, context);
        }
    }

    /// Starts the job that removes the lifted cells, and puts the stamp's on the board in the
    /// present paste mode. The stamp goes on floating if `keeps_floating` is true, or if the edit
    /// fails.
    fn drop_it(&self, keeps_floating: bool, context: &mut Context) {
        let cells = self.cells.clone();
        let lifted = self.lifted.clone();
        let at = self.at;
        let mode = context.settings.paste_mode;
        let work = move |draft: &mut Draft| {
            let (killed, born) = mode.edit(cells.moved(at)?, &lifted.cells, draft.before())?;
            lifted.put_down_at(at, draft)?;
            draft.kill(&killed.without(&lifted.cells))?;
            draft.add(&born)
        };
        let news = self.news.clone();
        context.edit(work, move |_, ()| news.set(Some(News::Dropped { keeps_floating })));
    }
}

#[cfg(test)]
mod tests;
