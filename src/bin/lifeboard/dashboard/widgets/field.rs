//! A line of text that is being typed.

use lifeboard::life::text::printable;
use ratatui::layout::Position;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;
use tui_input::{Input, InputRequest};
use unicode_width::UnicodeWidthChar;

use crate::dashboard::area::Area;
use crate::dashboard::context::Screen;
use crate::dashboard::render::Role;

/// A line of text. When it gets the focus its old text is selected, so that typing replaces it.
#[derive(Debug, Clone, Default)]
pub struct Field {
    pub input: Input,
    /// Whether the whole text is selected. A part of it can't be.
    pub is_selected: bool,
}

impl Field {
    /// The most bytes that one paste can add. The whole text may grow to 16 times as many.
    const LONGEST: usize = 4000;

    pub fn new(text: &str) -> Self {
        Self { input: Input::new(printable(text)), is_selected: false }
    }

    pub fn selected(text: &str) -> Self {
        Self { is_selected: true, ..Self::new(text) }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// Applies an edit, and returns whether the text has changed.
    pub fn edit(&mut self, request: InputRequest) -> bool {
        use InputRequest::{DeleteNextChar, DeletePrevChar, InsertChar};
        let replaces = std::mem::take(&mut self.is_selected)
            && matches!(request, InsertChar(_) | DeletePrevChar | DeleteNextChar);
        if replaces {
            self.input.reset();
        }
        let is_full = matches!(request, InsertChar(_)) && self.text().len() >= 16 * Self::LONGEST;
        !is_full && self.input.handle(request).is_some_and(|changed| changed.value) || replaces
    }

    /// Returns whether `text` can be pasted without losing anything.
    pub fn can_hold(text: &str) -> bool {
        text.len() <= Self::LONGEST && !text.trim().contains(['\n', '\r'])
    }

    /// Inserts `text`, trimmed, cut to `LONGEST` bytes and made printable.
    pub fn paste(&mut self, text: &str) {
        let text = text.trim();
        for c in printable(&text[..text.floor_char_boundary(Self::LONGEST)]).chars() {
            self.edit(InputRequest::InsertChar(c));
        }
    }

    /// Moves the cursor to the character in this `column` of the screen, and drops the selection.
    /// `area` is where the field is drawn.
    pub fn put_the_cursor_at(&mut self, column: u16, area: Area) {
        let wanted = self.scroll_in(area) + usize::from(column.saturating_sub(area.x));
        let mut columns = 0;
        let before = self.text().chars().take_while(|c| {
            columns += c.width().unwrap_or(0);
            columns <= wanted
        });
        self.edit(InputRequest::SetCursor(before.count()));
    }

    /// Returns how many columns of the text are hidden on the left, so that the cursor is in
    /// `area`.
    fn scroll_in(&self, area: Area) -> usize {
        self.input.visual_scroll(area.width.saturating_sub(1).into())
    }

    /// Draws the field. `suggestion` follows the text, faintly, and the character at the index
    /// `wrong` stands out.
    pub fn draw(
        &self,
        screen: &mut Screen,
        suggestion: &str,
        wrong: Option<usize>,
        has_focus: bool,
        area: Area,
    ) {
        if area.is_empty() {
            return;
        }
        let palette = screen.palette;
        let text = self.text();
        let role = match (has_focus, self.is_selected) {
            (false, _) => Role::Muted,
            (true, true) => Role::Chosen,
            (true, false) => Role::Text,
        };
        let offset_of =
            |index: usize| text.char_indices().nth(index).map_or(text.len(), |(at, _)| at);
        let (start, end) = wrong.map_or((0, 0), |index| (offset_of(index), offset_of(index + 1)));
        let mut fault = palette.span(&text[start..end], Role::Warning);
        fault.style = fault.style.reversed();
        let line = Line::from_iter([
            palette.span(&text[..start], role),
            fault,
            palette.span(&text[end..], role),
            palette.span(suggestion, Role::Faint),
        ]);
        let scroll = if has_focus { self.scroll_in(area) } else { 0 };
        screen.render(Paragraph::new(line).scroll((0, scroll as u16)), area);
        if has_focus {
            let column = self.input.visual_cursor().saturating_sub(scroll) as u16;
            screen.cursor = Some(Position::new(area.x + column.min(area.width - 1), area.y));
        }
    }
}
