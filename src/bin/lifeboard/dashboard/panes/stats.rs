//! The stats pane, and the line that stands in for it on a narrow screen.

use lifeboard::life::Rule;
use lifeboard::picture::Shade;
use ratatui::text::{Line, Span};

use super::{census, chart};
use crate::dashboard::area::{Area, PADDING, take_left, take_top};
use crate::dashboard::context::{Message, Screen, room_for_value};
use crate::dashboard::layout::StatsLayout;
use crate::dashboard::render::Role;
use crate::dashboard::wording::{self, fitted};

/// The columns of the upper border that the corners, the title and the blanks round the status
/// take.
const TAKEN_BESIDE_THE_STATUS: u16 = 12;

pub fn draw(screen: &mut Screen) {
    let context = screen.context;
    let stage = screen.stage;
    let layout = context.settings.layout.stats(context.fate().census().len());
    let (status, role) = status(screen);
    if !context.settings.layout.stats_line.is_empty() {
        return draw_line(screen, &status, role);
    }
    let block = match &stage.stats_title {
        Some(title) => screen.pane(title, true),
        None => screen
            .pane("Stats", false)
            .title(Line::from(screen.label(status, role)).right_aligned()),
    };
    screen.render(block, context.settings.layout.stats_pane);
    match &stage.stats {
        Some(draw) => draw(screen, context.settings.layout.stats_pane.inner(PADDING), layout),
        None => draw_usual(screen, layout),
    }
}

/// Draws the figures, the chart, what becomes of the run, and the rule.
pub fn draw_usual(screen: &mut Screen, layout: StatsLayout) {
    let timeline = screen.context.timeline();
    draw_figures(screen, layout.figures);
    chart::draw(screen, layout.chart);
    let context = screen.context;
    let mut area = layout.verdict;
    let verdict = wording::verdict(timeline, context.fate(), area.width.into());
    if context.fate().census().is_empty() {
        // With no census, the verdict on what becomes of the run may use its rows too.
        area.height += layout.census.height;
    }
    screen.paragraph(
        &mut area,
        &verdict.headline,
        if verdict.is_known { Role::Accent } else { Role::Muted },
    );
    screen.paragraph(&mut area, &verdict.sequel, Role::Muted);
    census::draw(screen, context.fate().census(), layout.census, layout.census_row_height);
    draw_rule(screen, &timeline.snapshot().rule, &mut { layout.rule });
}

/// Takes rows from the top of `area` for what a rule says. The title pane has its name.
pub fn draw_rule(screen: &mut Screen, rule: &Rule, area: &mut Area) {
    screen.line(area, "The rule", Role::Strong);
    screen.paragraph(area, &rule.in_words(), Role::Muted);
}

/// Draws the generation, the population, the number of cells in each state under a rule with more
/// than two, and the births and deaths of the last step.
pub fn draw_figures(screen: &mut Screen, mut area: Area) {
    let scene = screen.context.timeline().scene();
    let count = |screen: &mut Screen, area: &mut Area, label: &str, number: u128, role: Role| {
        screen.figure(area, label, fitted(number, room_for_value(*area, label)), role);
    };
    count(screen, &mut area, "Generation", scene.snapshot.generation.into(), Role::Strong);
    count(screen, &mut area, "Population", scene.population, Role::Strong);
    for (row, &(state, cells)) in scene.by_state.iter().enumerate() {
        // If only one row is left for several states, it shows their sum.
        if area.height == 1 && row + 1 < scene.by_state.len() {
            let rest = scene.by_state[row..].iter().map(|(_, cells)| cells).sum();
            return count(screen, &mut area, "  higher states", rest, Role::Text);
        }
        draw_state(screen, &mut area, "", state, fitted(cells, 7));
    }
    let Some(tally) = scene.tally else {
        // There is no count of births and deaths, as at the seed or at full speed on a large board.
        // Dashes keep the rows in their places.
        let labels =
            ["Just born", "Just died"].into_iter().filter(|_| scene.snapshot.rule.has_causes());
        return labels.for_each(|label| screen.figure(&mut area, label, "-", Role::Muted));
    };
    count(screen, &mut area, "Just born", tally.births, Role::Text);
    count(screen, &mut area, "Just died", tally.deaths(), Role::Text);
    // If they were the last cells, the message on the board says what they died of.
    if tally.deaths() > 0 && scene.population > 0 {
        count(screen, &mut area, " underpopulation", tally.underpopulation, Role::Muted);
        // `wrong_shape` counts the cells that would have survived with the same number of
        // neighbours in other places.
        let label = if tally.wrong_shape > 0 { " crowds or shape" } else { " overcrowding" };
        count(screen, &mut area, label, tally.overcrowding + tally.wrong_shape, Role::Muted);
    }
}

/// Takes the top row of `area` for a patch of the colour of `state`, then `label` and the state's
/// title, and `value` on the right.
pub fn draw_state(screen: &mut Screen, area: &mut Area, label: &str, state: u8, value: String) {
    let rule = &screen.context.timeline().snapshot().rule;
    let mut row = take_top(area, 1);
    let colour = screen.palette.shade(Shade::of_state(state, rule));
    screen.render(Span::styled("█", colour), take_left(&mut row, 2));
    screen.figure(
        &mut row,
        &format!("{label}{}", wording::state_title(rule, state)),
        value,
        Role::Text,
    );
}

/// Returns the words that say whether the board is running, paused or only a preview.
fn status(screen: &Screen) -> Message {
    let playback = &screen.context.workspace.document.playback;
    let generation = screen.context.timeline().generation();
    match playback.stop_at().filter(|&stop| stop > generation) {
        _ if screen.stage.is_a_preview => ("preview".into(), Role::Accent),
        _ if !playback.is_running() => ("paused".into(), Role::Warning),
        Some(stop) => (format!("until {}", fitted(stop, 9)), Role::Accent),
        None => {
            let room = screen
                .context
                .settings
                .layout
                .stats_pane
                .width
                .saturating_sub(TAKEN_BESIDE_THE_STATUS);
            (wording::running(playback, room.into()), Role::Accent)
        }
    }
}

/// Draws the single line that replaces the pane. The status is added if it fits.
fn draw_line(screen: &mut Screen, status: &str, role: Role) {
    let context = screen.context;
    let palette = screen.palette;
    let scene = screen.stage.scene;
    let mut area = context.settings.layout.stats_line;
    if let Some((text, role)) = &screen.stage.stats_line {
        return screen.line(&mut area, format!(" {text}"), *role);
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
    let status = palette.span(format!("  {status}"), role);
    if line.width() + status.width() <= area.width.into() {
        line.push_span(status);
    }
    screen.render(line, area);
}
