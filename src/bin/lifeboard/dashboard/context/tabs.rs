//! The tabs. Each holds a document, and one of them is on the board.
//!
//! The others do not run, and they give up their engines and checkpoints. So only the memory for
//! undo and for keyframes has to be divided among the tabs.

use super::Context;
use crate::dashboard::document::Document;

pub const MOST_TABS: usize = 9;
pub const TOO_MANY_TABS: &str = "There can be no more than nine tabs.";

#[derive(Default)]
pub struct Tabs {
    /// The documents of the other tabs, from left to right. The one on the board is
    /// `Context::document`.
    pub(super) others: Vec<Document>,
    /// The index of the tab that is on the board, among all the tabs.
    pub current: usize,
    /// The document of that tab, while a detour has the board.
    pub(super) waiting: Option<Document>,
    /// The name that the user has given to the tabs together.
    pub name: Option<String>,
}

impl Tabs {
    pub fn count(&self) -> usize {
        self.others.len() + 1
    }
}

impl Context {
    /// Gives the document of each tab, from left to right.
    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        let (before, after) = self.tabs.others.split_at(self.tabs.current);
        let current = self.tabs.waiting.as_ref().unwrap_or(&self.document);
        before.iter().chain([current]).chain(after)
    }

    /// Adds a tab after the last, and goes to it.
    pub fn add_tab(&mut self, document: Document) {
        self.tabs.others.push(document);
        self.go_to_tab(self.tabs.others.len());
    }

    /// Puts the tab at `index` on the board. It stays on the same tab if there is no such index.
    pub fn go_to_tab(&mut self, index: usize) {
        self.finish_update();
        self.cancel_load();
        let Tabs { others, current, .. } = &mut self.tabs;
        if index != *current && index <= others.len() {
            // `others` lacks the tab that is on the board, so the tabs to the right of that one
            // have an index that is lower by one. This holds for the insertion too, in which
            // `index` is the missing tab.
            let next = others.remove(index - usize::from(index > *current));
            let mut last = std::mem::replace(&mut self.document, next);
            last.timeline.release_memory();
            others.insert(*current - usize::from(index < *current), last);
            *current = index;
            self.document.board = self.layout.board;
            self.document.wake(self.now);
        }
        self.share_among_the_tabs();
    }

    /// Closes the present tab, goes to a neighbour, and returns the closed tab's document. Returns
    /// `None` if it is the only tab, which then stays open.
    pub fn close_tab(&mut self) -> Option<Document> {
        let closed = self.tabs.current;
        self.go_to_tab(if closed == 0 { 1 } else { closed - 1 });
        let document = (!self.tabs.others.is_empty())
            .then(|| self.tabs.others.remove(closed.saturating_sub(1)));
        self.tabs.current = closed.saturating_sub(1);
        self.share_among_the_tabs();
        document
    }

    /// Divides the memory budget among the tabs.
    pub(super) fn share_among_the_tabs(&mut self) {
        let count = self.tabs.count();
        let keyframe_bytes = self.documents().map(|it| it.timeline.run().script.bytes()).sum();
        for document in self.tabs.others.iter_mut().chain([&mut self.document]) {
            document.timeline.share_the_memory_among(count, keyframe_bytes);
        }
    }
}
