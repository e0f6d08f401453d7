//! The browser of built-in patterns and kept drawings.

use std::time::{Duration, Instant};

use crate::dashboard::input::Action;
use crate::dashboard::kept::KeptDrawing;
use crate::dashboard::simulation::keeper::Request;
use crate::dashboard::simulation::loader::Load;
use crate::dashboard::simulation::{Pace, Scene, Script, Seek, Ticket, Work};
use crate::dashboard::state::{
    App, Browser, BrowserItem, BrowserPreview, Camera, Effect, Mode, Purpose, SeedUse,
};
use crate::dashboard::zoom::Zoom;
use crate::engine::MemoryUse;
use crate::life::{Result, Rule, Space};
use crate::seed::{Placement, Seed, SeedKind, Start, catalogue};

/// How long the preview rests on the first generation.
const FIRST_LOOK: Duration = Duration::from_millis(400);
const STEP_TIME: Duration = Duration::from_millis(80);
/// After this many generations the preview starts again.
const LONGEST_PREVIEW: u64 = 400;
/// The older drawings follow the built-in patterns, so that they never crowd those out.
const DRAWINGS_ON_TOP: usize = 3;

impl App {
    pub(super) fn open_browser(&mut self) {
        self.mode = Mode::Browser(Box::default());
        self.jobs.ask(Effect::Work(Work::Keeper(Request::List)));
        self.search_patterns();
    }

    pub(super) fn receive_drawings(&mut self, drawings: Vec<KeptDrawing>) {
        if let Mode::Browser(browser) = &mut self.mode {
            browser.drawings = Some(drawings);
            self.search_patterns();
        }
    }

    pub(super) fn search_patterns(&mut self) {
        let Mode::Browser(browser) = &mut self.mode else { return };
        let words = browser.search.text().to_lowercase();
        let asks_for_drawings = words
            .split_whitespace()
            .all(|word| ["my", "kept", "drawings"].iter().any(|label| label.starts_with(word)));
        let drawings = browser.drawings.iter().flatten().filter(|_| asks_for_drawings);
        let mut drawings = drawings.cloned().map(BrowserItem::Drawing);
        browser.found = drawings.by_ref().take(DRAWINGS_ON_TOP).collect();
        // With nothing asked for, the choice starts at the first of the classics.
        let first_choice = if words.is_empty() { browser.found.len() } else { 0 };
        browser.found.extend(catalogue::search(&words).into_iter().map(BrowserItem::BuiltIn));
        browser.found.extend(drawings);
        self.choose_pattern(first_choice);
    }

    pub(super) fn choose_pattern(&mut self, row: usize) {
        let resources = self.settings.resources().share(MemoryUse::SideShow);
        let placement = Placement { resources, ..self.placement_for_show() };
        let Mode::Browser(browser) = &mut self.mode else { return };
        (browser.row, browser.preview) = (row.min(browser.found.len().saturating_sub(1)), None);
        match browser.found.get(browser.row) {
            Some(item) => self.jobs.load(request_for(item, placement), Purpose::Browse),
            None => self.jobs.cancel_load(),
        }
    }

    /// Where a built-in pattern does what it is listed as doing.
    fn placement_for_show(&self) -> Placement {
        Placement { space: Space::Plane, rule: Rule::conway(), ..self.placement() }
    }

    pub(super) fn show_in_browser(&mut self, outcome: Result<(Start, Scene)>) {
        let Mode::Browser(browser) = &mut self.mode else { return };
        let board = self.layout.browser().preview;
        browser.preview = Some(outcome.map(|(start, scene)| {
            let mut camera = Camera::framing(&scene, start.kind, board);
            if let SeedKind::BuiltIn(behaviour) = start.kind {
                let closest = if behaviour.needs_room() { Zoom::HALF_BLOCKS } else { Zoom::TILES };
                camera.start_following(closest, &scene, board);
            }
            BrowserPreview {
                script: Script::new(start.snapshot),
                first_camera: camera,
                next_step: self.now + FIRST_LOOK,
                awaited: None,
                scene,
                camera,
            }
        }));
    }

    pub(super) fn act_in_browser(&mut self, action: Action) {
        let Mode::Browser(browser) = &self.mode else { return };
        let (row, rows) = (browser.row, browser.found.len().max(1));
        match (action, browser.found.get(row).cloned()) {
            (Action::Cancel, _) => {
                self.mode = Mode::Board;
                self.jobs.cancel_load();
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
        if let BrowserItem::BuiltIn(entry) = item {
            self.seed_box.remember(entry.name.into());
        }
        self.mode = Mode::Board;
        self.jobs.load(request_for(item, placement), Purpose::Use(usage));
    }

    /// A drawing holds still, to be recognised.
    pub(super) fn next_browser_tick(&self) -> Option<Instant> {
        let Mode::Browser(browser) = &self.mode else { return None };
        let is_built_in = matches!(browser.found.get(browser.row)?, BrowserItem::BuiltIn(_));
        let preview = browser.preview.as_ref()?.as_ref().ok()?;
        (is_built_in && preview.awaited.is_none()).then_some(preview.next_step)
    }

    pub(super) fn tick_browser(&mut self) {
        let is_due = self.next_browser_tick().is_some_and(|due| due <= self.now);
        let Some(preview) = preview_in(&mut self.mode).filter(|_| is_due) else { return };
        let ticket = self.jobs.new_ticket();
        let generation = (preview.scene.snapshot.generation + 1) % LONGEST_PREVIEW;
        let seek = Seek { script: preview.script.clone(), generation, pace: Pace::Running };
        preview.awaited = Some(ticket);
        self.jobs.ask(Effect::Work(Work::SeekForBrowser(ticket, seek)));
    }

    pub(super) fn receive_browser_scene(&mut self, ticket: Ticket, scene: Scene) {
        let preview = preview_in(&mut self.mode).filter(|preview| preview.awaited == Some(ticket));
        let Some(preview) = preview else { return };
        let has_started_again = scene.snapshot.generation == 0;
        if has_started_again {
            preview.camera = preview.first_camera;
        }
        preview.camera.follow(&scene, self.layout.browser().preview);
        preview.next_step = self.now + if has_started_again { FIRST_LOOK } else { STEP_TIME };
        (preview.scene, preview.awaited) = (scene, None);
    }
}

fn preview_in(mode: &mut Mode) -> Option<&mut BrowserPreview> {
    let Mode::Browser(browser) = mode else { return None };
    let Browser { preview, .. } = &mut **browser;
    preview.as_mut()?.as_mut().ok()
}

fn request_for(item: &BrowserItem, placement: Placement) -> Load {
    match item {
        BrowserItem::BuiltIn(entry) => {
            Load::Seed(Seed::BuiltIn { entry, source: entry.name.into() }, placement)
        }
        BrowserItem::Drawing(drawing) => Load::Kept(drawing.path.clone(), placement),
    }
}
