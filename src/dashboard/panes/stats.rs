//! The stats pane, and the line that stands in for it on a narrow screen.

use ratatui::text::{Line, Span};

use super::palette::Role;
use super::rules;
use super::screen::{Screen, room_for_value};
use super::{chart, fate, seed_facts, stamp};
use crate::dashboard::input::Action;
use crate::dashboard::layout::{Area, PADDING, take_left, take_top};
use crate::dashboard::state::{App, Editor, Mode};
use crate::dashboard::wording::{self, fitted};
use crate::picture::Shade;

/// What is said of the cell under the cursor takes this many rows, with the gap below it.
const CELL_FACT_ROWS: u16 = 5;
/// The generation and the population.
const FIGURE_ROWS_WITH_A_STAMP: u16 = 2;

pub fn draw(screen: &mut Screen) {
    let (app, layout) = (screen.app, screen.app.stats_layout());
    let (status, role) = status(app);
    if !app.layout.stats_line.is_empty() {
        return draw_line(screen, &status, role);
    }
    let mut block =
        screen.pane("Stats", false).title(Line::from(screen.label(status, role)).right_aligned());
    if matches!(app.mode, Mode::Board) && app.editor.is_none() {
        let more = format!("{} more", app.keymap.label(Action::About));
        block = block.title_bottom(Line::from(screen.label(more, Role::Muted)).right_aligned());
    }
    screen.render(block, app.layout.stats_pane);

    let mut inside = app.layout.stats_pane.inner(PADDING);
    if let Some(preview) = app.preview() {
        return seed_facts::draw_preview(screen, preview, inside);
    }
    if let Mode::Stamp(floating) = app.mode.behind_any_page() {
        draw_figures(screen, take_top(&mut inside, FIGURE_ROWS_WITH_A_STAMP));
        take_top(&mut inside, 1);
        return stamp::draw(screen, floating, inside);
    }
    draw_figures(screen, take_top(&mut inside, layout.figures.height));
    take_top(&mut inside, 1);
    if app.is_typing_seed() {
        return seed_facts::draw_examples(screen, inside);
    }
    let (mut chart, rule) = (layout.chart, &app.timeline.snapshot().rule);
    match &app.editor {
        Some(editor) if layout.rule.is_empty() => {
            draw_cell(screen, editor, &mut inside);
            take_top(&mut inside, 1);
            return screen.paragraph(&mut inside, &wording::rule_in_words(rule), Role::Muted);
        }
        Some(editor) => draw_cell(screen, editor, &mut take_top(&mut chart, CELL_FACT_ROWS)),
        None => {}
    }
    chart::draw(screen, chart);
    fate::draw(screen, layout);
    rules::draw_summary(screen, rule, &mut { layout.rule });
}

fn draw_figures(screen: &mut Screen, mut area: Area) {
    let (app, scene) = (screen.app, screen.app.timeline.scene());
    let count = |screen: &mut Screen, area: &mut Area, label: &str, number: u128, role: Role| {
        screen.figure(area, label, fitted(number, room_for_value(*area, label)), role);
    };
    count(screen, &mut area, "Generation", scene.snapshot.generation.into(), Role::Strong);
    count(screen, &mut area, "Population", scene.population, Role::Strong);
    let speed = wording::speed(app.playback.speed(), app.playback.speed_reached());
    screen.figure(&mut area, "Speed", speed, Role::Text);
    for (row, &(state, cells)) in scene.by_state.iter().enumerate() {
        if area.height == 1 && row + 1 < scene.by_state.len() {
            let rest = scene.by_state[row..].iter().map(|(_, cells)| cells).sum();
            return count(screen, &mut area, "  higher states", rest, Role::Text);
        }
        draw_state(screen, &mut area, "", state, fitted(cells, 7));
    }
    let Some(tally) = scene.tally else { return };
    count(screen, &mut area, "Just born", tally.births, Role::Text);
    count(screen, &mut area, "Just died", tally.deaths(), Role::Text);
    if tally.deaths() > 0 {
        count(screen, &mut area, " underpopulation", tally.underpopulation, Role::Muted);
        let label = if tally.wrong_shape > 0 { " crowds or shape" } else { " overcrowding" };
        count(screen, &mut area, label, tally.overcrowding + tally.wrong_shape, Role::Muted);
    }
}

/// Why the cell under the cursor will live or die.
fn draw_cell(screen: &mut Screen, editor: &Editor, area: &mut Area) {
    let (present, space) = (screen.app.timeline.snapshot(), screen.app.timeline.space());
    if let Some(selection) = editor.selection(space) {
        screen.figure(
            area,
            "Selected",
            format!("{}x{}", selection.width, selection.height),
            Role::Accent,
        );
    }
    let cell = space.wrap(editor.cursor);
    let [state, sight, outcome] = wording::inspection(present, cell);
    screen.paragraph(area, &format!("{cell} is {state}"), Role::Strong);
    if !sight.is_empty() {
        let has_legend = present.rule.is_plain() && sight.len() + 2 <= area.width.into();
        screen.line(area, format!("{}{sight}", if has_legend { "● " } else { "" }), Role::Accent);
    }
    screen.line(area, outcome, Role::Text);
    if present.rule.states() > 2 {
        draw_state(screen, area, "Pen ", screen.app.pen_state(), String::new());
    }
}

/// Takes the top row of `area` for a state, after a patch of its colour.
fn draw_state(screen: &mut Screen, area: &mut Area, label: &str, state: u8, value: String) {
    let (rule, mut row) = (&screen.app.timeline.snapshot().rule, take_top(area, 1));
    let colour = screen.palette.shade(Shade::of_state(state, rule));
    screen.render(Span::styled("█", colour), take_left(&mut row, 2));
    screen.figure(
        &mut row,
        &format!("{label}{}", wording::state_title(rule, state)),
        value,
        Role::Text,
    );
}

fn status(app: &App) -> (String, Role) {
    match app.playback.stop_at.filter(|&stop| stop > app.timeline.generation()) {
        _ if app.preview().is_some() => ("preview".into(), Role::Accent),
        _ if !app.playback.is_running() => ("paused".into(), Role::Warning),
        Some(stop) => (format!("until {}", fitted(stop, 9)), Role::Accent),
        None => ("running".into(), Role::Accent),
    }
}

fn draw_line(screen: &mut Screen, status: &str, role: Role) {
    let (app, palette, mut area) = (screen.app, screen.palette, screen.app.layout.stats_line);
    let scene = app.on_the_board().0;
    if let Mode::Stamp(floating) = &app.mode {
        let (sentence, role) = stamp::forecast(app);
        return screen.line(&mut area, format!(" {}: {sentence}", stamp::phase(floating)), role);
    }
    if let Some(editor) = app.editor.as_ref().filter(|_| app.preview().is_none()) {
        let [state, sight, outcome] =
            wording::inspection(&scene.snapshot, app.timeline.space().wrap(editor.cursor));
        let first = if scene.snapshot.rule.is_plain() { sight.replace("live ", "") } else { state };
        return screen.line(&mut area, format!(" {first}. {outcome}"), Role::Accent);
    }
    let figures = |generation: &str, population: &str, room: usize| {
        Line::from_iter([
            palette.span(generation, Role::Muted),
            palette.span(fitted(scene.snapshot.generation, room), Role::Strong),
            palette.span(population, Role::Muted),
            palette.span(fitted(scene.population, room), Role::Strong),
        ])
    };
    let in_full = Some(figures(" Generation ", " Population ", 7));
    let mut line = in_full
        .filter(|line| line.width() <= area.width.into())
        .unwrap_or_else(|| figures(" Gen ", " Pop ", 4));
    let speed = wording::speed(app.playback.speed(), None);
    for extra in
        [palette.span(format!("  {status}"), role), palette.span(format!(" {speed}"), Role::Muted)]
    {
        if line.width() + extra.width() <= area.width.into() {
            line.push_span(extra);
        }
    }
    screen.render(line, area);
}
