//! Drawing the state, one file a pane.

mod ascii;
mod board;
mod boxes;
mod browser;
mod cells;
mod chart;
mod findings;
mod hints;
mod popups;
mod stats;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::layout::take_top;
use super::pages::wrapped;
use super::palette::{Palette, Role};
use super::state::{App, Mode};

/// Fills `buffer`, which is the size of `app.layout`. Returns where the text cursor belongs.
pub fn draw(app: &App, buffer: &mut Buffer) -> Option<Position> {
    let palette = Palette::of(app);
    buffer.set_style(app.layout.screen, palette.base());
    let mut screen = Screen { app, palette: &palette, buffer, cursor: None };
    board::draw(&mut screen);
    stats::draw(&mut screen);
    popups::draw_notice(&mut screen);
    boxes::draw(&mut screen);
    hints::draw(&mut screen);
    match &app.mode {
        Mode::Prompt(prompt) => popups::draw_prompt(&mut screen, prompt),
        Mode::Page { page, scroll } => popups::draw_page(&mut screen, *page, *scroll),
        Mode::Browser(browser) => browser::draw(&mut screen, browser),
        _ => {}
    }
    if palette.ascii {
        ascii::convert(screen.buffer);
    }
    screen.cursor
}

/// What every pane draws with.
struct Screen<'a> {
    app: &'a App,
    palette: &'a Palette,
    buffer: &'a mut Buffer,
    cursor: Option<Position>,
}

impl Screen<'_> {
    fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    fn clear(&mut self, area: Rect) {
        self.render(Clear, area);
        self.buffer.set_style(area, self.palette.base());
    }

    fn pane(&self, title: &str, has_focus: bool) -> Block<'static> {
        let (border, heading) =
            if has_focus { (Role::Accent, Role::Accent) } else { (Role::Border, Role::Strong) };
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.palette.style(border));
        block.title(self.label(title, heading))
    }

    /// Text that sits in a border.
    fn label(&self, text: impl AsRef<str>, role: Role) -> Span<'static> {
        self.palette.span(format!(" {} ", text.as_ref()), role)
    }

    /// Takes the top row of `area` for a line of text.
    fn line(&mut self, area: &mut Rect, text: impl AsRef<str>, role: Role) {
        self.render(self.palette.span(text, role), take_top(area, 1));
    }

    fn paragraph(&mut self, area: &mut Rect, text: &str, role: Role) {
        for line in wrapped(text, area.width.into()) {
            self.line(area, line, role);
        }
    }

    /// Takes the top row of `area` for a label on the left and its value on the right.
    fn figure(&mut self, area: &mut Rect, label: &str, value: impl AsRef<str>, role: Role) {
        let row = take_top(area, 1);
        self.render(self.palette.span(label, Role::Muted), row);
        self.render(Line::from(self.palette.span(value, role)).right_aligned(), row);
    }
}
