//! A *detour* is the tour, or watching a soup of the hunt. It has a document of its own on the
//! board, while the user's document waits untouched and stays their tab.

use super::Context;
use crate::dashboard::document::Document;

impl Context {
    pub fn is_on_a_detour(&self) -> bool {
        self.tabs.waiting.is_some()
    }

    /// Puts `document` on the board. If a detour is under way already, its document is dropped.
    pub fn take_a_detour(&mut self, document: Document) {
        self.finish_update();
        let earlier = self.replace_document(document);
        self.tabs.waiting.get_or_insert(earlier);
    }

    /// Puts the user's own document back on the board, and returns that of the detour.
    pub fn end_the_detour(&mut self) -> Option<Document> {
        self.finish_update();
        let own = self.tabs.waiting.take()?;
        Some(self.replace_document(own))
    }

    /// Puts another document on the board, and returns the one that was there. The new one takes on
    /// the area and the colouring of the old one.
    fn replace_document(&mut self, mut other: Document) -> Document {
        self.cancel_load();
        other.board = self.document.board;
        other.colouring = self.document.colouring;
        std::mem::replace(&mut self.document, other)
    }
}
