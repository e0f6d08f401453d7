//! What the stats say of the cell under the cursor: why it will live or die.

use super::pen_state;
use crate::dashboard::context::Context;
use crate::dashboard::layout::{Area, StatsLayout, take_top};
use crate::dashboard::panes::stats::{draw_figures, draw_state, draw_usual};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Message, Screen};
use crate::dashboard::wording;
use crate::life::{Point, Rect};

/// What is said of the cell takes this many rows, with the gap below it.
const CELL_ROWS: u16 = 5;

/// In a tall pane the cell takes the top of the chart, and in any other all below the figures.
pub fn stats(
    screen: &mut Screen,
    cursor: Point,
    selection: Option<Rect>,
    mut area: Area,
    mut layout: StatsLayout,
) {
    if !layout.rule.is_empty() {
        draw_cell(screen, cursor, selection, &mut take_top(&mut layout.chart, CELL_ROWS));
        return draw_usual(screen, layout);
    }
    draw_figures(screen, take_top(&mut area, layout.figures.height));
    take_top(&mut area, 1);
    draw_cell(screen, cursor, selection, &mut area);
    take_top(&mut area, 1);
    screen.paragraph(
        &mut area,
        &wording::rule_in_words(&screen.context.timeline().snapshot().rule),
        Role::Muted,
    );
}

pub fn stats_line(cursor: Point, context: &Context) -> Message {
    let present = context.timeline().snapshot();
    let [state, sight, outcome] = wording::inspection(present, present.board.space().wrap(cursor));
    let first = if present.rule.is_plain() { sight.replace("live ", "") } else { state };
    (format!("{first}. {outcome}"), Role::Accent)
}

fn draw_cell(screen: &mut Screen, cursor: Point, selection: Option<Rect>, area: &mut Area) {
    let present = screen.context.timeline().snapshot();
    if let Some(Rect { width, height, .. }) = selection {
        screen.figure(area, "Selected", format!("{width}x{height}"), Role::Accent);
    }
    let cell = present.board.space().wrap(cursor);
    let [state, sight, outcome] = wording::inspection(present, cell);
    screen.paragraph(area, &format!("{cell} is {state}"), Role::Strong);
    if !sight.is_empty() {
        let has_legend = present.rule.is_plain() && sight.len() + 2 <= area.width.into();
        screen.line(area, format!("{}{sight}", if has_legend { "● " } else { "" }), Role::Accent);
    }
    screen.line(area, outcome, Role::Text);
    if present.rule.states() > 2 {
        draw_state(screen, area, "Pen ", pen_state(screen.context), String::new());
    }
}
