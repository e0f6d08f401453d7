//! The rows of the recent work, which follow the state folder while a list shows them.

mod row;

use std::sync::Arc;

pub use row::{Section, WorkRow, open_whole};

use crate::collection::SearchText;
use crate::dashboard::context::{Context, Services};
use crate::dashboard::jobs::Job;
use crate::dashboard::kept::Entry;

#[derive(Default)]
pub struct WorkListing {
    /// The rows section by section, and newest first within each.
    rows: Vec<WorkRow>,
    listing: Option<Job<Vec<(Entry, SearchText)>>>,
    /// How often this dashboard had changed the folder when it was last listed.
    changes_seen: Option<u64>,
    is_behind_the_keeper: bool,
}

impl WorkListing {
    pub fn rows(&self) -> &[WorkRow] {
        &self.rows
    }

    /// Returns whether the rows are about to change.
    pub fn is_waiting(&self) -> bool {
        self.listing.is_some() || self.is_behind_the_keeper
    }

    /// Lists the folder again if it has changed. Returns whether new rows have come.
    pub fn update(&mut self, context: &mut Context) -> bool {
        context.services.keeper.hurry();
        self.is_behind_the_keeper = context.services.keeper.is_busy();
        let entries = Job::take_result(&mut self.listing);
        let changes = Some(context.services.keeper.writes());
        if self.listing.is_none() && self.changes_seen != changes {
            self.changes_seen = changes;
            let folder = context.services.keeper.folder.clone();
            let list = move || folder.entries().into_iter().map(with_its_search_text).collect();
            self.listing = Some(context.services.jobs.start(move |_| list()));
        }
        let Some(entries) = entries else { return false };
        let rows =
            entries.into_iter().map(|(entry, text)| self.row_for(entry, text, &context.services));
        // The board that is only being looked at now is no news to the user.
        let mut rows = Vec::from_iter(rows.filter(|it| !it.is_open || it.section == Section::Work));
        rows.sort_by_key(|row| row.section);
        self.rows = rows;
        true
    }

    fn row_for(&self, entry: Entry, search_text: SearchText, services: &Services) -> WorkRow {
        // A row that has just been deleted stays in its place, where it can be restored at once.
        let earlier = self.rows.iter().find(|row| row.entry.path == entry.path);
        let section = match earlier {
            _ if !entry.is_deleted() && entry.worth().is_work() => Section::Work,
            _ if !entry.is_deleted() => Section::LookedAt,
            Some(row) => row.section,
            None => Section::Deleted,
        };
        let is_open = entry.is_called(services.keeper.entry());
        WorkRow { entry, section, is_open, search_text: Arc::new(search_text) }
    }
}

fn with_its_search_text(entry: Entry) -> (Entry, SearchText) {
    let names = [vec![entry.title()], entry.tab_titles()].concat();
    let kind = if entry.worth().is_work() { "my recent work drawings" } else { "" };
    let words = Vec::from_iter(entry.comments().chain(entry.marks()).chain([kind.into()]));
    let text = SearchText::new(names.iter().map(String::as_str), words.iter().map(String::as_str));
    (entry, text)
}
