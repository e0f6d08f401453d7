//! Several documents, of which one is on the board.
//!
//! The others stand still, and give up their engines and checkpoints. So only undo has to share its
//! part of the memory budget among them.

use super::Context;
use crate::dashboard::document::Document;

pub const MOST_TABS: usize = 9;

#[derive(Default)]
pub struct Tabs {
    /// In their order, without the one that is on the board.
    pub(super) others: Vec<Document>,
    /// Where among them that one belongs.
    pub current: usize,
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
        before.iter().chain([&self.document]).chain(after)
    }

    /// Adds a tab after the last, and goes to it.
    pub fn add_tab(&mut self, document: Document) {
        self.tabs.others.push(document);
        self.go_to_tab(self.tabs.others.len());
    }

    pub fn go_to_tab(&mut self, index: usize) {
        self.finish_update();
        self.cancel_load();
        let Tabs { others, current } = &mut self.tabs;
        if index != *current && index <= others.len() {
            let next = others.remove(index - usize::from(index > *current));
            let mut last = std::mem::replace(&mut self.document, next);
            last.timeline.rest();
            others.insert(*current - usize::from(index < *current), last);
            *current = index;
            self.document.wake(self.now);
        }
        self.share_among_the_tabs();
    }

    /// Goes to a neighbour of the present tab, and returns the document that it had.
    pub fn close_tab(&mut self) -> Option<Document> {
        let closed = self.tabs.current;
        self.go_to_tab(if closed == 0 { 1 } else { closed - 1 });
        let document = (!self.tabs.others.is_empty())
            .then(|| self.tabs.others.remove(closed.saturating_sub(1)));
        self.tabs.current = closed.saturating_sub(1);
        self.share_among_the_tabs();
        document
    }

    pub(super) fn share_among_the_tabs(&mut self) {
        let count = self.tabs.count();
        for document in self.tabs.others.iter_mut().chain([&mut self.document]) {
            document.timeline.share_the_memory_among(count);
        }
        self.resize(self.layout.screen.width, self.layout.screen.height);
    }
}
