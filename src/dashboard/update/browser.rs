//! The browser of built-in patterns.

use std::time::Duration;

use crate::dashboard::input::Action;
use crate::dashboard::simulation::Scene;
use crate::dashboard::state::{App, Browser, Camera, Field, Mode, Showing, Zoom};
use crate::engine::{Board, Resources, Snapshot, Universe};
use crate::life::Rule;
use crate::picture::Trail;
use crate::seed::Seed;
use crate::seed::catalogue::{self, Behaviour};

const FIRST_LOOK: Duration = Duration::from_millis(400);
const STEP_TIME: Duration = Duration::from_millis(80);
const LONGEST_SHOWING: u64 = 400;

impl App {
    pub(super) fn open_browser(&mut self) {
        self.mode = Mode::Browser(Box::new(Browser {
            search: Field::default(),
            found: Vec::new(),
            row: 0,
            showing: None,
        }));
        self.search_patterns();
    }

    pub(super) fn search_patterns(&mut self) {
        if let Mode::Browser(browser) = &mut self.mode {
            browser.found = catalogue::search(browser.search.text());
        }
        self.choose_pattern(0);
    }

    pub(super) fn choose_pattern(&mut self, row: usize) {
        let Mode::Browser(browser) = &mut self.mode else { return };
        browser.row = row.min(browser.found.len().saturating_sub(1));
        browser.showing = browser.found.get(browser.row).map(|entry| {
            let start = Snapshot {
                board: Board::Plane(entry.pattern().cells),
                rule: Rule::conway(),
                generation: 0,
            };
            let (scene, area) = (Scene::of(start.clone()), self.layout.browser().preview);
            let mut camera = Camera::framing(&scene, false, area);
            let grows = matches!(
                entry.behaviour,
                Behaviour::Methuselah { .. } | Behaviour::Gun { .. } | Behaviour::Puffer { .. }
            );
            camera.following = Some(if grows { Zoom::HALF_BLOCKS } else { Zoom::LARGE });
            camera.follow(&scene, area);
            Showing {
                universe: Universe::from_checked(start, Resources::default()),
                scene,
                camera,
                next_step: self.now + FIRST_LOOK,
            }
        });
    }

    pub(super) fn act_in_browser(&mut self, action: Action) {
        let Mode::Browser(browser) = &self.mode else { return };
        let (row, rows) = (browser.row, browser.found.len().max(1));
        match (action, browser.found.get(row).copied()) {
            (Action::Cancel, _) => self.mode = Mode::Board,
            (Action::Previous, _) => self.choose_pattern((row + rows - 1) % rows),
            (Action::Next, _) => self.choose_pattern((row + 1) % rows),
            (Action::Stamp, Some(entry)) => self.float(entry.pattern().cells),
            (Action::Confirm, Some(entry)) => {
                self.mode = Mode::Board;
                self.seed_box.set_text(entry.name.into());
                self.seed_box.remember(entry.name.into());
                // What the browser showed is what the pattern does under Conway's rule.
                let pattern =
                    crate::life::Pattern { rule: Some(Rule::conway()), ..entry.pattern() };
                self.start_seed(Seed::Pattern { pattern, source: Some(entry.name.into()) }, true);
            }
            _ => {}
        }
    }

    pub(super) fn tick_browser(&mut self) {
        let Mode::Browser(browser) = &mut self.mode else { return };
        let Some(showing) =
            browser.showing.as_mut().filter(|showing| showing.next_step <= self.now)
        else {
            return;
        };
        self.needs_drawing = true;
        if showing.universe.generation() == LONGEST_SHOWING || showing.universe.advance(1).is_err()
        {
            let row = browser.row;
            return self.choose_pattern(row);
        }
        let mut trail = showing.scene.trail.clone();
        trail.push(showing.universe.board(), Trail::LONGEST);
        showing.scene = Scene { trail, ..Scene::of(showing.universe.snapshot()) };
        showing.camera.follow(&showing.scene, self.layout.browser().preview);
        showing.next_step = self.now + STEP_TIME;
    }
}
