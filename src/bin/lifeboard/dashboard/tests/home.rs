//! A state folder that several dashboards of a test share.

use std::cell::Cell;
use std::path::PathBuf;

use lifeboard::life::{Result, Rule};
use lifeboard::seed::{Origin, Placement, Seed};
use tempfile::TempDir;

use super::HeadlessDashboard;
use crate::config::{BoardChoice, Config};
use crate::dashboard::document::HomeBoard;
use crate::dashboard::kept::{Entry, EntryReader};
use crate::dashboard::workspace::SavedWorkspace;
use crate::dashboard::{Ending, FirstWorkspace, ScreenLayout, StateFolder};

pub struct Home {
    temporary: TempDir,
    dashboards_opened: Cell<u64>,
}

impl Home {
    pub fn new() -> Self {
        Self { temporary: TempDir::new().unwrap(), dashboards_opened: Cell::new(0) }
    }

    pub fn path(&self) -> PathBuf {
        self.temporary.path().join("state")
    }

    pub fn folder(&self) -> StateFolder {
        StateFolder(Some(self.path()))
    }

    /// Opens a dashboard on the plane, as if `seed` were its argument.
    pub fn open(&self, seed: &str) -> HeadlessDashboard {
        self.open_with("board = 'plane'", seed)
    }

    pub fn open_with(&self, toml: &str, seed: &str) -> HeadlessDashboard {
        let first = |config: &Config, placement: &Placement| {
            let options = placement.read_options(Default::default());
            let seed = Seed::read(seed, Origin::Dashboard, &options)?;
            FirstWorkspace::of_seed(&seed, Origin::CommandLine, placement, config)
        };
        self.launch(toml, first).unwrap()
    }

    pub fn resume(&self) -> HeadlessDashboard {
        self.try_to_resume().unwrap()
    }

    pub fn try_to_resume(&self) -> Result<HeadlessDashboard> {
        self.launch("", |config, placement| {
            FirstWorkspace::resumed(&self.folder(), placement, config)
        })
    }

    pub fn launch(
        &self,
        toml: &str,
        first: impl FnOnce(&Config, &Placement) -> Result<FirstWorkspace>,
    ) -> Result<HeadlessDashboard> {
        let random_seed = self.dashboards_opened.replace(self.dashboards_opened.get() + 1);
        HeadlessDashboard::opening(toml, ScreenLayout::new(80, 24, false), |config, placement| {
            Ok((first(config, placement)?, Some((self.folder(), random_seed))))
        })
    }

    /// Returns the entries that hold work and have not been deleted, newest first.
    pub fn work(&self) -> Vec<Entry> {
        let is_work = |entry: &Entry| entry.worth().is_work() && !entry.is_deleted();
        self.folder().entries().into_iter().filter(is_work).collect()
    }

    pub fn titles(&self) -> Vec<String> {
        self.work().iter().map(Entry::title).collect()
    }

    /// Reads each entry that holds work, newest first, and checks that it is whole.
    pub fn workspaces(&self) -> Vec<SavedWorkspace> {
        let board = BoardChoice::Auto;
        let home = HomeBoard { board, last_bounded: board, rule: Rule::conway() };
        let reader = EntryReader { home, resources: Default::default() };
        let read = |entry: &Entry| {
            let opened = reader.copy(entry).unwrap();
            assert_eq!(opened.problem, None);
            opened.workspace
        };
        self.work().iter().map(read).collect()
    }

    /// Returns the populations of the last keyframes of all the tabs in the work, in rising order.
    pub fn populations(&self) -> Vec<u128> {
        let tabs = self.workspaces().into_iter().flat_map(|workspace| workspace.tabs);
        let mut populations =
            Vec::from_iter(tabs.map(|tab| tab.run.script.last().board.unpack().population()));
        populations.sort();
        populations
    }
}

impl HeadlessDashboard {
    /// Ends as the program does. To drop the dashboard without this is to kill it.
    pub(in crate::dashboard) fn quit(&mut self) -> Ending {
        self.app.end()
    }

    /// Returns the population that each tab shows, from left to right.
    pub(in crate::dashboard) fn tab_populations(&self) -> Vec<u128> {
        self.app.context.workspace.documents().map(|it| it.timeline.scene().population).collect()
    }

    pub(in crate::dashboard) fn name_it(&mut self, name: &str) -> &mut Self {
        self.answer(":", "name and comments").answer("enter", name).press("esc")
    }
}
