//! The board's border: what is on the board along the top, and how to read it along the bottom.

use ratatui::text::{Line, Span};

use crate::dashboard::input::Action;
use crate::dashboard::render::Role;
use crate::dashboard::widgets::text::{shortened, width};
use crate::dashboard::widgets::{Screen, Stage};
use crate::dashboard::wording::{fitted, rule_title};
use crate::dashboard::zoom::Zoom;
use crate::life::{Point, Rule};
use crate::picture::Colouring;

/// A label in the border has a blank on each side, and a piece of the line after it.
const LABEL_OVERHEAD: usize = 3;
/// Where room is short, a longer rule is cut. The about page has it whole.
const LONGEST_RULE: usize = 18;

pub fn draw(screen: &mut Screen, shows_life: bool) {
    let (stage, area) = (screen.stage, screen.context.layout.board_pane);
    let (room, mode) = (usize::from(area.width).saturating_sub(2), stage.activity);
    let (name, details) =
        titles(stage, room.saturating_sub(mode.map_or(0, |mode| mode.len() + LABEL_OVERHEAD)));
    let mut block = screen.pane(&name, false);
    for detail in details {
        block = block.title(screen.label(detail, Role::Muted));
    }
    if let Some(mode) = mode {
        block = block.title(Line::from(screen.label(mode, Role::Chosen)).right_aligned());
    }

    let place = screen.label(place(stage), Role::Muted);
    let notes = notes(screen, shows_life);
    let note = notes.into_iter().find(|note| note.width() <= room).unwrap_or_default();
    if note.width() + place.width() < room {
        block = block.title_bottom(Line::from(place).right_aligned());
    }
    screen.render(block.title_bottom(note), area);
}

/// The pattern's name, and as much of its rule and universe as there is room for beside that.
fn titles(stage: &Stage, room: usize) -> (String, Vec<String>) {
    let (name, snapshot) = (stage.name.unwrap_or("Board"), &stage.scene.snapshot);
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

fn place(Stage { scene, camera, .. }: &Stage) -> String {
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
    let (context, stage, timeline) = (screen.context, screen.stage, screen.context.timeline());
    let line = |text: String, role| Line::from(screen.label(text, role));
    if stage.scene.population == 0 {
        return vec![line("empty".into(), Role::Muted)];
    }
    if !shows_life {
        return Vec::from_iter(whereabouts(screen).map(|text| line(text, Role::Accent)));
    }
    match (context.document.colouring, timeline.meeting_worth_telling()) {
        _ if !stage.scene.snapshot.rule.is_plain() => Vec::new(),
        (Colouring::Next | Colouring::Changes, _) => legends(screen),
        (_, Some(meeting)) if !stage.is_a_preview && context.document.cursor.is_none() => {
            let (at, key) = (fitted(meeting, 9), context.key(Action::RerunOnPlane));
            let hits = if meeting > timeline.generation() { "will hit" } else { "hit" };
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
    let (context, palette, zoom) = (screen.context, screen.palette, screen.stage.camera.zoom());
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
    match context.document.colouring {
        _ if zoom < Zoom::LARGE => {
            vec![key(&[(&context.key(Action::ZoomIn), "zooms in to the marks", Role::Accent)])]
        }
        Colouring::Next => vec![key(&forecast), key(&forecast[1..])],
        _ => vec![key(&[("+", "just born", Role::Birth), ("x", "just died", Role::Death)])],
    }
}

/// Where the cells are, when none is in view.
fn whereabouts(screen: &Screen) -> Option<String> {
    let Stage { scene, camera, .. } = screen.stage;
    let (bounds, space) = (scene.bounds?, scene.snapshot.board.space());
    let centre = space.wrap_about(camera.centre(), bounds.centre());
    let nearest = bounds.nearest_to(centre);
    let (way, key) = (nearest - centre, screen.context.key(Action::Fit));
    if way == Point::ORIGIN {
        return Some(format!("cells lie out of view; {key} fits them"));
    }
    let third =
        |part: i64| if part.abs() < way.distance() / 2 { 1 } else { (part.signum() + 1) as usize };
    let arrow = [['↖', '↑', '↗'], ['←', '·', '→'], ['↙', '↓', '↘']][third(way.y)][third(way.x)];
    Some(format!("cells lie {} {arrow}; {key} fits them", fitted(way.distance() as u64, 7)))
}
