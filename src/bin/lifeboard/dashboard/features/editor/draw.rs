//! What the stats pane shows while the editor is open: the size of the selection, the brush's
//! symmetry, and why the cell under the cursor will live or die.

use lifeboard::life::rule::Inspection;
use lifeboard::life::{Point, Rect};

use super::{Editor, brush};
use crate::dashboard::area::{Area, take_top};
use crate::dashboard::context::{Context, Message, Screen};
use crate::dashboard::layout::StatsLayout;
use crate::dashboard::panes::stats::{draw_figures, draw_state, draw_usual};
use crate::dashboard::render::Role;
use crate::dashboard::wording;

/// The description of the cell at the cursor takes this many rows, including the gap below it.
const CELL_ROWS: u16 = 5;
const FOR_A_SEARCH: &str = "A search may choose it.";

/// Draws the stats pane for the editor. If the pane is tall enough to have a place for the rule, it
/// keeps its usual layout, and the editor's lines take the top of the chart's place. Otherwise
/// those lines and the rule in words take all the room below the figures.
pub fn stats(
    screen: &mut Screen,
    editor: &Editor,
    cursor: Point,
    mut area: Area,
    mut layout: StatsLayout,
) {
    if !layout.rule.is_empty() {
        draw_tool(screen, editor, &mut layout.chart);
        draw_cell(screen, cursor, &mut take_top(&mut layout.chart, CELL_ROWS));
        return draw_usual(screen, layout);
    }
    draw_figures(screen, take_top(&mut area, layout.figures.height));
    take_top(&mut area, 1);
    draw_tool(screen, editor, &mut area);
    draw_cell(screen, cursor, &mut area);
    take_top(&mut area, 1);
    let rule = screen.context.timeline().snapshot().rule.in_words();
    screen.whole_paragraph(&mut area, &rule, Role::Muted);
}

/// Describes the cell at the cursor in a few words, for a screen on which the stats have only one
/// line.
pub fn stats_line(cursor: Point, context: &Context) -> Message {
    let timeline = context.timeline();
    let present = timeline.snapshot();
    let cell = present.board.space().wrap(cursor);
    if timeline.run().unknown.contains(cell) {
        return (format!("Unknown. {FOR_A_SEARCH}"), Role::Accent);
    }
    let Inspection { state, neighbours, outcome } = inspection(cell, context);
    let first = if present.rule.has_causes() { neighbours.replace("live ", "") } else { state };
    (format!("{first}. {outcome}"), Role::Accent)
}

/// Draws the size of the selection, the offset of its top left corner from that of the previous
/// selection, and the brush's symmetry.
fn draw_tool(screen: &mut Screen, editor: &Editor, area: &mut Area) {
    if let Some(selection @ Rect { width, height, .. }) = editor.selection(screen.context) {
        screen.figure(area, "Selected", format!("{width}x{height}"), Role::Accent);
        if let Some(Point { x, y }) =
            editor.selected_before.map(|it| selection.corner() - it.corner())
        {
            screen.figure(area, "From the last", format!("{x:+},{y:+}"), Role::Accent);
        }
    }
    if let Some(symmetry) = brush::symmetry_of(screen.context.settings.brush) {
        screen.figure(area, "Mirror", symmetry, Role::Accent);
    }
}

/// Draws the state of the cell at the cursor, what neighbours it has, and what becomes of
/// it. Under a rule with more than two states, it also draws the brush's state.
fn draw_cell(screen: &mut Screen, cursor: Point, area: &mut Area) {
    let present = screen.context.timeline().snapshot();
    let cell = present.board.space().wrap(cursor);
    if screen.context.timeline().run().unknown.contains(cell) {
        screen.paragraph(area, &format!("{cell} is unknown"), Role::Strong);
        return screen.paragraph(area, FOR_A_SEARCH, Role::Text);
    }
    let Inspection { state, neighbours, outcome } = inspection(cell, screen.context);
    screen.paragraph(area, &format!("{cell} is {state}"), Role::Strong);
    if !neighbours.is_empty() {
        let has_legend = present.rule.has_causes() && neighbours.len() + 2 <= area.width.into();
        screen.paragraph(
            area,
            &format!("{}{neighbours}", if has_legend { "● " } else { "" }),
            Role::Accent,
        );
    }
    screen.paragraph(area, &outcome, Role::Text);
    if present.rule.states() > 2 {
        draw_state(screen, area, "Pen ", brush::in_use(screen.context).state, String::new());
    }
}

/// Explains a cell of the board, but not what becomes of it if the fate is hidden.
fn inspection(cell: Point, context: &Context) -> Inspection {
    let inspection = wording::inspection(context.timeline().snapshot(), cell);
    match context.fate().secret_of_a_cell() {
        Some(secret) => Inspection { outcome: secret.into(), ..inspection },
        None => inspection,
    }
}
