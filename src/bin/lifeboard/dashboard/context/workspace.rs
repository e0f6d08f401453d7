//! Turning the open documents into a workspace for the keeper, and a workspace into documents.

use super::{Context, MOST_TABS, TOO_MANY_TABS, Tabs};
use crate::config::Config;
use crate::dashboard::board_area::BoardArea;
use crate::dashboard::document::{Document, Scene, Tab};
use crate::dashboard::jobs::Jobs;
use crate::dashboard::kept::Opened;
use crate::dashboard::workspace::Workspace;

/// Opens a document for each tab of `workspace`, whose first scenes are given. Returns the one that
/// is to be on the board, and the others.
pub(super) fn open_documents(
    workspace: Workspace,
    scenes: Vec<Scene>,
    config: &Config,
    board: BoardArea,
    jobs: &Jobs,
) -> (Document, Tabs) {
    let open = |(tab, scene): (Tab, Scene)| Document::open(tab, scene, config, board, jobs);
    let mut others: Vec<Document> = workspace.tabs.into_iter().zip(scenes).map(open).collect();
    let shown = others.remove(workspace.shown);
    others.iter_mut().for_each(|document| document.timeline.release_memory());
    (shown, Tabs { others, current: workspace.shown, waiting: None, name: workspace.name })
}

impl Context {
    /// Returns the user's tabs as they are now.
    pub fn workspace(&self) -> Workspace {
        Workspace {
            name: self.tabs.name.clone(),
            tabs: self.documents().map(Document::as_tab).collect(),
            shown: self.tabs.current,
        }
    }

    /// Shows the keeper how things are now.
    pub fn keep(&mut self) {
        if let Some(tab) = self.document.timeline.take_undone_work() {
            self.keeper.keep_on_the_side(&tab);
        }
        let detour = self.is_on_a_detour().then(|| self.document.as_tab());
        self.keeper.keep(self.workspace(), detour, self.now);
    }

    /// Opens a workspace in place of all the tabs, which stay together in the recent work.
    pub fn open_the_workspace(&mut self, opened: Opened) {
        let remark = opened.remark();
        self.finish_update();
        self.cancel_load();
        self.keeper.move_on_to(opened.slot);
        let speed = self.speed_for_the_next_seed();
        (self.document, self.tabs) = open_documents(
            opened.workspace,
            opened.scenes,
            &self.config,
            self.layout.board,
            &self.jobs,
        );
        self.share_among_the_tabs();
        self.document.playback.set_speed(speed);
        self.document.wake(self.now);
        remark.into_iter().for_each(|text| self.tell(text));
    }

    /// Adds the tabs of a workspace to those that are open, and goes to the one that it shows.
    pub fn add_the_tabs_of(&mut self, opened: Opened) {
        if self.tabs.count() + opened.workspace.tabs.len() > MOST_TABS {
            return self.tell(TOO_MANY_TABS);
        }
        let remark = opened.remark();
        let shown = self.tabs.count() + opened.workspace.shown;
        for (tab, scene) in opened.workspace.tabs.into_iter().zip(opened.scenes) {
            self.add_tab(Document::open(tab, scene, &self.config, self.layout.board, &self.jobs));
        }
        self.go_to_tab(shown);
        remark.into_iter().for_each(|text| self.tell(text));
    }
}
