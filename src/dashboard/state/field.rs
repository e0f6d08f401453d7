//! A line of text that is being typed.

use tui_input::{Input, InputRequest};

use crate::life::text::printable;

/// A line of text. When it gets the focus its old text is selected, so that typing replaces it.
#[derive(Debug, Clone, Default)]
pub struct Field {
    pub input: Input,
    pub is_selected: bool,
}

impl Field {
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

    /// Returns whether the text has changed.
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

    /// Whether `text` can be pasted without losing anything.
    pub fn can_hold(text: &str) -> bool {
        text.len() <= Self::LONGEST && !text.trim().contains(['\n', '\r'])
    }

    pub fn paste(&mut self, text: &str) {
        let text = text.trim();
        for c in printable(&text[..text.floor_char_boundary(Self::LONGEST)]).chars() {
            self.edit(InputRequest::InsertChar(c));
        }
    }
}
