//! The border of the board pane, and the labels in it.
//!
//! ```text
//! ╭ Board ─ name or tabs ──────────────── activity ─ universe ╮
//! │                                                           │
//! ╰ a note or a legend ───────── the cell under the pointer ──╯
//! ```

use ratatui::layout::Margin;
use ratatui::text::{Line, Span};

use super::{seam, speed, tabs};
use crate::dashboard::document::SpeedChoice;
use crate::dashboard::input::Action;
use crate::dashboard::layout::{Area, bottom_of, take_left, take_right, top_of};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::text::{shortened, width};
use crate::dashboard::widgets::{Message, Screen, Stage};
use crate::dashboard::wording::{fitted, rule_in_brief};
use crate::dashboard::zoom::Zoom;
use crate::engine::Snapshot;
use crate::life::Point;
use crate::picture::{Colouring, Shade};

/// The columns that a label takes besides its text: a blank on each side, and one character of the
/// border's line after it.
const LABEL_OVERHEAD: u16 = 3;
const TITLE: &str = "Board";

/// What the board has in view, which the notes go by.
#[derive(Clone, Copy)]
pub struct InView {
    /// Whether there is any live cell.
    pub life: bool,
    pub seam: bool,
}

pub fn draw(screen: &mut Screen, in_view: InView) {
    let area = screen.context.layout.board_pane;
    screen.render(screen.pane(TITLE, false), area);
    let between_the_corners = area.inner(Margin::new(1, 0));
    draw_titles(screen, top_of(between_the_corners, 1));

    let mut row = bottom_of(between_the_corners, 1);
    let pointed_at = cell_under_the_pointer(screen).map(|text| (text, Role::Accent));
    if let Some((text, role)) = pointed_at.or_else(|| scale(screen)) {
        draw_on_the_right(screen, &mut row, text, role);
    }
    let fitting = notes(screen, in_view).into_iter().find(|it| it.width() <= row.width.into());
    screen.render(fitting.unwrap_or_default(), row);
}

/// Draws the pattern's name or the tabs, what the user is doing, and the universe if there is room.
fn draw_titles(screen: &mut Screen, mut row: Area) {
    /// A longer name is cut short to make room for the universe. The page of facts has it in full.
    const NAME_BEFORE_THE_UNIVERSE: usize = 26;
    let (stage, tab_count) = (screen.stage, screen.context.tabs.count());
    take_left(&mut row, TITLE.len() as u16 + LABEL_OVERHEAD);
    let has_tabs = tab_count > 1 && !stage.is_a_preview;
    let room_for_the_name = match &stage.name {
        _ if has_tabs => tab_count as u16 * LABEL_OVERHEAD,
        Some(name) => width(name).min(NAME_BEFORE_THE_UNIVERSE) as u16 + 2,
        None => 0,
    };
    let taken_by = |text: &str| text.len() as u16 + LABEL_OVERHEAD;
    let universe = stage.scene.snapshot.board.space().to_string();
    if room_for_the_name + taken_by(&universe) + stage.activity.map_or(0, taken_by) <= row.width {
        draw_on_the_right(screen, &mut row, universe, Role::Muted);
    }
    if let Some(activity) = stage.activity {
        draw_on_the_right(screen, &mut row, activity.into(), Role::Chosen);
    }
    if has_tabs {
        tabs::draw(screen, row);
    } else if let (Some(name), room @ 1..) = (&stage.name, row.width.saturating_sub(2)) {
        screen.render(screen.label(shortened(name, room.into()), Role::Text), row);
    }
}

/// Takes the right of `row` for a label, and for a piece of the border's line before it.
fn draw_on_the_right(screen: &mut Screen, row: &mut Area, text: String, role: Role) {
    let label = screen.label(text, role);
    let area = take_right(row, label.width() as u16);
    screen.render(label, area);
    take_right(row, 1);
}

/// Returns the scale, as `1:16`, if the view is from so far away that cells share a dot.
fn scale(screen: &Screen) -> Option<Message> {
    let (board, zoom) = (screen.context.layout.board, screen.stage.camera.zoom());
    (board.grain(zoom).scale > 0).then(|| (board.renderer.describe(zoom), Role::Muted))
}

/// Returns words such as `(3,-4) is alive`. From far away, where a pixel is many cells, only the
/// place is given.
fn cell_under_the_pointer(screen: &Screen) -> Option<String> {
    let (context, Stage { scene, camera, .. }) = (screen.context, screen.stage);
    let (board, space) = (context.layout.board, scene.snapshot.board.space());
    let pointer = context
        .pointer
        .filter(|&at| board.cells(camera.zoom()).contains(at.position) && !context.has_a_pop_up)?;
    let (view, cell) =
        (camera.view(board), space.wrap(camera.cell_on_the_board_at(space, pointer, board)?));
    let (rule, state) = (&scene.snapshot.rule, scene.snapshot.board.state(cell));
    let state = rule.state_name(state).map_or(format!("in state {state}"), str::to_owned);
    Some(if view.scale > 0 { format!("near {cell}") } else { format!("{cell} is {state}") })
}

/// Returns the most important note for the bottom border, in several forms from the fullest to the
/// briefest. The caller shows the first that fits.
fn notes(screen: &Screen, in_view: InView) -> Vec<Line<'static>> {
    let (context, stage, timeline) = (screen.context, screen.stage, screen.context.timeline());
    let line = |text: String, role| Line::from(screen.label(text, role));
    let Snapshot { board, rule, .. } = &stage.scene.snapshot;
    // Under a B0 rule the endless background itself comes alive, so the cells that are drawn are
    // not always the live ones.
    if rule.has_b0()
        && board.space().extent().is_none()
        && (in_view.life || stage.scene.population == 0)
    {
        let forms =
            ["showing the cells that differ from the background", "cells unlike the background"];
        return forms.map(|text| line(text.into(), Role::Accent)).into();
    }
    if stage.scene.population == 0 {
        return vec![line("no cell is alive".into(), Role::Muted)];
    }
    if !in_view.life {
        return Vec::from_iter(whereabouts(screen).map(|text| line(text, Role::Accent)));
    }
    match (context.document.colouring, timeline.meeting_worth_telling()) {
        _ if !rule.is_plain() => colours_and_rule(screen, in_view),
        (Colouring::Next | Colouring::Changes, _) => legends(screen),
        _ if is_newly_slowed(screen) => {
            let rule = format!("up to {} cells of your own run slowly", SpeedChoice::FEW_CELLS);
            let with_key = format!("{rule}; {} is faster", context.key(Action::Faster));
            let forms = [Some(with_key).filter(|_| !stage.is_a_preview), Some(rule)];
            forms.into_iter().flatten().map(|text| line(text, Role::Muted)).collect()
        }
        // `meeting` is the generation at which the pattern runs into itself round the torus. While
        // the fate is hidden, it is told only once it has happened.
        (_, Some(meeting))
            if !stage.is_a_preview
                && context.document.cursor.is_none()
                && (!context.hides_the_fate() || meeting <= timeline.generation()) =>
        {
            let (at, key) = (fitted(meeting, 9), context.key(Action::RerunOnPlane));
            let hits = if meeting > timeline.generation() { "will hit" } else { "hit" };
            let forms = [
                format!(
                    "{hits} itself across the edge at generation {at}; {key} reruns it on the \
                     plane"
                ),
                format!("{hits} itself across the edge at generation {at}"),
                format!("{hits} itself at generation {at}"),
            ];
            forms.map(|text| line(text, Role::Muted)).into()
        }
        _ => colours_and_rule(screen, in_view),
    }
}

/// Returns whether a few cells are about to be run slowly, or have just begun to be.
fn is_newly_slowed(screen: &Screen) -> bool {
    const GENERATIONS_TO_READ_IT: u64 = 20;
    let (playback, generation) =
        (&screen.context.document.playback, screen.context.timeline().generation());
    let has_just_begun =
        playback.is_running() && generation < playback.running_from() + GENERATIONS_TO_READ_IT;
    speed::shown(screen) == SpeedChoice::ForFewCells
        && (screen.stage.is_a_preview || has_just_begun)
}

/// Returns forms of a note that says what the colours and the seam mean, and what the rule does. The
/// rule is left out if the stats have it.
fn colours_and_rule(screen: &Screen, in_view: InView) -> Vec<Line<'static>> {
    let (palette, Stage { scene, camera, .. }) = (screen.palette, screen.stage);
    let [fullest, faintest] = [Shade::STEPS - 1, 0];
    let ends = match screen.context.document.colouring {
        _ if !palette.has_colour() => None,
        _ if scene.snapshot.rule.states() > 2 => None,
        _ if camera.view(screen.context.layout.board).scale > 0 => {
            Some([(Shade::Density(fullest), "dense"), (Shade::Density(faintest), "sparse")])
        }
        Colouring::Age => Some([(Shade::Youth(fullest), "new"), (Shade::Youth(faintest), "old")]),
        _ => None,
    };
    let key = |sign: Span<'static>, meaning: &str| {
        vec![sign, palette.span(format!(" {meaning} "), Role::Muted)]
    };
    let colour_key = |(shade, meaning)| key(Span::styled(" ■", palette.shade(shade)), meaning);
    let colours: Vec<Span> = ends.into_iter().flatten().flat_map(colour_key).collect();
    let seam = in_view.seam.then(|| {
        key(palette.span(format!(" {}", seam::UPRIGHT), seam::ROLE), "the edges wrap round")
    });
    let is_in_the_stats =
        !screen.context.layout.stats(screen.context.census().len()).rule.is_empty();
    let rule = rule_in_brief(&scene.snapshot.rule).filter(|_| !is_in_the_stats);
    let rule = rule.map(|words| vec![screen.label(words, Role::Muted)]);
    let (seam, rule) = (seam.unwrap_or_default(), rule.unwrap_or_default());
    let forms: [&[&[Span]]; 5] = [
        &[&colours, &seam, &rule],
        &[&colours, if seam.is_empty() { &rule } else { &seam }],
        &[&seam],
        &[&rule],
        &[&colours],
    ];
    forms
        .map(|parts| Line::from(parts.concat()))
        .into_iter()
        .filter(|form| form.width() > 0)
        .collect()
}

/// Returns forms of a note that explains the signs on the cells under the colourings `Next` and
/// `Changes`. If the cells are too small to carry signs, it says how to zoom in.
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

/// Returns a note that says how far away the live cells are and in which direction, for when none
/// is in view.
fn whereabouts(screen: &Screen) -> Option<String> {
    let Stage { scene, camera, .. } = screen.stage;
    let (bounds, space) = (scene.bounds?, scene.snapshot.board.space());
    let centre = space.wrap_about(camera.centre(), bounds.centre());
    let nearest = bounds.nearest_to(centre);
    let (way, key) = (nearest - centre, screen.context.key(Action::Fit));
    if way == Point::ORIGIN {
        return Some(format!("cells lie out of view; {key} fits them"));
    }
    // This picks a row or a column of the table of arrows. A part of the way that is less than half
    // of the distance counts as no movement along its axis.
    let third =
        |part: i64| if part.abs() < way.distance() / 2 { 1 } else { (part.signum() + 1) as usize };
    let arrow = [['↖', '↑', '↗'], ['←', '·', '→'], ['↙', '↓', '↘']][third(way.y)][third(way.x)];
    Some(format!("cells lie {} {arrow}; {key} fits them", fitted(way.distance() as u64, 7)))
}
