//! The changes to the workspace that concern the services too. Before another document takes the
//! board, the old one is kept, and a load that was meant for it is cancelled.
//!
//! A *detour* is the tour, a game, or watching a soup of the hunt. It has a document of its own on the
//! board, while the user's document waits untouched and stays their tab.

use super::Context;
use crate::dashboard::document::Document;
use crate::dashboard::kept::Opened;
use crate::dashboard::workspace::{MOST_TABS, TOO_MANY_TABS, Tabs};

impl Context {
    /// Shows the keeper how things are now.
    pub fn keep(&mut self) {
        let document = &mut self.workspace.document;
        let holds_work = !document.is_a_game();
        if let Some(tab) = document.timeline.take_undone_work().filter(|_| holds_work) {
            self.services.keeper.keep_on_the_side(&tab);
        }
        let is_kept_apart = self.workspace.is_on_a_detour() && holds_work;
        let detour = is_kept_apart.then(|| self.workspace.document.as_tab());
        self.services.keeper.keep(self.workspace.saved(), detour, self.services.now);
    }

    /// Opens a workspace in place of all the tabs, which stay together in the recent work.
    pub fn open_the_workspace(&mut self, opened: Opened) {
        let remark = opened.remark();
        self.leave_the_document();
        self.services.keeper.move_on_to(opened.slot);
        let speed = self.speed_for_the_next_seed();
        (self.workspace.document, self.workspace.tabs) = Tabs::open(
            opened.workspace,
            opened.scenes,
            &self.settings.config,
            self.settings.layout.board,
            &self.services.jobs,
        );
        self.workspace.share_among_the_tabs();
        self.workspace.document.playback.set_speed(speed);
        self.workspace.document.wake(self.services.now);
        remark.into_iter().for_each(|text| self.services.tell(text));
    }

    /// Adds the tabs of a workspace to those that are open, and goes to the one that it shows.
    pub fn add_the_tabs_of(&mut self, opened: Opened) {
        if self.workspace.tabs.count() + opened.workspace.tabs.len() > MOST_TABS {
            return self.services.tell(TOO_MANY_TABS);
        }
        let remark = opened.remark();
        let shown = self.workspace.tabs.count() + opened.workspace.shown;
        for (tab, scene) in opened.workspace.tabs.into_iter().zip(opened.scenes) {
            self.add_tab(Document::open(
                tab,
                scene,
                &self.settings.config,
                self.settings.layout.board,
                &self.services.jobs,
            ));
        }
        self.go_to_tab(shown);
        remark.into_iter().for_each(|text| self.services.tell(text));
    }

    /// Adds a tab after the last, and goes to it.
    pub fn add_tab(&mut self, document: Document) {
        let index = self.workspace.push_tab(document);
        self.go_to_tab(index);
    }

    /// Puts the tab at `index` on the board. It stays on the same tab if there is no such index.
    pub fn go_to_tab(&mut self, index: usize) {
        self.leave_the_document();
        self.workspace.show_tab(index, self.services.now);
    }

    /// Closes the present tab, unless it is the only one, and goes to a neighbour.
    pub fn close_tab(&mut self) {
        self.leave_the_document();
        self.workspace.remove_tab(self.services.now);
    }

    /// Puts `document` on the board. If a detour is under way already, its document is dropped.
    pub fn take_a_detour(&mut self, document: Document) {
        self.leave_the_document();
        self.workspace.show_instead(document);
    }

    /// Puts the user's own document back on the board, and returns that of the detour.
    pub fn end_the_detour(&mut self) -> Option<Document> {
        if self.workspace.is_on_a_detour() {
            self.leave_the_document();
        }
        self.workspace.show_the_waiting_document()
    }

    fn leave_the_document(&mut self) {
        self.finish_update();
        self.services.cancel_load();
    }
}
