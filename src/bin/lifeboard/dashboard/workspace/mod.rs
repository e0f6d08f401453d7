//! The *workspace* is what the user is working on: the tabs with their documents, and the
//! clipboard.

mod saved;
mod tabs;

use std::sync::Arc;

use lifeboard::life::{Cells, Point};
pub use saved::{SavedWorkspace, Worth};
pub use tabs::{MOST_TABS, ON_A_DETOUR, TOO_MANY_TABS, Tabs};

use super::document::Document;

/// How many entries the dashboard's own clipboard holds.
const MOST_ON_THE_CLIPBOARD: usize = 8;

/// How many earlier seeds can be recalled.
const MOST_EARLIER_SEEDS: usize = 100;

pub struct Workspace {
    /// The document that is on the board.
    pub document: Document,
    pub tabs: Tabs,
    /// The document of the tab that was last closed.
    pub closed_tab: Option<Document>,
    /// The cells that have been copied lately, newest first. Each entry is centred on the origin.
    pub clipboard: Vec<Cells>,
    /// The seeds that have been typed or chosen, newest first.
    pub earlier_seeds: Vec<Arc<str>>,
}

impl Workspace {
    pub fn new(document: Document, tabs: Tabs) -> Self {
        let mut workspace = Self {
            document,
            tabs,
            closed_tab: None,
            clipboard: Vec::new(),
            earlier_seeds: Vec::new(),
        };
        workspace.share_among_the_tabs();
        workspace
    }

    /// Returns the user's tabs as they are now.
    pub fn saved(&self) -> SavedWorkspace {
        SavedWorkspace {
            name: self.tabs.name.clone(),
            tabs: self.documents().map(Document::as_tab).collect(),
            shown: self.tabs.current,
        }
    }

    /// Returns the cell at the cursor or, if there is none, the one in the middle of the view.
    pub fn place_in_focus(&self) -> Point {
        let document = &self.document;
        document.timeline.space().confine(document.cursor.unwrap_or(document.camera.centre()))
    }

    /// Makes `cells`, which are centred on the origin, the newest entry of the clipboard. Older
    /// entries are dropped until the clipboard takes no more than `most_bytes`.
    pub fn put_on_the_clipboard(&mut self, cells: Cells, most_bytes: usize) {
        self.clipboard.retain(|earlier| *earlier != cells);
        self.clipboard.insert(0, cells);
        self.clipboard.truncate(MOST_ON_THE_CLIPBOARD);
        while self.clipboard.len() > 1
            && self.clipboard.iter().map(Cells::bytes).sum::<usize>() > most_bytes
        {
            self.clipboard.pop();
        }
    }

    /// Makes `text` the newest of the seeds that can be recalled, unless it is blank.
    pub fn remember_seed(&mut self, text: Arc<str>) {
        if !text.trim().is_empty() {
            self.earlier_seeds.retain(|earlier| *earlier != text);
            self.earlier_seeds.insert(0, text);
            self.earlier_seeds.truncate(MOST_EARLIER_SEEDS);
        }
    }
}
