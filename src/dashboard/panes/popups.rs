//! What lies over the panes for a while: prompts and pages.

use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::palette::Role;
use super::screen::Screen;
use super::text::wrapped;
use super::{about, boxes, cells, facts, help};
use crate::dashboard::edge_kinds::{self, EDGE_KINDS};
use crate::dashboard::layout::{BoardArea, PADDING, take_left, take_right, take_top};
use crate::dashboard::state::{App, Camera, Page, Prompt, Question};
use crate::format::file;
use crate::life::count::grouped;
use crate::seed::SeedKind;

const ANY_FORMAT: &str = ".rle, .cells, .lif or .mc, also with .gz; .png or .gif";
const IDENTITY_WIDTH: u16 = 76;
/// The columns and rows for the picture of what is identified.
const PICTURE_SIZE: (u16, u16) = (26, 12);
const NARROWEST_WITH_A_PICTURE: u16 = 64;

pub fn draw_prompt(screen: &mut Screen, prompt: &Prompt) {
    const WIDTH: u16 = 58;
    const MOST_ROWS: usize = 20;
    let (title, advice) = match &prompt.question {
        Question::Generation => ("Go to generation", "1103, +500, -10, 1e9 or 2^30".to_owned()),
        Question::Edges => ("Edges", "or Golly's suffix, such as K40*,20 or T30+7,20".to_owned()),
        Question::TorusSize => ("Board size", "200x100, or window to fill the board".to_owned()),
        Question::FileName if screen.app.selection().is_some() => {
            ("Save the selection as", ANY_FORMAT.to_owned())
        }
        Question::FileName => {
            ("Save as", advice_on_saving(screen.app, prompt.answer.text().trim()))
        }
        Question::Overwrite(job) => (
            "Overwrite?",
            format!("{} exists. y overwrites it; any other key does not.", job.path.display()),
        ),
    };
    let (text, role) =
        prompt.problem.clone().map_or((advice, Role::Muted), |problem| (problem, Role::Warning));
    let width = screen.app.layout.popup(WIDTH, 3).inner(PADDING).width;
    let kinds: &[(&str, &str)] =
        if matches!(prompt.question, Question::Edges) { &EDGE_KINDS } else { &[] };
    let list_rows = if kinds.is_empty() { 0 } else { kinds.len() + 1 };
    let rows = 3 + list_rows + wrapped(&text, width.into()).len().min(MOST_ROWS);
    let area = screen.app.layout.popup(WIDTH, rows as u16);
    screen.clear(area);
    screen.render(screen.pane(title, true), area);
    let mut inner = area.inner(PADDING);
    boxes::draw_field(screen, &prompt.answer, "", None, true, take_top(&mut inner, 1));
    let mut list = take_top(&mut inner, list_rows as u16);
    screen.line(&mut list, format!("{:10}What leaves the board", ""), Role::Muted);
    for (row, (name, effect)) in kinds.iter().enumerate() {
        let is_chosen = edge_kinds::row_named(prompt.answer.text()) == Some(row);
        let line = format!(" {name:<9}{effect:<0$}", usize::from(width).saturating_sub(10));
        screen.line(&mut list, line, if is_chosen { Role::Chosen } else { Role::Text });
    }
    screen.paragraph(&mut inner, &text, role);
}

fn advice_on_saving(app: &App, name: &str) -> String {
    match file::extension(name.as_ref()).as_str() {
        "gif" => {
            let film = app.timeline.film(app.settings.resources());
            let (first, last) = (grouped(film.start.generation), grouped(film.last_generation()));
            format!("Generations {first} to {last}, at the speed that is set")
        }
        "png" if app.camera.is_fitted_to_the_core() => {
            "A picture, without the escaping spaceships".into()
        }
        "png" => "A picture of every cell".into(),
        _ => ANY_FORMAT.into(),
    }
}

/// Returns how far it can be scrolled.
pub fn draw_page(screen: &mut Screen, page: &Page, scroll: usize) -> usize {
    let (app, mut room) = (screen.app, screen.app.layout.page());
    let pictured = match (page, app.inquiries.identity()) {
        (Page::Identity(_), Some(Ok(identity))) if room.width >= NARROWEST_WITH_A_PICTURE => {
            Some(&identity.scene)
        }
        _ => None,
    };
    if let Page::Identity(_) = page {
        room.width = room.width.min(IDENTITY_WIDTH);
    }
    let (picture_columns, least_rows) = pictured.map_or((0, 0), |_| PICTURE_SIZE);
    let width = room.inner(PADDING).width.saturating_sub(picture_columns).into();
    let (title, lines) = match page {
        Page::Help => ("Help", help::lines(screen, width)),
        Page::About => ("About", about::lines(screen, width)),
        Page::Identity(_) => ("Alone on the plane", facts::identity(screen, width)),
    };
    let rows = (lines.len().max(least_rows.into()) + 2).min(room.height.into());
    let area = app.layout.popup(room.width, rows as u16);
    let mut inner = area.inner(PADDING);
    let furthest = lines.len().saturating_sub(inner.height.into());
    let mut block = screen.pane(title, true);
    if scroll < furthest {
        block =
            block.title_bottom(Line::from(screen.label("↓ more", Role::Accent)).right_aligned());
    }
    screen.clear(area);
    screen.render(block, area);
    if let Some(scene) = pictured {
        let mut area = take_top(&mut take_left(&mut inner, picture_columns), least_rows);
        take_right(&mut area, PADDING.horizontal);
        let board = BoardArea { area, has_axes: false };
        cells::draw_scene(screen, scene, Camera::framing(scene, SeedKind::Own, board), board);
    }
    let shown: Vec<Line> = lines.into_iter().skip(scroll.min(furthest)).collect();
    screen.render(Paragraph::new(shown), inner);
    furthest
}
