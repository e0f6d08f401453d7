//! The line of keys at the foot, which follows the mode.

use ratatui::text::Line;

use super::Screen;
use crate::dashboard::input::Action::{self, *};
use crate::dashboard::input::Direction::{Down, Left, Right, Up};
use crate::dashboard::palette::Role;
use crate::dashboard::state::{App, Mode, Question, Tool};

/// Some actions, and a word for what they do.
type Hint = (&'static [Action], &'static str);

const ARROWS: &[Action] = &[Move(Left), Move(Down), Move(Up), Move(Right)];

pub fn draw(screen: &mut Screen) {
    let (app, palette) = (screen.app, screen.palette);
    let render = |(actions, word): &Hint| {
        let keys: Vec<String> = actions
            .iter()
            .filter_map(|&action| app.keymap.keys(action).first())
            .map(ToString::to_string)
            .collect();
        let keys = match keys.join(" ").as_str() {
            "" => return None,
            "left down up right" => "arrows".to_owned(),
            keys => keys.to_owned(),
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
    let shaping: [Hint; 2] = [(&[Rotate], "turn"), (&[FlipAcross, FlipOver], "flip")];
    match (&app.mode, app.editor.as_ref().map(|editor| editor.tool)) {
        (Mode::Board, None) => (vec![
            (&[RunOrPause], if app.playback.is_running() { "pause" } else { "run" }),
            (&[Step], "step"), (&[Faster, Slower], "speed"), (&[TypeSeed], "seed"), (&[Browse], "patterns"),
            (&[Edit], "edit"), (&[StepBack], "back"), (&[GoTo], "go to"), (&[NewSoup], "soup"),
            (&[ZoomOut, ZoomIn], "zoom"), (&[Fit], "fit"), (&[Follow], "follow"), (&[SwitchUniverse], "torus/plane"),
            (&[Colouring], "colouring"), (&[Rule], "rule"), (&[Census], "objects"), (&[Undo], "undo"),
            (&[Save], "save"), (&[Theme], "theme"), (&[BoardOnly], "board only"), (&[About], "about"),
        ], &[(&[Help], "help"), (&[Quit], "quit")]),
        (Mode::Board, Some(Tool::Cursor)) => (vec![
            (&[Toggle], "toggle"), (ARROWS, "move"), (&[Confirm], "run"), (&[Step], "step"), (&[Select], "select"),
            (&[Pen], "pen"), (&[Undo], "undo"), (&[Browse], "patterns"), (&[Eraser], "eraser"), (&[Paste], "paste"),
            (&[EmptyBoard], "empty board"), (&[Colouring], "colouring"),
        ], HELP_OR_LEAVE),
        (Mode::Board, Some(Tool::Pen { alive })) => (vec![
            (ARROWS, if alive { "draw" } else { "erase" }), (if alive { &[Pen] } else { &[Eraser] }, "lift"), (&[Undo], "undo"),
        ], HELP_OR_LEAVE),
        (Mode::Board, Some(Tool::Selection { .. })) => (vec![
            (ARROWS, "resize"), (&[Copy], "copy"), (&[Cut], "cut"), (&[Lift], "move"), shaping[0], shaping[1], (&[Clear], "clear"),
        ], LEAVE),
        (Mode::Stamp(_), _) => (vec![
            (ARROWS, "move"), (&[Confirm], "drop"), shaping[0], shaping[1], (&[StampAgain], "drop and keep"),
        ], HELP_OR_LEAVE),
        (Mode::Seed | Mode::Generations, _) => (vec![
            (&[Confirm], "start"), (&[NextField], "other field"), (&[Stamp], "stamp on board"), (&[Previous], "earlier seeds"),
        ], LEAVE),
        (Mode::Browser(_), _) => (vec![
            (&[Previous, Next], "choose"), (&[Confirm], "start"), (&[Stamp], "stamp on board"),
        ], LEAVE),
        (Mode::Prompt(prompt), _) if matches!(prompt.question, Question::Rule) => (vec![
            (&[Confirm], "apply"), (&[Previous, Next], "named rules"),
        ], LEAVE),
        (Mode::Prompt(prompt), _) if matches!(prompt.question, Question::Overwrite(_)) => (vec![], LEAVE),
        (Mode::Prompt(_), _) => (vec![(&[Confirm], "confirm")], LEAVE),
        (Mode::Census { .. }, _) => (vec![(&[Move(Up), Move(Down)], "kind"), (&[Move(Left), Move(Right)], "which one")], LEAVE),
        (Mode::Page { .. }, _) => (vec![(&[Move(Up), Move(Down)], "scroll")], LEAVE),
    }
}
