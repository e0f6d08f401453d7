//! What lies over the panes for a while: notices, prompts and pages.

use ratatui::layout::Margin;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::{Screen, boxes};
use crate::dashboard::input::Action;
use crate::dashboard::layout::{take_bottom, take_top};
use crate::dashboard::pages::{self, wrapped};
use crate::dashboard::palette::Role;
use crate::dashboard::state::{App, Page, Prompt, Question};
use crate::life::count::fitted;

/// At the foot of the board.
pub fn draw_notice(screen: &mut Screen) {
    let Some((text, role)) = notice(screen.app) else { return };
    let mut board = screen.app.layout.board;
    if screen.app.is_typing_seed() && screen.app.layout.seed.is_empty() {
        take_bottom(&mut board, 3);
    }
    let lines = wrapped(&text, board.width.saturating_sub(2).into());
    let mut area = take_bottom(&mut board, lines.len().min(8) as u16);
    for line in lines {
        let label = screen.label(line, role);
        let row = take_top(&mut area, 1);
        screen.clear(row);
        screen.render(label, row);
    }
}

fn notice(app: &App) -> Option<(String, Role)> {
    let cancel = app.keymap.label(Action::Cancel);
    if let Some((pending, reached)) =
        app.playback.pending.and_then(|pending| Some((pending, pending.reached?)))
    {
        let from = if reached >= app.generation() { app.generation() } else { 0 };
        let share = (reached - from) as f64 / pending.generation.saturating_sub(from).max(1) as f64;
        let filled = (share.min(1.0) * 12.0) as usize;
        let bar = "━".repeat(filled) + &"─".repeat(12 - filled);
        return Some((
            format!(
                "{bar} {} of {}; {cancel} cancels",
                fitted(reached, 9),
                fitted(pending.generation, 9)
            ),
            Role::Accent,
        ));
    }
    if let Some(notice) = &app.notice {
        return Some((
            notice.text.clone(),
            if notice.is_problem { Role::Warning } else { Role::Accent },
        ));
    }
    if app.loading.is_some() && !app.is_typing_seed() {
        return Some((format!("Loading… {cancel} cancels"), Role::Muted));
    }
    // The seed box's border says it too, as far as it has room.
    let is_cut_off = |text: &str| text.chars().count() + 4 > app.layout.boxes().0.width.into();
    let (text, _) = boxes::complaint(app).filter(|(text, is_firm)| *is_firm && is_cut_off(text))?;
    Some((text, Role::Warning))
}

pub fn draw_prompt(screen: &mut Screen, prompt: &Prompt) {
    const WIDTH: u16 = 58;
    let (title, advice) = match &prompt.question {
        Question::Generation => ("Go to generation", "1103, +500, -10, 1e9 or 2^30".to_owned()),
        Question::Rule => ("Rule", "B36/S23, 23/3, or a name such as HighLife or Seeds".to_owned()),
        Question::TorusSize => ("Torus size", "200x100, or window to fill the board".to_owned()),
        Question::FileName => {
            ("Save as", ".rle, .cells, .lif or .mc, also with .gz; or .png".to_owned())
        }
        Question::Overwrite(job) => (
            "Overwrite?",
            format!("{} exists. y overwrites it; any other key does not.", job.path.display()),
        ),
    };
    let (text, role) =
        prompt.problem.clone().map_or((advice, Role::Muted), |problem| (problem, Role::Warning));
    let width = screen.app.layout.popup(WIDTH, 0).width.saturating_sub(4);
    let area =
        screen.app.layout.popup(WIDTH, 3 + wrapped(&text, width.into()).len().min(20) as u16);
    screen.clear(area);
    screen.render(screen.pane(title, true), area);
    let mut inner = area.inner(Margin::new(2, 1));
    boxes::draw_field(screen, &prompt.answer, "", None, true, take_top(&mut inner, 1));
    screen.paragraph(&mut inner, &text, role);
}

pub fn draw_page(screen: &mut Screen, page: Page, scroll: usize) {
    let (lines, room) = (pages::lines(screen.app, page), screen.app.layout.page());
    let area = screen.app.layout.popup(room.width, room.height.min(lines.len() as u16 + 2));
    let inner = area.inner(Margin::new(2, 1));
    let hidden = lines.len().saturating_sub(inner.height.into());
    let mut block = screen.pane(if page == Page::Help { "Help" } else { "About" }, true);
    if scroll < hidden {
        block =
            block.title_bottom(Line::from(screen.label("↓ more", Role::Accent)).right_aligned());
    }
    screen.clear(area);
    screen.render(block, area);
    screen.render(Paragraph::new(lines).scroll((scroll.min(hidden) as u16, 0)), inner);
}
