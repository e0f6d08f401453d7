//! The board's border: what is on the board along the top, and how to read it along the bottom.

use ratatui::text::{Line, Span};

use super::palette::Role;
use super::screen::Screen;
use super::text::{shortened, width};
use crate::dashboard::input::Action;
use crate::dashboard::state::{App, Mode};
use crate::dashboard::wording::{fitted, rule_title};
use crate::dashboard::zoom::Zoom;
use crate::life::{Point, Rule};
use crate::picture::Colouring;

/// A label in the border has a blank on each side, and a piece of the line after it.
const LABEL_OVERHEAD: usize = 3;
/// Where room is short, a longer rule is cut. The about page has it whole.
const LONGEST_RULE: usize = 18;

pub fn draw(screen: &mut Screen, shows_life: bool) {
    let (app, area) = (screen.app, screen.app.layout.board_pane);
    let room = usize::from(area.width).saturating_sub(2);
    let mode = match app.mode.behind_any_page() {
        _ if app.preview().is_some() => Some("preview"),
        Mode::Stamp(_) => Some("stamping"),
        _ if app.editor.is_some() => Some("editing"),
        _ => app.camera.is_following_on_request().then_some("following"),
    };
    let (name, details) =
        titles(app, room.saturating_sub(mode.map_or(0, |mode| mode.len() + LABEL_OVERHEAD)));
    let mut block = screen.pane(&name, false);
    for detail in details {
        block = block.title(screen.label(detail, Role::Muted));
    }
    if let Some(mode) = mode {
        block = block.title(Line::from(screen.label(mode, Role::Chosen)).right_aligned());
    }

    let place = screen.label(place(app), Role::Muted);
    let notes = notes(screen, shows_life);
    let note = notes.into_iter().find(|note| note.width() <= room).unwrap_or_default();
    if note.width() + place.width() < room {
        block = block.title_bottom(Line::from(place).right_aligned());
    }
    screen.render(block.title_bottom(note), area);
}

/// The pattern's name, and as much of its rule and universe as there is room for beside that.
fn titles(app: &App, room: usize) -> (String, Vec<String>) {
    let description =
        app.preview().map_or(&app.timeline.run().seed.description, |it| &it.start.description);
    let name = description.name().unwrap_or("Board");
    let snapshot = &app.on_the_board().0.snapshot;
    let (rule, space) = (snapshot.rule.to_string(), snapshot.board.space().to_string());
    let rule = shortened(&rule, LONGEST_RULE);
    let short_rule = snapshot.rule.name().map_or(rule.clone(), str::to_owned);
    let most_telling = if snapshot.rule == Rule::conway() { &space } else { &short_rule }.clone();
    let richest_first = [
        vec![rule_title(&snapshot.rule), space.clone()],
        vec![rule, space.clone()],
        vec![short_rule, space],
        vec![most_telling],
    ];
    let needed =
        |details: &[String]| details.iter().map(|text| width(text) + LABEL_OVERHEAD).sum::<usize>();
    // A very long name leaves some room for the rest. The about page has it whole.
    let name = shortened(name, (room * 2 / 3).max(26).min(room.saturating_sub(2)));
    let details =
        richest_first.into_iter().find(|details| width(&name) + 2 + needed(details) <= room);
    (name, details.unwrap_or_default())
}

fn place(app: &App) -> String {
    let (scene, camera) = app.on_the_board();
    let centre = scene.snapshot.board.space().wrap(camera.centre());
    let signed = |value: i64| {
        if value.abs() < 1_000_000_000 {
            value.to_string()
        } else {
            format!("{:.3e}", value as f64)
        }
    };
    format!("{} at ({},{})", camera.zoom().ratio(), signed(centre.x), signed(centre.y))
}

/// The most pressing thing to say, in ever shorter forms.
fn notes(screen: &Screen, shows_life: bool) -> Vec<Line<'static>> {
    let app = screen.app;
    let line = |text: String, role| Line::from(screen.label(text, role));
    if app.on_the_board().0.population == 0 {
        return vec![line("empty".into(), Role::Muted)];
    }
    if !shows_life {
        return Vec::from_iter(whereabouts(app).map(|text| line(text, Role::Accent)));
    }
    match (app.settings.colouring, app.timeline.findings().meeting) {
        _ if !app.on_the_board().0.snapshot.rule.is_plain() => Vec::new(),
        (Colouring::Next | Colouring::Changes, _) => legends(screen),
        (_, Some(meeting))
            if app.preview().is_none() && app.editor.is_none() && app.minds_the_edge() =>
        {
            let (at, key) = (fitted(meeting, 9), app.keymap.label(Action::RerunOnPlane));
            let hits = if meeting > app.timeline.generation() { "will hit" } else { "hit" };
            let forms = [
                format!(
                    "{hits} itself across the edge at generation {at}; {key} reruns it on the plane"
                ),
                format!("{hits} itself across the edge at generation {at}"),
                format!("wraps into itself at {at}"),
            ];
            forms.map(|text| line(text, Role::Muted)).into()
        }
        _ => Vec::new(),
    }
}

fn legends(screen: &Screen) -> Vec<Line<'static>> {
    let (app, palette) = (screen.app, screen.palette);
    let zoom = app.on_the_board().1.zoom();
    let key = |entries: &[(&str, &str, Role)]| {
        let spans = entries.iter().flat_map(|&(sign, meaning, role)| {
            [
                palette.span(format!(" {sign} "), role),
                palette.span(format!("{meaning} "), Role::Muted),
            ]
        });
        Line::from(spans.collect::<Vec<Span>>())
    };
    let forecast = [
        ("0-8", "neighbours", Role::Text),
        ("+", "born", Role::Birth),
        ("=", "survives", Role::Text),
        ("x", "dies", Role::Death),
    ];
    match app.settings.colouring {
        _ if zoom < Zoom::LARGE => {
            vec![key(&[(&app.keymap.label(Action::ZoomIn), "zooms in to the marks", Role::Accent)])]
        }
        Colouring::Next => vec![key(&forecast), key(&forecast[1..])],
        _ => vec![key(&[("+", "just born", Role::Birth), ("x", "just died", Role::Death)])],
    }
}

/// Where the cells are, when none is in view.
fn whereabouts(app: &App) -> Option<String> {
    let (scene, camera) = app.on_the_board();
    let (bounds, space) = (scene.bounds?, scene.snapshot.board.space());
    let centre = space.wrap_about(camera.centre(), bounds.centre());
    let nearest = bounds.nearest_to(centre);
    let (way, key) = (nearest - centre, app.keymap.label(Action::Fit));
    if way == Point::ORIGIN {
        return Some(format!("cells lie out of view; {key} fits them"));
    }
    let third =
        |part: i64| if part.abs() < way.distance() / 2 { 1 } else { (part.signum() + 1) as usize };
    let arrow = [['↖', '↑', '↗'], ['←', '·', '→'], ['↙', '↓', '↘']][third(way.y)][third(way.x)];
    Some(format!("cells lie {} {arrow}; {key} fits them", fitted(way.distance() as u64, 7)))
}
