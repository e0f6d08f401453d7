//! The transport bar: the buttons that move through time, and the timeline.

use super::speed;
use crate::dashboard::area::{Area, take_left, take_right};
use crate::dashboard::context::Screen;
use crate::dashboard::input::Action;
use crate::dashboard::render::Role;
use crate::dashboard::target::{Target, TimeSpan};
use crate::dashboard::wording::fitted;

const LABEL: &str = "Time";
/// A button is drawn only if it leaves this many columns for the timeline and its label.
const ROOM_FOR_TIME: u16 = 13;
/// The columns for the number at the end of the timeline, with a blank before it.
const END_WIDTH: u16 = 5;

pub fn draw(screen: &mut Screen) {
    let layout = screen.context.settings.layout;
    let playback = &screen.context.workspace.document.playback;
    let mut row = layout.transport;
    if row.is_empty() {
        return;
    }
    take_left(&mut row, 1);
    if layout.speed.is_empty() {
        speed::draw_in_a_row(screen, &mut row, ROOM_FOR_TIME);
    }
    if playback.step > 1 {
        let button =
            screen.button(Action::StepSize, &format!("Step size {}", fitted(playback.step, 6)));
        if button.width() + ROOM_FOR_TIME <= row.width {
            screen.put_on_the_right(&mut row, vec![button]);
        }
    }
    let moving = [
        // The two words have the same length, so that no button moves under the pointer.
        (Action::RunOrPause, if playback.is_running() { "Pause" } else { "Run  " }),
        (Action::Step, "Step"),
        (Action::StepBack, "Back"),
        (Action::Restart, "Restart"),
    ];
    for button in moving.map(|(action, word)| screen.button(action, word)) {
        if button.width() + ROOM_FOR_TIME > row.width {
            break;
        }
        screen.put_on_the_left(&mut row, [button]);
    }
    let draw = screen.button(Action::Edit, "Draw");
    if draw.width() + ROOM_FOR_TIME + END_WIDTH <= row.width {
        screen.put_on_the_right(&mut row, vec![draw]);
    }
    screen.line(&mut take_left(&mut row, LABEL.len() as u16 + 1), LABEL, Role::Strong);
    take_right(&mut row, 1);
    if !row.is_empty() {
        draw_timeline(screen, row);
    }
}

/// Draws the timeline. It reaches from the run's first generation to the latest of these: the last
/// generation seen, the last edit, the generation at which the run settles and the one at which it
/// is to pause. `●` shows the present, `▲` an edit and `◆` where the run settles. The number
/// at its end is its last generation.
fn draw_timeline(screen: &mut Screen, mut area: Area) {
    let context = screen.context;
    let timeline = screen.context.timeline();
    // The first keyframe is where the timeline starts, and each later one is an edit.
    let edits =
        timeline.run().script.keyframes().iter().skip(1).map(|keyframe| keyframe.generation);
    let settled_at = context.fate().settled_at();
    let ends = [
        settled_at,
        context.workspace.document.playback.stop_at(),
        edits.clone().next_back(),
        Some(timeline.generation()),
    ];
    let last =
        ends.into_iter().flatten().fold(*timeline.scene().populations.span().end(), u64::max);
    let span = TimeSpan { first: timeline.first_generation(), last };
    if area.width >= ROOM_FOR_TIME {
        let end = format!(" {}", fitted(last, usize::from(END_WIDTH) - 1));
        screen.line(&mut take_right(&mut area, END_WIDTH), end, Role::Muted);
    }
    screen.add_target(area, Target::Time(span));

    let present = span.column_of(timeline.generation(), area);
    let line = (area.left()..area.right())
        .map(|x| if x < present { (x, "━", Role::Accent) } else { (x, "─", Role::Faint) });
    let edits = edits.map(|at| (span.column_of(at, area), "▲", Role::Warning));
    let end = settled_at.map(|at| (span.column_of(at, area), "◆", Role::Accent));
    for (x, glyph, role) in line.chain(end).chain(edits).chain([(present, "●", Role::Strong)]) {
        screen.render(screen.palette.span(glyph, role), Area { x, width: 1, ..area });
    }
}
