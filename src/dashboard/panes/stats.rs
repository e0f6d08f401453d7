//! The stats pane, and the line that stands in for it on a narrow screen.

use ratatui::text::Line;

use super::{Screen, chart, findings};
use crate::dashboard::palette::Role;
use crate::dashboard::state::App;
use crate::life::count::{counted, fitted};

pub fn draw(screen: &mut Screen) {
    let (app, layout) = (screen.app, screen.app.layout);
    let (status, role) = status(app);
    if !layout.stats_line.is_empty() {
        return draw_line(screen, &status, role);
    }
    let block =
        screen.pane("Stats", false).title(Line::from(screen.label(status, role)).right_aligned());
    screen.render(block, layout.stats_pane);

    let mut area = layout.figures;
    let room = usize::from(area.width);
    let pair = |label: &str, a: u128, b: u128| {
        let each = room.saturating_sub(label.len() + 3) / 2;
        format!("{}, {}", brief(a, each), brief(b, each))
    };
    let tally = app.scene.tally;
    screen.figure(
        &mut area,
        "Generation",
        fitted(app.scene.snapshot.generation, room.saturating_sub(11)),
        Role::Strong,
    );
    screen.figure(
        &mut area,
        "Population",
        fitted(app.scene.population, room.saturating_sub(11)),
        Role::Strong,
    );
    let changes = tally.map(|tally| pair("Born, died", tally.births, tally.deaths()));
    screen.figure(&mut area, "Born, died", changes.as_deref().unwrap_or("-"), Role::Text);
    for (label, deaths) in [
        (" underpopulation", tally.map(|tally| tally.underpopulation)),
        (" overcrowding", tally.map(|tally| tally.overcrowding)),
    ] {
        let deaths = deaths.map(|deaths| brief(deaths, room.saturating_sub(label.len() + 1)));
        screen.figure(&mut area, label, deaths.as_deref().unwrap_or("-"), Role::Muted);
    }
    let asked = app.playback.speed.to_string();
    let reached = app.playback.speed_reached().map(|rate| rate.round() as u128);
    let speed = reached.map_or(asked.clone(), |rate| {
        format!("{} of {asked}", brief(rate, room.saturating_sub(asked.len() + 10)))
    });
    screen.figure(&mut area, "Speed", speed, Role::Text);

    if app.editor.is_some() {
        let below_figures = if layout.chart.is_empty() {
            layout.findings
        } else {
            layout.chart.union(layout.findings)
        };
        findings::draw_cell(screen, below_figures);
    } else {
        chart::draw(screen, layout.chart);
        findings::draw_fate(screen, layout.findings);
    }
}

/// In full if it fits `room`, else as `12k` or `3.4M`.
fn brief(number: u128, room: usize) -> String {
    let full = fitted(number, room);
    if (full.len() <= room && !full.contains('e')) || number < 1000 {
        return full;
    }
    let thousands = number.ilog10() / 3;
    let value = number as f64 / 1000f64.powi(thousands as i32);
    match b" kMGT".get(thousands as usize) {
        Some(&unit) => format!("{value:.*}{}", usize::from(value < 9.95), char::from(unit)),
        None => format!("{:.0e}", number as f64),
    }
}

fn status(app: &App) -> (String, Role) {
    match app.playback.stop_at.filter(|&stop| stop > app.generation()) {
        _ if !app.playback.is_running() => ("paused".into(), Role::Warning),
        Some(stop) => (format!("until {}", fitted(stop, 9)), Role::Accent),
        None => ("running".into(), Role::Accent),
    }
}

fn draw_line(screen: &mut Screen, status: &str, role: Role) {
    let (app, palette) = (screen.app, screen.palette);
    if let Some(editor) = &app.editor {
        let now = &app.scene.snapshot;
        let neighbours = now.board.neighbourhood(editor.cursor).live_neighbours();
        let text = format!(
            " {}. {}",
            counted(neighbours, "neighbour"),
            findings::in_words(now.rule.cause(now.board.neighbourhood(editor.cursor)))
        );
        return screen.render(palette.span(text, Role::Accent), app.layout.stats_line);
    }
    let mut line = Line::from_iter([
        palette.span(" Generation ", Role::Muted),
        palette.span(fitted(app.scene.snapshot.generation, 7), Role::Strong),
        palette.span(" Population ", Role::Muted),
        palette.span(fitted(app.scene.population, 7), Role::Strong),
    ]);
    for extra in [
        palette.span(format!("  {status}"), role),
        palette.span(format!(" {}", app.playback.speed), Role::Muted),
    ] {
        if line.width() + extra.width() <= app.layout.stats_line.width.into() {
            line.push_span(extra);
        }
    }
    screen.render(line, app.layout.stats_line);
}
