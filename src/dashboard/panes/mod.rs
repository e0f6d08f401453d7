//! Drawing the state, one file a pane or a part of one.

mod about;
mod axes;
mod banner;
mod board;
mod border;
mod boxes;
mod browser;
mod cells;
mod census;
mod chart;
mod facts;
mod fate;
mod frame;
mod glyphs;
mod help;
mod hints;
mod hunt;
mod overlay;
mod palette;
mod popups;
mod rules;
mod screen;
mod seed_facts;
mod stamp;
mod stats;
mod text;

use palette::Palette;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use screen::Screen;

use super::state::{App, Mode};

/// What drawing has found out.
pub struct Drawn {
    /// Where the text cursor belongs.
    pub cursor: Option<Position>,
    /// How far the text that is open can be scrolled.
    pub furthest_scroll: usize,
}

/// Fills `buffer`, which is the size of `app.layout`.
pub fn draw(app: &App, buffer: &mut Buffer) -> Drawn {
    let palette = Palette::of(app);
    buffer.set_style(app.layout.screen, palette.base());
    let mut screen = Screen { app, palette: &palette, buffer, cursor: None };
    board::draw(&mut screen);
    stats::draw(&mut screen);
    banner::draw(&mut screen);
    boxes::draw(&mut screen);
    hints::draw(&mut screen);
    if let Mode::Hunt(hunt) = app.mode.behind_any_page() {
        hunt::draw(&mut screen, hunt);
    }
    let mut furthest_scroll = 0;
    match &app.mode {
        Mode::Prompt(prompt) => popups::draw_prompt(&mut screen, prompt),
        Mode::Page { page, scroll, .. } => {
            furthest_scroll = popups::draw_page(&mut screen, page, *scroll);
            if app.notices.shown().is_some() {
                banner::draw(&mut screen);
            }
        }
        Mode::Browser(browser) => furthest_scroll = browser::draw(&mut screen, browser),
        Mode::Rules(picker) => rules::draw(&mut screen, picker),
        _ => {}
    }
    glyphs::restrict(screen.buffer, app.abilities.glyphs);
    Drawn { cursor: screen.cursor, furthest_scroll }
}
