//! The seed box and the generations box.

use ratatui::layout::{Margin, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::Screen;
use crate::dashboard::input::Action;
use crate::dashboard::palette::Role;
use crate::dashboard::state::{App, Field, Mode, Problem};
use crate::life::count::{counted, grouped};

pub fn draw(screen: &mut Screen) {
    let (app, seed_box) = (screen.app, &screen.app.seed_box);
    if app.layout.seed.is_empty() && !app.is_typing_seed() {
        return;
    }
    let (seed, generations) = app.layout.boxes();
    screen.clear(seed.union(generations));
    let (on_seed, on_generations) =
        (matches!(app.mode, Mode::Seed), matches!(app.mode, Mode::Generations));

    let mut block = screen.pane("Seed", on_seed);
    if let Some((status, role)) = status(app).filter(|_| app.is_typing_seed()) {
        block = block.title_bottom(screen.label(status, role));
    }
    screen.render(block, seed);
    let line = seed.inner(Margin::new(2, 1));
    if let Some(pasted) = &seed_box.pasted {
        let summary = format!("pasted text, {}", counted(pasted.len() as u64, "byte"));
        screen.render(
            screen.palette.span(summary, if on_seed { Role::Chosen } else { Role::Muted }),
            line,
        );
    } else {
        let example = format!(
            "{}(0,1)|(0,2), a name, soup, RLE or a file",
            if on_seed {
                String::new()
            } else {
                format!("{} then ", app.keymap.label(Action::TypeSeed))
            }
        );
        let typed = seed_box.seed.text();
        let ghost = match &seed_box.completion {
            _ if typed.is_empty() => example,
            Some(whole) if on_seed => match whole.split_at_checked(typed.len()) {
                Some((start, rest)) if start.eq_ignore_ascii_case(typed) => rest.to_owned(),
                _ => format!(" → {whole}"),
            },
            _ => String::new(),
        };
        let wrong = seed_box.problem.as_ref().and_then(|problem| wrong_character(problem, app));
        draw_field(screen, &seed_box.seed, &ghost, wrong, on_seed, line);
    }

    screen.render(screen.pane("Generations", on_generations), generations);
    let ghost = if seed_box.generations.text().is_empty() { "no limit" } else { "" };
    draw_field(
        screen,
        &seed_box.generations,
        ghost,
        None,
        on_generations,
        generations.inner(Margin::new(2, 1)),
    );
}

/// The index of the character in the field that the problem points at.
fn wrong_character(problem: &Problem, app: &App) -> Option<usize> {
    let is_in_field = !problem.error.has_file() && app.seed_box.pasted.is_none();
    problem.error.position().filter(|_| is_in_field).map(|(_, column)| column - 1)
}

/// What is wrong with the seed, and whether to insist: it may only be unfinished.
pub fn complaint(app: &App) -> Option<(String, bool)> {
    let problem = app.seed_box.problem.as_ref()?;
    Some(match wrong_character(problem, app) {
        Some(index) => {
            let is_past_the_end = index >= app.seed_box.seed.text().chars().count();
            (
                format!("character {}: {}", index + 1, problem.error.cause()),
                problem.is_final || !is_past_the_end,
            )
        }
        None => (problem.error.to_string(), problem.is_final || app.seed_box.pasted.is_some()),
    })
}

fn status(app: &App) -> Option<(String, Role)> {
    let seed_box = &app.seed_box;
    if app.loading.is_some() && app.seed_box.preview.is_none() && seed_box.problem.is_none() {
        return Some(("reading…".into(), Role::Muted));
    }
    if let Some((text, is_firm)) = complaint(app) {
        return Some(match seed_box.completion {
            Some(_) if !is_firm => {
                (format!("{} completes it", app.keymap.label(Action::NextField)), Role::Muted)
            }
            _ => (text, if is_firm { Role::Warning } else { Role::Muted }),
        });
    }
    let preview = seed_box.preview.as_ref()?;
    let mut facts = Vec::from_iter(
        preview.start.description.name().map(|name| name.chars().take(30).collect()),
    );
    facts.push(counted(preview.scene.population, "cell"));
    facts.extend(preview.scene.bounds.map(|bounds| {
        format!("{}x{}", grouped(bounds.width as u64), grouped(bounds.height as u64))
    }));
    Some((
        format!("{} ─ {} runs it", facts.join(", "), app.keymap.label(Action::Confirm)),
        Role::Accent,
    ))
}

/// `ghost` follows the text, faintly. The character at index `wrong` is marked.
pub fn draw_field(
    screen: &mut Screen,
    field: &Field,
    ghost: &str,
    wrong: Option<usize>,
    has_focus: bool,
    area: Rect,
) {
    if area.is_empty() {
        return;
    }
    let palette = screen.palette;
    let role = if !has_focus {
        Role::Muted
    } else if field.is_selected {
        Role::Chosen
    } else {
        Role::Text
    };
    let offset_of = |index: usize| {
        field.text().char_indices().nth(index).map_or(field.text().len(), |(at, _)| at)
    };
    let (start, end) = wrong.map_or((0, 0), |index| (offset_of(index), offset_of(index + 1)));
    let mut marked = palette.span(&field.text()[start..end], Role::Warning);
    marked.style = marked.style.reversed();
    let spans: [Span; 4] = [
        palette.span(&field.text()[..start], role),
        marked,
        palette.span(&field.text()[end..], role),
        palette.span(ghost, Role::Faint),
    ];
    let scroll = if has_focus { field.input.visual_scroll(usize::from(area.width) - 1) } else { 0 };
    screen.render(Paragraph::new(Line::from_iter(spans)).scroll((0, scroll as u16)), area);
    if has_focus {
        let column = field.input.visual_cursor().saturating_sub(scroll) as u16;
        screen.cursor = Some(Position::new(area.x + column.min(area.width - 1), area.y));
    }
}
