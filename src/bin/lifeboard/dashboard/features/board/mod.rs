//! The bottom layer, which is always open. It draws the panes, keeps the run going, and handles the
//! keys and clicks that no layer above it has taken. An action that belongs to another feature is
//! handed on as a request.

mod time;
mod view;

use std::time::Instant;

use crossterm::event::{MouseButton, MouseEventKind};
use lifeboard::life::Space;
use lifeboard::{picture, search};

use crate::dashboard::area::{Area, take_top};
use crate::dashboard::context::{Context, Input, Layer, Request, Response, Screen};
use crate::dashboard::document::UndoOrRedo;
use crate::dashboard::input::Action::{self, *};
use crate::dashboard::input::{ARROWS, KeyContext, LEAPS};
use crate::dashboard::offer::{MENU, Offer, hint, pinned, unshown};
use crate::dashboard::panes;
use crate::dashboard::pointer::Pointer;
use crate::dashboard::target::{Mouse, Target, TimeSpan};
use crate::dashboard::workspace::ON_A_DETOUR;

/// A pan key moves the view by the view's width or height divided by this.
const PAN_PARTS: usize = 12;
/// The same divisor for the keys that pan far.
const FAR_PAN_PARTS: usize = 2;

struct BoardLayer {
    handed_on: HandedOn,
    drag: Option<BoardDrag>,
    panes: view::Panes,
    earlier_generations: time::EarlierEntries,
}

/// What the board offers for the other features.
pub struct HandedOn {
    pub actions: Vec<&'static Action>,
    /// Returns the offers of those actions whose features decide their hints and obstacles.
    pub offers: fn(&Context) -> Vec<Offer>,
}

/// What the mouse is doing while a button is held.
#[derive(Clone, Copy)]
enum BoardDrag {
    /// The button is down on the board, and the pointer has not moved yet.
    Press { at: Pointer },
    /// The view is being dragged. `last` is where the pointer was when the view last moved.
    Pan { last: Pointer },
    /// The pointer is being dragged along the timeline or the chart to choose a generation. The
    /// generations that it showed at the press, and its area, are used for the whole drag.
    Time { span: TimeSpan, area: Area },
}

pub fn open(handed_on: HandedOn, context: &mut Context) {
    context.services.open(BoardLayer {
        handed_on,
        drag: None,
        panes: view::Panes::default(),
        earlier_generations: time::EarlierEntries::default(),
    });
}

impl Layer for BoardLayer {
    fn key_context(&self) -> KeyContext {
        KeyContext::Board
    }

    /// Lists the board's actions. Hints are shown in this order as far as there is room. The first
    /// three are always there, then come those that the state of the run calls for, and then the
    /// rest.
    fn offers(&self, context: &Context) -> Vec<Offer> {
        let document = &context.workspace.document;
        let timeline = context.timeline();
        let has_died = timeline.past_extinction().is_some();
        let has_left_the_view =
            !document.camera.is_following() && !document.shows(timeline.scene().subject());
        let is_the_plane = timeline.space() == Space::Plane;
        let rule = &timeline.snapshot().rule;
        let can_hunt = search::check_can_search(&rule.without_history()).is_ok();
        let has_no_counts = (!rule.has_causes()).then_some(
            "Neighbours are counted only under rules with two states and no long range.",
        );
        let own = [
            hint(&[RunOrPause], if document.playback.is_running() { "pause" } else { "run" }),
            hint(&[Browse], "patterns"),
            hint(&[NewSoup], "soup"),
            hint(&[StepBack], "step back").shown_if(has_died),
            hint(&[Restart], "restart").shown_if(has_died),
            // Follow has a hint further down too. This one moves it up when it is needed.
            hint(&[Follow], "follow").shown_if(has_left_the_view),
            hint(&[RerunOnPlane], "rerun on the plane")
                .shown_if(context.fate().meeting_worth_telling().is_some())
                .disabled_if(is_the_plane, "This is the plane already."),
            hint(&[Edit], "draw"),
            hint(&[Neighbours], "neighbours").disabled_by(has_no_counts),
            unshown(&[NeighbourCounts]).disabled_by(has_no_counts),
            hint(&[Slower, Faster], "speed"),
            hint(&[Step], "step"),
            hint(&[ZoomOut, ZoomIn], "zoom"),
            hint(&[About], "facts"),
            hint(&[Fit], "fit"),
            hint(&[Save], "save"),
            hint(&[Undo], "undo")
                .disabled_if(!timeline.can_go(UndoOrRedo::Undo), "There is nothing to undo."),
            hint(&[GoTo], "go to"),
            hint(&[Follow], "follow"),
            hint(&[Colouring], "colouring"),
            hint(&[Rule], "rule"),
            hint(&[Edges], "edges"),
            hint(&[Census], "objects").disabled_by(context.fate().secret()).disabled_if(
                context.fate().census().is_empty(),
                "This run is not known to leave any objects.",
            ),
            hint(&[Hunt], "hunt").disabled_if(
                !can_hunt,
                "Soups can't be searched under a rule with more states, a long range or B0.",
            ),
            hint(&[Theme], "theme"),
            hint(&[BoardOnly], "board only"),
            unshown(&[Redo])
                .disabled_if(!timeline.can_go(UndoOrRedo::Redo), "There is nothing to redo."),
            unshown(&[Paste, Clipboard]).disabled_if(
                context.workspace.clipboard.is_empty(),
                "Nothing has been copied yet.",
            ),
            unshown(&[ForgetPlace])
                .disabled_if(timeline.run().marks.is_empty(), "No place has been marked."),
            unshown(&[Resume]).disabled_if(context.workspace.is_on_a_detour(), ON_A_DETOUR),
            unshown(&[OwnRule]).disabled_if(
                timeline.run().own_rule_unlike(rule).is_none(),
                "This works on a built-in pattern that is under another rule than its own.",
            ),
            unshown(&[LargerBoard, SmallerBoard])
                .disabled_if(is_the_plane, "The plane has no size."),
            unshown(&[FullSoup, TypeSpeed, StepSize, HideFate, Screensaver, Confirm, Cancel]),
            unshown(ARROWS),
            unshown(LEAPS),
            MENU,
            pinned(&[Help], "help"),
            pinned(&[Quit], "quit"),
        ];
        let actions =
            self.handed_on.actions.iter().map(|&action| unshown(std::slice::from_ref(action)));
        (self.handed_on.offers)(context).into_iter().chain(own).chain(actions).collect()
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        match input {
            Input::Action(action) => self.act(*action, context),
            Input::Paste(text) => context.services.request(Request::TypeSeed(text.clone())),
            Input::Mouse(mouse) => self.handle_mouse(*mouse, context),
            Input::Text(digit) => context.services.request(Request::TypeCount(*digit)),
        }
        Response::Handled
    }

    fn update(&mut self, context: &mut Context) -> bool {
        time::run_on(context);
        // This layer always stays open.
        true
    }

    fn next_tick(&self, context: &Context) -> Option<Instant> {
        context.workspace.document.next_tick()
    }

    fn draw(&self, screen: &mut Screen) {
        panes::title::draw(screen);
        panes::stats::draw(screen);
        // The board comes after the panes beside it, since its frame may lie on the shared border.
        panes::board::draw(screen);
        panes::transport::draw(screen);
        panes::banner::draw(screen);
        panes::seed::draw(screen);
        // With nothing but the board on show, moving the mouse brings up the way back.
        let context = screen.context;
        let mut whole_screen = context.settings.layout.screen;
        let mut row = take_top(&mut whole_screen, 1);
        if context.settings.layout.is_board_only && context.services.attention.pointer.is_some() {
            screen.put_on_the_right(
                &mut row,
                vec![screen.button(BoardOnly, "Show the panes"), screen.button(Menu, "Menu")],
            );
        }
    }
}

impl BoardLayer {
    fn act(&mut self, action: Action, context: &mut Context) {
        let now = context.services.now;
        let document = &mut context.workspace.document;
        match action {
            // Just after an undo or a redo, the board still shows the old run until the restored
            // one has been computed. These actions would work on the wrong run, so they are
            // ignored.
            Rule | NearbyRule | OwnRule | Hunt | Edges | TorusSize | SwitchUniverse
            | RerunOnPlane | Save | Copy | LargerBoard | SmallerBoard | SavePicture
            | SaveAnimation | SaveWorksheet | Snap | CopyWithFacts | NewTab | FindParent
                if document.timeline.is_restoring() => {}
            RunOrPause | Confirm if document.playback.is_running() => document.pause(),
            RunOrPause | Confirm => document.playback.run(now),
            Step => document.pause_at(
                document.timeline.intended_generation().saturating_add(document.playback.step),
            ),
            TypeSpeed => time::ask_for_the_speed(context),
            StepSize => time::ask_for_the_step_size(context),
            StepBack => time::step_back(context),
            Faster => document.playback.set_speed(document.playback.speed_choice().faster()),
            Slower => document.playback.set_speed(document.playback.speed_choice().slower()),
            Restart => document.restart(now),
            GoTo => time::ask_for_a_generation(&self.earlier_generations, context),
            NewSoup | FullSoup => {
                context.services.load(time::soup(action == FullSoup, context), Context::start_seed)
            }
            Screensaver => self.panes.start_the_screensaver(context),
            Neighbours => view::toggle_the_counts(picture::Colouring::Next, context),
            NeighbourCounts => view::toggle_the_counts(picture::Colouring::Counts, context),
            HideFate => view::toggle_the_fate(context),
            Undo => context.undo_or_redo(UndoOrRedo::Undo),
            Redo => context.undo_or_redo(UndoOrRedo::Redo),
            Cancel if context.is_busy() => {
                context.services.cancel_load();
                context.workspace.document.pause();
                context.services.tell("Cancelled");
            }
            Cancel if context.settings.layout.is_board_only => self.panes.toggle(context),

            Move(direction) => view::pan(direction, PAN_PARTS, context),
            Leap(direction) => view::pan(direction, FAR_PAN_PARTS, context),
            ZoomIn => context.workspace.document.zoom(1, context.workspace.document.cursor),
            ZoomOut => context.workspace.document.zoom(-1, context.workspace.document.cursor),
            Fit => view::fit(context),
            Follow if context.workspace.document.goes_along_with_the_cells() => {
                context.workspace.document.camera.stop_following()
            }
            Follow => context.workspace.document.start_following(),
            Colouring => view::next_colouring(context),
            BoardOnly => self.panes.toggle(context),
            _ => context.services.request(Request::Action(action)),
        }
    }

    fn handle_mouse(&mut self, mouse: Mouse, context: &mut Context) {
        let pointer = mouse.pointer;
        let document = &mut context.workspace.document;
        match (mouse.kind, mouse.target, mouse.wheel()) {
            (_, Target::Board, Some(steps)) => {
                return document.camera.zoom_about(
                    pointer,
                    -steps as i32,
                    document.timeline.space(),
                    document.board,
                );
            }
            (MouseEventKind::Down(_), Target::Field(field), _) => {
                return context.services.request(Request::TypeInField(field));
            }
            (MouseEventKind::Down(_), Target::Seed(example), _) => {
                return context.services.request(Request::TypeSeed(example.into()));
            }
            (MouseEventKind::Down(_), Target::Tab(index), _) => {
                return context.services.on_the_board(move |context| context.go_to_tab(index));
            }
            // The only rows that this layer draws are those of the census in the stats pane.
            (MouseEventKind::Down(_), Target::Row(row), _) => {
                return context.services.request(Request::VisitCensus(row));
            }
            (MouseEventKind::Down(_), Target::Board, _) => {
                return self.drag = Some(BoardDrag::Press { at: pointer });
            }
            (MouseEventKind::Down(_), Target::Time(span), _) => {
                self.drag = Some(BoardDrag::Time { span, area: mouse.area })
            }
            (MouseEventKind::Drag(_), ..) => {
                // A hand that clicks often slips a little. So a press becomes a pan only once the
                // pointer has left its character, or has moved more than two dots within it.
                if let Some(BoardDrag::Press { at }) = self.drag
                    && (at.position != pointer.position || (at.dot - pointer.dot).distance() > 2)
                {
                    self.drag = Some(BoardDrag::Pan { last: at });
                }
            }
            // The button has come up without a pan, so this was a click.
            (MouseEventKind::Up(MouseButton::Left), ..)
                if let Some(BoardDrag::Press { at }) = self.drag.take() =>
            {
                if !document.playback.is_running()
                    && document.cursor.is_none()
                    && !context.services.attention.has_a_pop_up
                {
                    context.services.request(Request::OfferToDraw(at));
                }
                return;
            }
            _ => self.drag = None,
        }
        match &mut self.drag {
            Some(BoardDrag::Pan { last }) => {
                let dot = |at: Pointer| document.board.dot_under(at, document.camera.zoom());
                let dots = dot(std::mem::replace(last, pointer)) - dot(pointer);
                document.camera.drag(dots, document.board);
            }
            Some(BoardDrag::Time { span, area }) => {
                document.pause_at(span.generation_at(pointer.position.x, *area))
            }
            Some(BoardDrag::Press { .. }) | None => {}
        }
    }
}

#[cfg(test)]
mod tests;
