//! What the browser lists, and which of that is chosen.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use super::{Field, Showcase};
use crate::catalogue::{self, ENTRIES, Entry};
use crate::collection::{self, Listing, PatternFile, SearchText};
use crate::dashboard::kept::KeptDrawing;
use crate::dashboard::simulation::Ticket;
use crate::life::Result;

/// The older drawings follow the patterns, so that they never crowd those out.
const DRAWINGS_ON_TOP: usize = 3;

static BUILT_IN_TEXTS: LazyLock<Vec<SearchText>> = LazyLock::new(|| {
    let text = |entry: &Entry| {
        SearchText::new(
            [entry.name].into_iter(),
            [&entry.behaviour.to_string(), entry.about].into_iter(),
        )
    };
    ENTRIES.iter().map(text).collect()
});

#[derive(Default)]
pub struct Browser {
    pub search: Field,
    /// Newest first. `None` until the state folder has been listed.
    pub drawings: Option<Vec<KeptDrawing>>,
    /// That of the folders, if there are any to list.
    pub listing_ticket: Option<Ticket>,
    /// `None` until the first of it has come.
    pub listing: Option<Listing>,
    /// Whether the files come before the built-in patterns.
    pub has_files_first: bool,
    pub found: Vec<BrowserItem>,
    /// The chosen one of those found.
    pub row: usize,
    /// What the user has moved to. It stays chosen while more files are found.
    pub picked: Option<BrowserItem>,
    /// `None` while the chosen item is loading.
    pub preview: Option<Result<Showcase>>,
    /// How far the comments are scrolled, while they take the preview's place.
    pub comment_scroll: Option<usize>,
}

impl Browser {
    pub fn chosen(&self) -> Option<&BrowserItem> {
        self.found.get(self.row)
    }

    /// Whether the list has yet to take its first shape.
    pub fn is_waiting(&self) -> bool {
        self.drawings.is_none() || (self.listing_ticket.is_some() && self.listing.is_none())
    }

    /// Lists what matches the search, and returns the row to choose.
    pub fn find(&mut self) -> usize {
        let words = self.search.text().to_lowercase();
        let asks_for_drawings = words
            .split_whitespace()
            .all(|word| ["my", "kept", "drawings"].iter().any(|label| label.starts_with(word)));
        let drawings = self.drawings.iter().flatten().filter(|_| asks_for_drawings);
        let mut drawings = drawings.cloned().map(BrowserItem::Drawing);
        let mut found: Vec<BrowserItem> = drawings.by_ref().take(DRAWINGS_ON_TOP).collect();
        // With nothing asked for, the choice starts at the first of the patterns.
        let first_choice = if words.is_empty() { found.len() } else { 0 };
        found.extend(self.matching_patterns(&words));
        found.extend(drawings);
        self.found = found;
        let picked =
            self.picked.as_ref().and_then(|it| self.found.iter().position(|item| item == it));
        picked.unwrap_or(first_choice)
    }

    fn matching_patterns(&self, words: &str) -> Vec<BrowserItem> {
        let built_in = ENTRIES.iter().map(BrowserItem::BuiltIn).zip(BUILT_IN_TEXTS.iter());
        let files = self.listing.iter().flat_map(|listing| &listing.files);
        let files = files.map(|file| (BrowserItem::File(file.clone()), &file.search_text));
        let (items, texts): (Vec<BrowserItem>, Vec<&SearchText>) = if self.has_files_first {
            files.chain(built_in).unzip()
        } else {
            built_in.chain(files).unzip()
        };
        // This knows the short names, such as `lwss`.
        let named = catalogue::find(words).map(BrowserItem::BuiltIn);
        let matching =
            collection::search(words, &texts).into_iter().map(|index| items[index].clone());
        named
            .clone()
            .into_iter()
            .chain(matching.filter(|item| Some(item) != named.as_ref()))
            .collect()
    }
}

#[derive(Clone)]
pub enum BrowserItem {
    BuiltIn(&'static Entry),
    Drawing(KeptDrawing),
    File(Arc<PatternFile>),
}

/// By name or path, which stay the same while more becomes known of a file.
impl PartialEq for BrowserItem {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::BuiltIn(a), Self::BuiltIn(b)) => a.name == b.name,
            (Self::Drawing(a), Self::Drawing(b)) => a.path == b.path,
            (Self::File(a), Self::File(b)) => a.path.as_os_str() == b.path.as_os_str(),
            _ => false,
        }
    }
}

/// What the browser opens with the next time.
#[derive(Default)]
pub struct BrowserMemory {
    /// The one that was last given as a seed.
    pub folder: Option<PathBuf>,
    /// The file that was last used, and the search that found it.
    pub place: Option<(Arc<PatternFile>, String)>,
}
