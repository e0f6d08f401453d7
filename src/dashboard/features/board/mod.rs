//! The bottom layer: the three panes, running the board, and looking at it.

mod time;
mod view;

use std::time::Instant;

use crossterm::event::MouseEventKind;
use ratatui::layout::Position;

use super::{OPENERS, census, seed_box};
use crate::analysis::Fate;
use crate::dashboard::context::Context;
use crate::dashboard::document::UndoOrRedo;
use crate::dashboard::input::Action::{self, *};
use crate::dashboard::input::{ARROWS, KeyContext, LEAPS};
use crate::dashboard::layer::{
    HELP, Input, Layer, Mouse, Offer, Response, Target, also, hint, pinned,
};
use crate::dashboard::layout::Area;
use crate::dashboard::panes;
use crate::dashboard::widgets::Screen;

/// A pan key moves the view by one part in this many of the board.
const PAN_PARTS: usize = 12;
const FAR_PAN_PARTS: usize = 2;

struct Board {
    drag: Option<Drag>,
}

/// What the mouse is doing while a button is held.
#[derive(Clone, Copy)]
enum Drag {
    Pan {
        last: Position,
    },
    /// Moving through time on the chart.
    Time {
        plot: Area,
    },
}

pub fn open(context: &mut Context) {
    context.open(Board { drag: None });
}

impl Layer for Board {
    fn key_context(&self) -> KeyContext {
        KeyContext::Board
    }

    /// What the state of the run calls for comes before the usual keys.
    #[rustfmt::skip]
    fn offers(&self, context: &Context) -> Vec<Offer> {
        let (document, timeline) = (&context.document, context.timeline());
        let has_died = timeline.past_extinction().is_some();
        let fate = timeline.findings().analysis.as_ref().map(|analysis| analysis.fate());
        let is_going_places = matches!(fate, Some(Fate::Gun | Fate::Puffer | Fate::Spaceship));
        let has_settled = !is_going_places && timeline.settled_at().is_some_and(|at| at <= timeline.generation());
        let has_left_the_view = !document.camera.is_following() && !document.shows(timeline.scene().subject());
        let own = [
            hint(&[RunOrPause], if document.playback.is_running() { "pause" } else { "run" }).hinted_if(!has_died),
            hint(&[StepBack], "step back").hinted_if(has_died),
            hint(&[Restart], "replay").hinted_if(has_died),
            hint(&[Follow], "follow").hinted_if(has_left_the_view),
            hint(&[RerunOnPlane], "on the plane").hinted_if(timeline.meeting_worth_telling().is_some()),
            hint(&[NewSoup], "new soup").hinted_if(has_settled),
            hint(&[Browse], "patterns"), hint(&[TypeSeed], "seed"), hint(&[Edit], "edit"),
            hint(&[Faster, Slower], "speed"), hint(&[Step], "step"), hint(&[StepBack], "back"),
            hint(&[GoTo], "go to"), hint(&[NewSoup], "soup"), hint(&[ZoomOut, ZoomIn], "zoom"),
            hint(&[Fit], "fit"), hint(&[Follow], "follow"), hint(&[SwitchUniverse], "torus/plane"),
            hint(&[Colouring], "colouring"), hint(&[Rule], "rule"), hint(&[Census], "objects"),
            hint(&[Hunt], "hunt"), hint(&[Undo], "undo"), hint(&[Save], "save"), hint(&[Theme], "theme"),
            hint(&[BoardOnly], "board only"), hint(&[About], "about"), hint(&[Edges], "edges"),
            also(&[FullSoup, Redo, Cancel]), also(ARROWS), also(LEAPS), HELP, pinned(&[Quit], "quit"),
        ];
        own.into_iter().chain(OPENERS.iter().map(|(action, _)| also(std::slice::from_ref(action)))).collect()
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        match input {
            Input::Action(action) => act(*action, context),
            Input::Paste(text) => seed_box::open_with(text, context),
            Input::Mouse(mouse) => self.handle_mouse(*mouse, context),
            Input::Text(_) => {}
        }
        Response::Handled
    }

    fn update(&mut self, context: &mut Context) -> bool {
        time::run_on(context);
        true
    }

    fn next_tick(&self, context: &Context) -> Option<Instant> {
        context.document.next_tick()
    }

    fn draw(&self, screen: &mut Screen) {
        panes::board::draw(screen);
        panes::stats::draw(screen);
        panes::banner::draw(screen);
        seed_box::draw_at_rest(screen);
    }
}

fn act(action: Action, context: &mut Context) {
    let (now, document) = (context.now, &mut context.document);
    match action {
        // These would act on the scene, which still shows the run that has just been undone.
        Rule | NearbyRule | Hunt | Edges | TorusSize | SwitchUniverse | RerunOnPlane | Save
        | Copy
            if document.timeline.is_restoring() => {}
        RunOrPause if document.playback.is_running() => document.pause(),
        RunOrPause => document.playback.run(now),
        Step => document.pause_at(document.timeline.intended_generation() + 1),
        StepBack => time::step_back(context),
        Faster => document.playback.set_speed(document.playback.speed().faster()),
        Slower => document.playback.set_speed(document.playback.speed().slower()),
        Restart => document.restart(now),
        GoTo => time::ask_for_a_generation(context),
        NewSoup | FullSoup => {
            context.load(time::soup(action == FullSoup, context), Context::start_seed)
        }
        Undo => context.undo_or_redo(UndoOrRedo::Undo),
        Redo => context.undo_or_redo(UndoOrRedo::Redo),
        Cancel if is_busy(context) => {
            context.cancel_load();
            context.document.pause();
            context.tell("Cancelled");
        }
        Cancel if context.layout.is_board_only => view::toggle_the_panes(context),

        Move(direction) => view::pan(direction, PAN_PARTS, context),
        Leap(direction) => view::pan(direction, FAR_PAN_PARTS, context),
        ZoomIn => context.document.zoom(1, context.document.cursor),
        ZoomOut => context.document.zoom(-1, context.document.cursor),
        Fit => view::fit(context),
        Follow if context.document.camera.is_following() => {
            context.document.camera.stop_following()
        }
        Follow => context.document.start_following(),
        Colouring => view::next_colouring(context),
        Theme => view::next_theme(context),
        BoardOnly => view::toggle_the_panes(context),
        _ => OPENERS
            .iter()
            .filter(|(opened_by, _)| *opened_by == action)
            .for_each(|(_, open)| open(context)),
    }
}

/// Whether something slow is under way, which Esc would cancel.
pub fn is_busy(context: &Context) -> bool {
    let is_slow_frame = context.timeline().pending().is_some_and(|frame| frame.reached.is_some());
    context.is_loading() || context.document.is_jumping() || is_slow_frame
}

impl Board {
    fn handle_mouse(&mut self, mouse: Mouse, context: &mut Context) {
        let (pointer, document) = (mouse.position, &mut context.document);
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
                return seed_box::open_at(field, context);
            }
            (MouseEventKind::Down(_), Target::Row(row), _) => return census::open_at(row, context),
            (MouseEventKind::Down(_), Target::Board, _) => {
                return self.drag = Some(Drag::Pan { last: pointer });
            }
            (MouseEventKind::Down(_), Target::Chart, _) => {
                self.drag = Some(Drag::Time { plot: mouse.area })
            }
            (MouseEventKind::Drag(_), ..) => {}
            _ => self.drag = None,
        }
        match &mut self.drag {
            Some(Drag::Pan { last }) => {
                let grain = document.board.grain(document.camera.zoom());
                let pixel = |at: Position| grain.pixel_at(at.x.into(), at.y.into());
                document
                    .camera
                    .pan(pixel(std::mem::replace(last, pointer)) - pixel(pointer), document.board);
            }
            Some(Drag::Time { plot }) => {
                let (first, last) = document.timeline.scene().populations.span().into_inner();
                let steps = u128::from(plot.width.max(2) - 1);
                let column = u128::from(pointer.x.saturating_sub(plot.x)).min(steps);
                document.pause_at(
                    first + ((u128::from(last - first) * column + steps / 2) / steps) as u64,
                );
            }
            None => {}
        }
    }
}

#[cfg(test)]
mod tests;
