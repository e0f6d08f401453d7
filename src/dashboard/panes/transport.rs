//! The transport bar: the buttons that move through time, the timeline, and the speed.

use ratatui::text::Line;

use crate::dashboard::input::Action;
use crate::dashboard::layer::{Target, TimeSpan};
use crate::dashboard::layout::{Area, take_left, take_right};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::Screen;
use crate::dashboard::wording::{self, fitted};

/// From this many columns on, the buttons have words beside their signs.
const WIDE: u16 = 120;
/// With fewer columns than this, the buttons for the step size and for drawing are left out.
const NARROW: u16 = 72;
const SPEED_WIDTH: u16 = 7;
const SHORTEST_TIMELINE: u16 = 5;

pub fn draw(screen: &mut Screen) {
    let (mut row, playback) = (screen.context.layout.transport, &screen.context.document.playback);
    if row.is_empty() {
        return;
    }
    let (is_wide, is_narrow) = (row.width >= WIDE, row.width < NARROW);
    let either = |short: &'static str, long: &'static str| if is_wide { long } else { short };
    take_left(&mut row, 1);
    let stepping = [
        (Action::Restart, either("|◀", "|◀ Restart")),
        (Action::StepBack, either("◀", "◀ Step back")),
        // The two words have the same length, so that no button moves under the pointer.
        (Action::RunOrPause, if playback.is_running() { "Pause" } else { " Run " }),
        (Action::Step, either("▶", "Step ▶")),
    ];
    screen.put_on_the_left(&mut row, stepping.map(|(action, word)| screen.button(action, word)));
    if !is_narrow {
        let step = format!("{}{}", either("", "Step size "), fitted(playback.step, 6));
        screen.put_on_the_right(
            &mut row,
            vec![screen.button(Action::StepSize, &step), screen.button(Action::Edit, "Draw")],
        );
    }
    let [slower, faster] = [Action::Slower, Action::Faster].map(|action| screen.button(action, ""));
    if slower.width() + SPEED_WIDTH + faster.width() <= row.width {
        screen.put_on_the_right(&mut row, vec![faster]);
        let mut area = take_right(&mut row, SPEED_WIDTH);
        take_right(&mut area, 1);
        screen.render(
            Line::from(screen.palette.span(wording::speed(playback.speed()), Role::Text))
                .centered(),
            area,
        );
        screen.put_on_the_right(&mut row, vec![slower]);
    }
    take_right(&mut row, 1);
    if row.width >= SHORTEST_TIMELINE {
        draw_timeline(screen, row);
    }
}

/// Draws the timeline. It reaches from the run's first generation to the latest of these: the last
/// generation seen, the last edit, the generation at which the run settles and the one at which it
/// is to pause. `●` marks the present, `▲` an edit and `◆` where the run settles.
fn draw_timeline(screen: &mut Screen, area: Area) {
    let (context, timeline) = (screen.context, screen.context.timeline());
    // The first keyframe is where the timeline starts, and each later one is an edit.
    let edits =
        timeline.run().script.keyframes().iter().skip(1).map(|keyframe| keyframe.generation);
    let settled_at = timeline.settled_at().filter(|_| !context.hides_the_fate());
    let ends = [
        settled_at,
        context.document.playback.stop_at,
        edits.clone().next_back(),
        Some(timeline.generation()),
    ];
    let last =
        ends.into_iter().flatten().fold(*timeline.scene().populations.span().end(), u64::max);
    let span = TimeSpan { first: timeline.first_generation(), last };
    screen.mark(area, Target::Time(span));

    let present = span.column_of(timeline.generation(), area);
    let line = (area.left()..area.right())
        .map(|x| if x < present { (x, "━", Role::Accent) } else { (x, "─", Role::Faint) });
    let edits = edits.map(|at| (span.column_of(at, area), "▲", Role::Warning));
    let end = settled_at.map(|at| (span.column_of(at, area), "◆", Role::Accent));
    for (x, glyph, role) in line.chain(end).chain(edits).chain([(present, "●", Role::Strong)]) {
        screen.render(screen.palette.span(glyph, role), Area { x, width: 1, ..area });
    }
}
