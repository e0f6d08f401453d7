//! The tabs. Each holds a document, and one of them is on the board.
//!
//! The others do not run, and they give up their engines and checkpoints. So only the memory for
//! undo and for keyframes has to be divided among the tabs.

use std::time::Instant;

use super::{SavedWorkspace, Workspace};
use crate::config::Config;
use crate::dashboard::board_area::BoardArea;
use crate::dashboard::document::{Document, Scene, Tab};
use crate::dashboard::jobs::Jobs;

pub const MOST_TABS: usize = 9;
pub const TOO_MANY_TABS: &str = "There can be no more than nine tabs.";

/// Why other work can't be opened while the user's own document is waiting.
pub const ON_A_DETOUR: &str = "End the tour, or leave the hunt, first.";

pub struct Tabs {
    /// The documents of the other tabs, from left to right. The one on the board is
    /// `Workspace::document`.
    others: Vec<Document>,
    /// The index of the tab that is on the board, among all the tabs.
    pub current: usize,
    /// The document of that tab, while a detour has the board.
    waiting: Option<Document>,
    /// The name that the user has given to the tabs together.
    pub name: Option<String>,
}

impl Tabs {
    /// Opens a document for each tab of `saved`, whose first scenes are given. Returns the one that
    /// is to be on the board, and the others.
    pub fn open(
        saved: SavedWorkspace,
        scenes: Vec<Scene>,
        config: &Config,
        board: BoardArea,
        jobs: &Jobs,
    ) -> (Document, Self) {
        let open = |(tab, scene): (Tab, Scene)| Document::open(tab, scene, config, board, jobs);
        let mut others: Vec<Document> = saved.tabs.into_iter().zip(scenes).map(open).collect();
        let shown = others.remove(saved.shown);
        others.iter_mut().for_each(|document| document.timeline.release_memory());
        (shown, Self { others, current: saved.shown, waiting: None, name: saved.name })
    }

    pub fn count(&self) -> usize {
        self.others.len() + 1
    }
}

impl Workspace {
    /// Gives the document of each tab, from left to right.
    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        let (before, after) = self.tabs.others.split_at(self.tabs.current);
        let current = self.tabs.waiting.as_ref().unwrap_or(&self.document);
        before.iter().chain([current]).chain(after)
    }

    /// Adds a tab after the last, and returns its index.
    pub fn push_tab(&mut self, document: Document) -> usize {
        self.tabs.others.push(document);
        self.tabs.others.len()
    }

    /// Puts the tab at `index` on the board. It stays on the same tab if there is no such index.
    pub fn show_tab(&mut self, index: usize, now: Instant) {
        let Tabs { others, current, .. } = &mut self.tabs;
        if index != *current && index <= others.len() {
            // `others` lacks the tab that is on the board, so the tabs to the right of that one
            // have an index that is lower by one. This holds for the insertion too, in which
            // `index` is the missing tab.
            let mut next = others.remove(index - usize::from(index > *current));
            next.board = self.document.board;
            let mut last = std::mem::replace(&mut self.document, next);
            last.timeline.release_memory();
            others.insert(*current - usize::from(index < *current), last);
            *current = index;
            self.document.wake(now);
        }
        self.share_among_the_tabs();
    }

    /// Makes the present tab the `closed_tab`, and shows a neighbour. The only tab stays open.
    pub fn remove_tab(&mut self, now: Instant) {
        if self.tabs.others.is_empty() {
            return;
        }
        let closed = self.tabs.current;
        self.show_tab(if closed == 0 { 1 } else { closed - 1 }, now);
        self.closed_tab = Some(self.tabs.others.remove(closed.saturating_sub(1)));
        self.tabs.current = closed.saturating_sub(1);
        self.share_among_the_tabs();
    }

    /// Returns whether the user's own document is waiting while another has the board.
    pub fn is_on_a_detour(&self) -> bool {
        self.tabs.waiting.is_some()
    }

    /// Puts `document` on the board, while the user's own waits. If that is waiting already, the
    /// document that was on the board is dropped.
    pub fn show_instead(&mut self, document: Document) {
        let earlier = self.replace_document(document);
        self.tabs.waiting.get_or_insert(earlier);
    }

    /// Puts the waiting document back on the board, and returns the one that was there.
    pub fn show_the_waiting_document(&mut self) -> Option<Document> {
        let own = self.tabs.waiting.take()?;
        Some(self.replace_document(own))
    }

    /// Puts another document on the board, and returns the one that was there. The new one takes on
    /// the area and the colouring of the old one.
    fn replace_document(&mut self, mut other: Document) -> Document {
        other.board = self.document.board;
        other.colouring = self.document.colouring;
        std::mem::replace(&mut self.document, other)
    }

    /// Divides the memory budget among the tabs.
    pub fn share_among_the_tabs(&mut self) {
        let count = self.tabs.count();
        let keyframe_bytes = self.documents().map(|it| it.timeline.run().script.bytes()).sum();
        for document in self.tabs.others.iter_mut().chain([&mut self.document]) {
            document.timeline.share_the_memory_among(count, keyframe_bytes);
        }
    }
}
