//! The note on the board's lower border. It is usually a legend for what the board shows.

use lifeboard::engine::Snapshot;
use lifeboard::life::{Point, Table};
use lifeboard::picture::{Colouring, Death, Shade};
use ratatui::text::{Line, Span};

use super::{seam, speed};
use crate::dashboard::context::{Screen, Stage};
use crate::dashboard::document::SpeedChoice;
use crate::dashboard::input::Action;
use crate::dashboard::render::Role;
use crate::dashboard::wording::fitted;
use crate::dashboard::zoom::Zoom;

/// What the board has in view, which the notes go by.
#[derive(Clone, Copy)]
pub struct InView {
    /// Whether there is any live cell.
    pub life: bool,
    pub seam: bool,
}

/// Returns the most important note for the bottom border, in several forms from the fullest to the
/// briefest. The caller shows the first that fits.
pub fn forms(screen: &Screen, in_view: InView) -> Vec<Line<'static>> {
    let context = screen.context;
    let stage = screen.stage;
    let timeline = screen.context.timeline();
    let line = |text: String, role| Line::from(screen.label(text, role));
    if !stage.legend.is_empty() {
        return stage.legend.iter().map(|text| line(text.clone(), Role::Muted)).collect();
    }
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
        let has_a_ghost = timeline.past_extinction().is_some() && !stage.is_a_preview;
        return Vec::from_iter(has_a_ghost.then(|| legend_of_the_ghost(screen)));
    }
    if !in_view.life {
        // The note names a key that does not work under a pop-up.
        let note = whereabouts(screen).filter(|_| !context.services.attention.has_a_pop_up);
        return Vec::from_iter(note.map(|text| line(text, Role::Accent)));
    }
    match (stage.colouring, context.fate().meeting_worth_telling()) {
        _ if !rule.has_causes() => colours_and_rule(screen, in_view),
        (Colouring::Next | Colouring::Counts | Colouring::Changes, _) => signs(screen),
        _ if is_newly_slowed(screen) => {
            let rule = format!("slow, as you gave {} cells or fewer", SpeedChoice::FEW_CELLS);
            let with_key = format!("{rule}; {} is faster", context.settings.key(Action::Faster));
            let forms = [Some(with_key).filter(|_| !stage.is_a_preview), Some(rule)];
            forms.into_iter().flatten().map(|text| line(text, Role::Muted)).collect()
        }
        // `meeting` is the generation at which the pattern runs into itself round the torus.
        (_, Some(meeting))
            if !stage.is_a_preview && context.workspace.document.cursor.is_none() =>
        {
            let at = fitted(meeting, 9);
            let key = context.settings.key(Action::RerunOnPlane);
            let hits = if meeting > timeline.generation() { "will hit" } else { "hit" };
            let event = format!("{hits} itself across the edge at generation {at}");
            let forms = [
                format!("the pattern {event}; {key} reruns it on the plane"),
                format!("the pattern {event}"),
                format!("it {event}"),
                format!("it {hits} itself at generation {at}"),
            ];
            forms.map(|text| line(text, Role::Muted)).into()
        }
        _ => colours_and_rule(screen, in_view),
    }
}

/// Explains how the last cells of a run that has died out are shown. Small ones have no cross,
/// unless that is all that the terminal can show of them.
fn legend_of_the_ghost(screen: &Screen) -> Line<'static> {
    let palette = screen.palette;
    let zoom = screen.stage.camera.zoom();
    let has_crosses =
        zoom >= Zoom::LARGE || (zoom == Zoom::ONE_TO_ONE && !palette.has_fine_colours());
    let (sign, shade) = if has_crosses { (" x", Shade::Plain) } else { (" ■", Shade::Ghost) };
    Line::from_iter([
        Span::styled(sign, palette.shade(shade)),
        screen.label("where the last cells were", Role::Muted),
    ])
}

/// Returns whether a few cells are about to be run slowly, or have just begun to be.
fn is_newly_slowed(screen: &Screen) -> bool {
    const GENERATIONS_TO_READ_IT: u64 = 20;
    let playback = &screen.context.workspace.document.playback;
    let generation = screen.context.timeline().generation();
    let has_just_begun =
        playback.is_running() && generation < playback.running_from() + GENERATIONS_TO_READ_IT;
    speed::shown(screen) == SpeedChoice::ForFewCells
        && (screen.stage.is_a_preview || has_just_begun)
}

/// Returns forms of a note that says what the colours and the seam mean, and what the rule does.
/// The rule is left out if the stats have it.
fn colours_and_rule(screen: &Screen, in_view: InView) -> Vec<Line<'static>> {
    let palette = screen.palette;
    let Stage { scene, camera, .. } = screen.stage;
    let fullest = Shade::STEPS - 1;
    let faintest = 0;
    let ends = match screen.stage.colouring {
        _ if !palette.has_colour() => None,
        _ if scene.snapshot.rule.states() > 2 => None,
        _ if camera.view(screen.context.settings.layout.board).scale > 0 => {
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
        !screen.context.settings.layout.stats(screen.context.fate().census().len()).rule.is_empty();
    let rule = scene.snapshot.rule.in_brief().filter(|_| !is_in_the_stats);
    let rule = rule.map(|words| vec![screen.label(words, Role::Muted)]);
    let seam = seam.unwrap_or_default();
    let rule = rule.unwrap_or_default();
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

/// Returns forms of a note that explains the signs or the digits on the cells. If the cells are too
/// small to carry them, it says how to zoom in.
fn signs(screen: &Screen) -> Vec<Line<'static>> {
    let context = screen.context;
    if screen.stage.camera.zoom() < Zoom::LARGE {
        let text = format!("{} zooms in to the signs", context.settings.key(Action::ZoomIn));
        return vec![screen.label(text, Role::Accent).into()];
    } else if screen.stage.colouring == Colouring::Counts {
        return vec![screen.label("each digit counts live neighbours", Role::Muted).into()];
    } else if screen.stage.colouring == Colouring::Changes {
        return vec![legend(screen, [(Shade::Born, "just born"), (Shade::Died, "just died")])];
    }
    let deaths =
        [Death::Underpopulation, Death::Overcrowding, Death::WrongShape].map(Shade::WillDie);
    let shades = [Shade::WillBeBorn, Shade::Plain].into_iter().chain(deaths);
    // Only a rule that looks at more than the number of neighbours can find their shape wrong.
    let has_shapes = screen.stage.scene.snapshot.rule.table().is_some_and(Table::minds_shapes);
    let shades = shades.take(if has_shapes { 5 } else { 4 });
    let forms = [
        [
            "is born",
            "survives",
            "dies of underpopulation",
            "dies of overcrowding",
            "dies of a wrong shape",
        ],
        ["born", "lives", "dies, too few", "dies, too many", "wrong shape"],
        ["born", "lives", "too few", "too many", "shape"],
        ["born", "lives", "few", "many", "shape"],
    ];
    forms.map(|meanings| legend(screen, shades.clone().zip(meanings))).into()
}

/// Returns a note that gives the sign of each shade, in its colour and with its meaning.
fn legend<'a>(
    screen: &Screen,
    entries: impl IntoIterator<Item = (Shade, &'a str)>,
) -> Line<'static> {
    let spans = entries.into_iter().flat_map(|(shade, meaning)| {
        let sign = shade.sign().unwrap_or(Shade::SIGN_OF_SURVIVAL);
        [
            Span::styled(format!(" {sign}"), screen.palette.shade(shade)),
            screen.label(meaning, Role::Muted),
        ]
    });
    spans.collect()
}

/// Returns a note that says how far away the live cells are and in which direction, for when none
/// is in view.
fn whereabouts(screen: &Screen) -> Option<String> {
    let Stage { scene, camera, .. } = screen.stage;
    let bounds = scene.bounds?;
    let space = scene.snapshot.board.space();
    let centre = space.wrap_about(camera.centre(), bounds.centre());
    let nearest = bounds.nearest_to(centre);
    let way = nearest - centre;
    let key = screen.context.settings.key(Action::Fit);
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
