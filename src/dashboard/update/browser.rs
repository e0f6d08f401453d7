//! The browser of built-in patterns, kept drawings and folders of pattern files.

use std::path::PathBuf;

use crate::collection::Listing;
use crate::dashboard::input::Action;
use crate::dashboard::kept::KeptDrawing;
use crate::dashboard::simulation::keeper::Request;
use crate::dashboard::simulation::loader::Load;
use crate::dashboard::simulation::{Ticket, Work};
use crate::dashboard::state::{
    App, Browser, BrowserItem, BrowserMemory, Effect, Field, Mode, Purpose, SeedUse,
};
use crate::life::{ErrorKind, MemoryUse, Rule, Space};
use crate::seed::{Placement, Seed};

impl App {
    pub(super) fn browse_folder(&mut self, folder: PathBuf) {
        self.browser_memory = BrowserMemory { folder: Some(folder), place: None };
        self.open_browser();
    }

    pub(super) fn open_browser(&mut self) {
        let BrowserMemory { folder, place } = &self.browser_memory;
        let folders: Vec<PathBuf> =
            folder.iter().chain(&self.settings.pattern_folders).cloned().collect();
        let listing_ticket = (!folders.is_empty()).then(|| self.jobs.new_ticket());
        self.mode = Mode::Browser(Box::new(Browser {
            search: place.as_ref().map_or_else(Field::default, |(_, words)| Field::selected(words)),
            picked: place.as_ref().map(|(file, _)| BrowserItem::File(file.clone())),
            has_files_first: folder.is_some(),
            listing_ticket,
            ..Browser::default()
        }));
        self.jobs.ask(Effect::Work(Work::Keeper(Request::List)));
        if let Some(ticket) = listing_ticket {
            self.jobs.ask(Effect::Work(Work::List(ticket, folders)));
        }
        self.refresh_list();
    }

    /// Stops the work that was for it.
    fn close_browser(&mut self) {
        self.mode = Mode::Board;
        self.jobs.cancel_load();
        let ticket = self.jobs.new_ticket();
        self.jobs.ask(Effect::Work(Work::List(ticket, Vec::new())));
    }

    pub(super) fn receive_drawings(&mut self, drawings: Vec<KeptDrawing>) {
        if let Mode::Browser(browser) = &mut self.mode {
            browser.drawings = Some(drawings);
            self.refresh_list();
        }
    }

    pub(super) fn receive_listing(&mut self, ticket: Ticket, listing: Listing) {
        if let Mode::Browser(browser) = &mut self.mode
            && browser.listing_ticket == Some(ticket)
        {
            browser.listing = Some(listing);
            self.refresh_list();
        }
    }

    /// After the words have changed.
    pub(super) fn search_patterns(&mut self) {
        if let Mode::Browser(browser) = &mut self.mode {
            browser.picked = None;
            self.refresh_list();
        }
    }

    fn refresh_list(&mut self) {
        let Mode::Browser(browser) = &mut self.mode else { return };
        let before = browser.chosen().cloned();
        browser.row = browser.find();
        if browser.chosen() != before.as_ref() {
            self.load_preview();
        }
    }

    pub(super) fn choose_pattern(&mut self, row: usize) {
        let Mode::Browser(browser) = &mut self.mode else { return };
        browser.row = row.min(browser.found.len().saturating_sub(1));
        browser.picked = browser.chosen().cloned();
        self.load_preview();
    }

    fn load_preview(&mut self) {
        let resources = self.settings.resources().share(MemoryUse::SideShow);
        let placement = Placement { resources, ..self.placement_for_show() };
        let Mode::Browser(browser) = &mut self.mode else { return };
        (browser.preview, browser.comment_scroll) = (None, browser.comment_scroll.and(Some(0)));
        let request = match browser.chosen() {
            Some(BrowserItem::File(file)) => Load::FilePreview(file.clone(), placement),
            Some(item) => request_for(item, placement),
            None => return self.jobs.cancel_load(),
        };
        self.jobs.load(request, Purpose::Showcase);
    }

    /// Where a built-in pattern does what it is listed as doing.
    fn placement_for_show(&self) -> Placement {
        Placement { space: Space::Plane, rule: Rule::conway(), ..self.placement() }
    }

    pub(super) fn act_in_browser(&mut self, action: Action) {
        let Mode::Browser(browser) = &mut self.mode else { return };
        let (row, rows) = (browser.row, browser.found.len().max(1));
        let page = self.layout.browser().list.height;
        let is_unreadable = matches!(browser.chosen(), Some(BrowserItem::File(_)))
            && matches!(&browser.preview, Some(Err(error)) if error.kind() != ErrorKind::Limit);
        match (action, browser.chosen().cloned()) {
            // The preview says why.
            (Action::Confirm | Action::Stamp, _) if is_unreadable => {}
            (Action::Cancel, _) => self.close_browser(),
            (Action::NextField, _) => browser.comment_scroll = browser.comment_scroll.xor(Some(0)),
            (Action::PageUp | Action::PageDown, _) => {
                let by = if action == Action::PageUp { -i64::from(page) } else { page.into() };
                if browser.comment_scroll.is_some() {
                    self.scroll_page(by - by.signum());
                } else {
                    self.choose_pattern(row.saturating_add_signed(by as isize));
                }
            }
            (Action::Previous, _) => self.choose_pattern((row + rows - 1) % rows),
            (Action::Next, _) => self.choose_pattern((row + 1) % rows),
            (Action::Stamp, Some(item)) => {
                self.use_item(&item, self.placement_for_show(), SeedUse::Stamp)
            }
            (Action::Confirm, Some(item)) => self.use_item(&item, self.placement(), SeedUse::Start),
            _ => {}
        }
    }

    fn use_item(&mut self, item: &BrowserItem, placement: Placement, usage: SeedUse) {
        let Mode::Browser(browser) = &self.mode else { return };
        self.browser_memory.place = None;
        match item {
            BrowserItem::BuiltIn(entry) => self.seed_box.remember(entry.name.into()),
            BrowserItem::File(file) => {
                self.browser_memory.place = Some((file.clone(), browser.search.text().to_owned()));
            }
            BrowserItem::Drawing(_) => {}
        }
        self.close_browser();
        self.jobs.load(request_for(item, placement), Purpose::Use(usage));
    }
}

fn request_for(item: &BrowserItem, placement: Placement) -> Load {
    match item {
        BrowserItem::BuiltIn(entry) => {
            Load::Seed(Seed::BuiltIn { entry, source: entry.name.into() }, placement)
        }
        BrowserItem::File(file) => Load::File(file.clone(), placement),
        BrowserItem::Drawing(drawing) => Load::Kept(drawing.path.clone(), placement),
    }
}
