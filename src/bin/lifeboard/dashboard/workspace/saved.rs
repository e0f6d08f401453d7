//! All the tabs as one plain value, which is the form in which the workspace is kept on disk.

use lifeboard::seed::SeedKind;
use serde::{Deserialize, Serialize};

use crate::dashboard::document::{RunId, Tab};

#[derive(Debug, Clone)]
pub struct SavedWorkspace {
    /// The name that the user has given to several tabs together.
    pub name: Option<String>,
    /// The tabs from left to right. There is at least one.
    pub tabs: Vec<Tab>,
    /// The index of the tab that is on the board.
    pub shown: usize,
}

/// What a workspace holds, from the least worth keeping to the most. `--resume` opens the newest of
/// those that are worth most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Worth {
    /// It has no cells and no words, and is not kept.
    Nothing,
    Soup,
    /// A file or a built-in pattern that was only looked at.
    Pattern,
    /// What the user has made in the tour or the hunt, or has taken back by undo.
    SideWork,
    Work,
}

impl Worth {
    /// Returns whether it stays until the user deletes it.
    pub fn is_work(self) -> bool {
        self >= Self::SideWork
    }
}

impl SavedWorkspace {
    pub fn of_one(tab: Tab) -> Self {
        Self { name: None, tabs: vec![tab], shown: 0 }
    }

    pub fn run_ids(&self) -> Vec<RunId> {
        self.tabs.iter().map(|tab| tab.run.id).collect()
    }

    /// Returns what it holds. Several patterns that the user has opened side by side count as work.
    pub fn worth(&self) -> Worth {
        let worth_of = |tab: &Tab| match tab.run.seed.kind {
            _ if tab.run.has_work() => Worth::Work,
            _ if tab.run.script.keyframes().iter().all(|it| it.board.is_empty()) => Worth::Nothing,
            SeedKind::Soup => Worth::Soup,
            SeedKind::BuiltIn(_) | SeedKind::Own => Worth::Pattern,
        };
        let worths = self.tabs.iter().map(worth_of);
        let boards_with_cells = worths.clone().filter(|&worth| worth > Worth::Nothing).count();
        if self.name.is_some() || boards_with_cells > 1 {
            return Worth::Work;
        }
        worths.max().unwrap_or(Worth::Nothing)
    }

    /// Returns whether the user has changed nothing since it was as `earlier`.
    pub fn is_unchanged_from(&self, earlier: &Self) -> bool {
        self.name == earlier.name
            && self.shown == earlier.shown
            && self.tabs.len() == earlier.tabs.len()
            && self.tabs.iter().zip(&earlier.tabs).all(|(now, then)| now.is_unchanged_from(then))
    }
}
