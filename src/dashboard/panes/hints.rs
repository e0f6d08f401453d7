//! The line of keys at the foot, which follows the mode.

use ratatui::text::Line;

use super::palette::Role;
use super::screen::Screen;
use crate::analysis::Fate;
use crate::dashboard::input::Action::{self, *};
use crate::dashboard::input::Direction::{Down, Left, Right, Up};
use crate::dashboard::state::{App, BrowserItem, Mode, Question, Tool};

/// Some actions, and a word for what they do.
type Hint = (&'static [Action], &'static str);

const ARROWS: &[Action] = &[Move(Left), Move(Down), Move(Up), Move(Right)];

pub fn draw(screen: &mut Screen) {
    let (app, palette) = (screen.app, screen.palette);
    let render = |(actions, word): &Hint| {
        let first_keys =
            actions.iter().filter_map(|&action| app.keymap.key_in(action, app.context()));
        let keys = match app.keymap.directions(Move, 0) {
            Some(directions) if *actions == ARROWS => directions,
            _ => {
                first_keys.map(|key| key.to_string()).reduce(|keys, key| format!("{keys} {key}"))?
            }
        };
        Some([
            palette.span(format!(" {keys} "), Role::Accent),
            palette.span(format!("{word} "), Role::Muted),
        ])
    };
    let (likeliest_first, always) = hints(app);
    let last = Line::from_iter(always.iter().filter_map(render).flatten());
    let mut line = Line::default();
    for hint in likeliest_first.iter().filter_map(render) {
        if line.width() + hint[0].width() + hint[1].width() + last.width()
            > usize::from(app.layout.hints.width) + 1
        {
            break;
        }
        line.extend(hint);
    }
    line.extend(last);
    screen.render(line, app.layout.hints);
}

/// Those that are shown as far as there is room, and those that always are.
#[rustfmt::skip]
fn hints(app: &App) -> (Vec<Hint>, &'static [Hint]) {
    const LEAVE: &[Hint] = &[(&[Cancel], "back")];
    const HELP_OR_LEAVE: &[Hint] = &[(&[Help], "help"), (&[Cancel], "back")];
    let has_states = app.timeline.snapshot().rule.states() > 2;
    let shaping: [Hint; 2] = [(&[Rotate], "turn"), (&[FlipAcross, FlipOver], "flip")];
    match (&app.mode, app.editor.as_ref().map(|editor| editor.tool)) {
        (Mode::Board, None) => (on_the_board(app), &[(&[Help], "help"), (&[Quit], "quit")]),
        (Mode::Board, Some(Tool::Cursor)) => (vec![
            (&[Toggle], "toggle"), (ARROWS, "move"), (if has_states { &[NextState, PreviousState] } else { &[] }, "state"), (&[Confirm], "run"), (&[Undo], "undo"), (&[Step], "step"),
            (&[Pen], "pen"), (&[Select], "select"), (&[About], "identify"), (&[Browse], "patterns"), (&[Eraser], "eraser"), (&[Paste], "paste"),
            (&[EmptyBoard], "empty board"), (&[Colouring], "colouring"),
        ], HELP_OR_LEAVE),
        (Mode::Board, Some(Tool::Pen { alive })) => (vec![
            (ARROWS, if alive { "draw" } else { "erase" }), (if alive { &[Pen] } else { &[Eraser] }, "lift"), (&[Undo], "undo"),
        ], HELP_OR_LEAVE),
        (Mode::Board, Some(Tool::Selection { .. })) => (vec![
            (ARROWS, "resize"), (&[Copy], "copy"), (&[Cut], "cut"), (&[Lift], "move"), shaping[0], (&[Step, StepBack], "phase"),
            shaping[1], (&[About], "identify"), (&[Clear], "clear"),
        ], LEAVE),
        (Mode::Stamp(_), _) => (vec![
            (ARROWS, "move"), (&[Confirm], "drop"), shaping[0], shaping[1], (&[Step, StepBack], "phase"),
            (&[StampAgain], "drop and keep"), (&[About], "identify"),
        ], HELP_OR_LEAVE),
        (Mode::Seed | Mode::Generations, _) => (vec![
            (&[Confirm], "start"), (if app.seed_box.meanings.is_empty() { &[] } else { &[NextReading] }, "read it otherwise"), (&[NextField], if app.seed_box.has_candidates() { "complete" } else { "other field" }), (&[Stamp], "stamp on board"), (&[Previous], "earlier seeds"),
        ], LEAVE),
        (Mode::Browser(browser), _) if browser.comment_scroll.is_some() => (vec![
            (&[NextField], "preview"), (&[PageUp, PageDown], "scroll"), (&[Previous, Next], "choose"), (&[Confirm], "start"),
        ], LEAVE),
        (Mode::Browser(browser), _) => (vec![
            (&[Previous, Next], "choose"), (&[Confirm], "start"), (&[Stamp], "stamp on board"),
            (if matches!(browser.chosen(), Some(BrowserItem::File(_))) { &[NextField] } else { &[] }, "comments"),
        ], LEAVE),
        (Mode::Rules(_), _) => (vec![
            (&[Previous, Next], "choose"), (&[Confirm], "apply"), (&[StartPreview], "start this one"), (&[NextField], "nearby rule"),
        ], LEAVE),
        (Mode::Hunt(_), _) => (vec![
            (&[Move(Up), Move(Down)], "choose"), (&[Confirm], "watch it form"), (&[Move(Left), Move(Right)], "symmetry"), (&[Copy], "copy seed"), (&[About], "identify"),
        ], LEAVE),
        (Mode::Prompt(prompt), _) if matches!(prompt.question, Question::Edges) => (vec![
            (&[Previous, Next], "choose"), (&[Confirm], "apply"),
        ], LEAVE),
        (Mode::Prompt(prompt), _) if matches!(prompt.question, Question::Overwrite(_)) => (vec![], LEAVE),
        (Mode::Prompt(_), _) => (vec![(&[Confirm], "confirm")], LEAVE),
        (Mode::Census { .. }, _) => (vec![(&[Move(Up), Move(Down)], "kind"), (&[Move(Left), Move(Right)], "which one"), (&[About], "identify")], LEAVE),
        (Mode::Page { .. }, _) if app.apgcode_on_the_page().is_some() => (vec![(&[Copy], "copy the apgcode"), (&[Move(Up), Move(Down)], "scroll")], LEAVE),
        (Mode::Page { .. }, _) => (vec![(&[Move(Up), Move(Down)], "scroll")], LEAVE),
    }
}

/// What the state of the run calls for comes before the usual keys.
#[rustfmt::skip]
fn on_the_board(app: &App) -> Vec<Hint> {
    let (timeline, camera) = (&app.timeline, &app.camera);
    let has_died = timeline.past_extinction().is_some();
    let is_going_places = timeline.findings().analysis.as_ref().is_some_and(|it| matches!(it.fate(), Fate::Gun | Fate::Puffer | Fate::Spaceship));
    let has_settled = !is_going_places && timeline.settled_at().is_some_and(|at| at <= timeline.generation());
    let has_left_the_view = !camera.is_following()
        && timeline.scene().subject().is_some_and(|cells| !camera.shows(cells, timeline.space(), app.layout.board));
    let hits_itself = app.minds_the_edge() && timeline.findings().meeting.is_some();
    let is_watching = app.watch().is_some();
    let for_now: [(bool, Hint); 7] = [
        (is_watching, (&[Cancel], "back to the hunt")),
        (!has_died, (&[RunOrPause], if app.playback.is_running() { "pause" } else { "run" })),
        (has_died || is_watching, (&[StepBack], "step back")),
        (has_died, (&[Restart], "replay")),
        (has_left_the_view && !is_watching, (&[Follow], "follow")),
        (hits_itself, (&[RerunOnPlane], "on the plane")),
        (has_settled, (&[NewSoup], "new soup")),
    ];
    let usual: [Hint; 22] = [
        (&[Browse], "patterns"), (&[TypeSeed], "seed"), (&[Edit], "edit"), (&[Faster, Slower], "speed"),
        (&[Step], "step"), (&[StepBack], "back"), (&[GoTo], "go to"), (&[NewSoup], "soup"),
        (&[ZoomOut, ZoomIn], "zoom"), (&[Fit], "fit"), (&[Follow], "follow"), (&[SwitchUniverse], "torus/plane"),
        (&[Colouring], "colouring"), (&[Rule], "rule"), (&[Census], "objects"), (&[Hunt], "hunt"), (&[Undo], "undo"),
        (&[Save], "save"), (&[Theme], "theme"), (&[BoardOnly], "board only"), (&[About], "about"), (&[Edges], "edges"),
    ];
    let mut hints: Vec<Hint> = for_now.into_iter().filter(|(applies, _)| *applies).map(|(_, hint)| hint).collect();
    for hint in usual {
        if hints.iter().all(|(actions, _)| *actions != hint.0) {
            hints.push(hint);
        }
    }
    hints
}
