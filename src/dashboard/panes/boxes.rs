//! The seed box and the generations box.

use ratatui::layout::Position;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::palette::Role;
use super::screen::Screen;
use super::text::{shortened, width};
use crate::dashboard::input::Action;
use crate::dashboard::layout::{Area, PADDING, take_left, take_right};
use crate::dashboard::state::{App, Field, Mode};
use crate::dashboard::wording::fitted;
use crate::life::count::{counted, grouped};

const SEED_EXAMPLE: &str = "(0,1)|(0,2), a name, soup, RLE or a file";
const NO_COUNT: &str = "no limit";
const LONGEST_NAME_IN_STATUS: usize = 24;

pub fn draw(screen: &mut Screen) {
    let app = screen.app;
    if app.layout.seed.is_empty() && !app.is_typing_seed() {
        return;
    }
    let (seed, generations) = app.layout.boxes();
    screen.clear(seed.union(generations));
    let mut block = screen.pane("Seed", matches!(app.mode, Mode::Seed));
    if let Some((status, role)) = status(app) {
        block = block.title_bottom(screen.label(shortened(&status, room_for_status(app)), role));
    }
    screen.render(block, seed);
    let title = shortened("Generations", generations.width.saturating_sub(4).into());
    screen.render(screen.pane(&title, matches!(app.mode, Mode::Generations)), generations);
    let (seed, generations) = (seed.inner(PADDING), generations.inner(PADDING));
    if app.is_typing_seed() {
        draw_typing(screen, seed, generations);
        draw_candidates(screen);
    } else {
        draw_at_rest(screen, seed, generations);
    }
}

/// What the run on the board was started with, if it was started from here.
fn draw_at_rest(screen: &mut Screen, mut seed: Area, mut generations: Area) {
    let (app, facts) = (screen.app, &screen.app.timeline.run().seed);
    let (text, role) = match &facts.typed {
        Some(text) if Field::can_hold(text) => (text.trim().to_owned(), Role::Muted),
        Some(text) => (summary_of_paste(text), Role::Muted),
        None => {
            (format!("{} then {SEED_EXAMPLE}", app.keymap.label(Action::TypeSeed)), Role::Faint)
        }
    };
    screen.line(&mut seed, text, role);
    let count =
        facts.generations.map(|count| (fitted(count, generations.width.into()), Role::Muted));
    let (text, role) = count.unwrap_or((NO_COUNT.into(), Role::Faint));
    screen.line(&mut generations, text, role);
}

fn draw_typing(screen: &mut Screen, mut seed: Area, generations: Area) {
    let (app, seed_box) = (screen.app, &screen.app.seed_box);
    let on_seed = matches!(app.mode, Mode::Seed);
    if let Some(pasted) = &seed_box.pasted {
        screen.line(
            &mut seed,
            summary_of_paste(pasted),
            if on_seed { Role::Chosen } else { Role::Muted },
        );
    } else {
        let typed = seed_box.seed.text();
        let suggestion = match &seed_box.suggestions.completion {
            _ if typed.is_empty() => shortened(SEED_EXAMPLE, seed.width.into()),
            Some(whole) if on_seed => match whole.split_at_checked(typed.len()) {
                Some((start, rest)) if start.eq_ignore_ascii_case(typed) => rest.to_owned(),
                _ => format!(" → {whole}"),
            },
            _ => String::new(),
        };
        draw_field(screen, &seed_box.seed, &suggestion, wrong_character(app), on_seed, seed);
    }
    let suggestion = if seed_box.generations.text().is_empty() { NO_COUNT } else { "" };
    draw_field(screen, &seed_box.generations, suggestion, None, !on_seed, generations);
}

/// In columns above the seed box, as a shell lists them.
fn draw_candidates(screen: &mut Screen) {
    const MOST_ROWS: usize = 12;
    const WIDEST_COLUMN: usize = 36;
    let (app, seed) = (screen.app, screen.app.layout.boxes().0);
    let seed = Area { width: seed.width.min(app.layout.board_pane.width), ..seed };
    let names = &app.seed_box.suggestions.candidates;
    let is_asked_for = app.seed_box.shows_candidates && matches!(app.mode, Mode::Seed);
    let most_rows = MOST_ROWS.min(seed.y.saturating_sub(2).into());
    if !is_asked_for || !app.seed_box.has_candidates() || most_rows == 0 {
        return;
    }
    let room = usize::from(seed.inner(PADDING).width).max(1);
    let widest = names.iter().take(MOST_ROWS * 8).map(|name| width(name)).max().unwrap_or(0);
    let columns = (room / (widest + 2).min(WIDEST_COLUMN)).max(1);
    let rows = names.len().div_ceil(columns).min(most_rows);
    let pane = Area { y: seed.y - rows as u16 - 2, height: rows as u16 + 2, ..seed };
    let mut block = screen.pane("Files", false);
    if let Some(unlisted @ 1..) = names.len().checked_sub(rows * columns) {
        let more = screen.label(format!("{} more", grouped(unlisted as u64)), Role::Muted);
        block = block.title_bottom(Line::from(more).right_aligned());
    }
    screen.clear(pane);
    screen.render(block, pane);
    let mut inside = pane.inner(PADDING);
    for names in names.chunks(rows).take(columns) {
        let mut column = take_left(&mut inside, (room / columns) as u16);
        take_right(&mut column, 1);
        for name in names {
            screen.line(
                &mut column,
                name,
                if name.ends_with('/') { Role::Accent } else { Role::Text },
            );
        }
    }
}

fn summary_of_paste(text: &str) -> String {
    format!("pasted text, {}", counted(text.len() as u64, "byte"))
}

/// The index of the character in the field that the problem points at.
fn wrong_character(app: &App) -> Option<usize> {
    let error = &app.seed_box.problem.as_ref()?.error;
    let is_in_field = !error.has_file() && app.seed_box.pasted.is_none();
    error.position().filter(|_| is_in_field).map(|(_, column)| column - 1)
}

/// What is wrong with the seed.
pub struct Complaint {
    pub text: String,
    /// Otherwise the seed may only be unfinished.
    pub is_firm: bool,
}

pub fn complaint(app: &App) -> Option<Complaint> {
    let problem = app
        .seed_box
        .problem
        .as_ref()
        .filter(|_| app.is_typing_seed() && app.seed_box.suggestions.folder.is_none())?;
    Some(match wrong_character(app) {
        Some(index) => Complaint {
            text: format!("character {}: {}", index + 1, problem.error.cause()),
            is_firm: problem.is_final || index < app.seed_box.seed.text().chars().count(),
        },
        None => Complaint {
            text: problem.error.to_string(),
            is_firm: problem.is_final || app.seed_box.pasted.is_some(),
        },
    })
}

/// In the seed box's border, between its corners and two blanks.
pub fn room_for_status(app: &App) -> usize {
    app.layout.boxes().0.width.saturating_sub(4).into()
}

fn status(app: &App) -> Option<(String, Role)> {
    if app.seed_box.suggestions.folder.is_some() {
        let key = app.keymap.label(Action::Confirm);
        return Some((format!("a folder ─ {key} browses it"), Role::Accent));
    }
    match complaint(app) {
        Some(Complaint { text, is_firm: true }) => return Some((text, Role::Warning)),
        Some(_) if app.seed_box.suggestions.completion.is_some() => {
            return Some((
                format!("{} completes it", app.keymap.label(Action::NextField)),
                Role::Muted,
            ));
        }
        Some(_) if !app.seed_box.suggestions.candidates.is_empty() => {
            let files = counted(app.seed_box.suggestions.candidates.len() as u64, "file");
            return Some((
                format!("{} lists {files}", app.keymap.label(Action::NextField)),
                Role::Muted,
            ));
        }
        Some(Complaint { text, .. }) => return Some((text, Role::Muted)),
        None => {}
    }
    let Some(preview) = app.preview() else {
        let is_reading = app.is_typing_seed() && app.jobs.loading().is_some();
        return is_reading.then(|| ("reading…".into(), Role::Muted));
    };
    let name = preview.start.description.name().map(|name| shortened(name, LONGEST_NAME_IN_STATUS));
    let cells = counted(preview.scene.population, "cell");
    let facts: Vec<String> =
        preview.start.reading.clone().or(name).into_iter().chain([cells]).collect();
    Some((
        format!("{} ─ {} runs it", facts.join(": "), app.keymap.label(Action::Confirm)),
        Role::Accent,
    ))
}

/// `suggestion` follows the text, faintly. The character at index `wrong` is marked.
pub fn draw_field(
    screen: &mut Screen,
    field: &Field,
    suggestion: &str,
    wrong: Option<usize>,
    has_focus: bool,
    area: Area,
) {
    if area.is_empty() {
        return;
    }
    let (palette, text) = (screen.palette, field.text());
    let role = match (has_focus, field.is_selected) {
        (false, _) => Role::Muted,
        (true, true) => Role::Chosen,
        (true, false) => Role::Text,
    };
    let offset_of = |index: usize| text.char_indices().nth(index).map_or(text.len(), |(at, _)| at);
    let (start, end) = wrong.map_or((0, 0), |index| (offset_of(index), offset_of(index + 1)));
    let mut marked = palette.span(&text[start..end], Role::Warning);
    marked.style = marked.style.reversed();
    let line = Line::from_iter([
        palette.span(&text[..start], role),
        marked,
        palette.span(&text[end..], role),
        palette.span(suggestion, Role::Faint),
    ]);
    let scroll = if has_focus { field.input.visual_scroll(usize::from(area.width) - 1) } else { 0 };
    screen.render(Paragraph::new(line).scroll((0, scroll as u16)), area);
    if has_focus {
        let column = field.input.visual_cursor().saturating_sub(scroll) as u16;
        screen.cursor = Some(Position::new(area.x + column.min(area.width - 1), area.y));
    }
}
