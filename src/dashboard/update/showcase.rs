//! Running the pattern that a pop-up shows.

use std::time::{Duration, Instant};

use crate::dashboard::simulation::{Pace, Scene, Script, Seek, Ticket, Work};
use crate::dashboard::state::{App, BrowserItem, Camera, Effect, Mode, Showcase};
use crate::dashboard::zoom::Zoom;
use crate::life::Result;
use crate::seed::{SeedKind, Start};

/// How long the preview rests on the first generation.
const FIRST_LOOK: Duration = Duration::from_millis(400);
const STEP_TIME: Duration = Duration::from_millis(80);
/// After this many generations the preview starts again.
const LONGEST_PREVIEW: u64 = 400;

impl App {
    pub(super) fn begin_showcase(&mut self, outcome: Result<(Start, Scene)>) {
        let (board, is_of_a_rule) =
            (self.layout.browser().preview, matches!(self.mode, Mode::Rules(_)));
        let Some(slot) = self.mode.showcase_mut() else { return };
        *slot = Some(outcome.map(|(start, scene)| {
            let mut camera = Camera::framing(&scene, start.kind, board);
            match start.kind {
                _ if is_of_a_rule => camera = Camera::on_a_sample(&scene, board),
                SeedKind::BuiltIn(behaviour) if behaviour.needs_room() => {
                    camera.start_following(Zoom::HALF_BLOCKS, &scene, board)
                }
                _ => camera.start_following(Zoom::TILES, &scene, board),
            }
            Showcase {
                script: Script::new(start.snapshot),
                warnings: start.warnings,
                first_camera: camera,
                next_step: self.now + FIRST_LOOK,
                awaited: None,
                scene,
                camera,
            }
        }));
    }

    /// A drawing holds still, to be recognised.
    pub(super) fn next_showcase_tick(&self) -> Option<Instant> {
        let holds_still = matches!(&self.mode, Mode::Browser(browser)
            if browser.comment_scroll.is_some() || matches!(browser.chosen(), Some(BrowserItem::Drawing(_))));
        let preview = self.mode.showcase()?;
        let is_free = preview.awaited.is_none() && preview.scene.failure.is_none();
        (is_free && !holds_still).then_some(preview.next_step)
    }

    pub(super) fn tick_showcase(&mut self) {
        let is_due = self.next_showcase_tick().is_some_and(|due| due <= self.now);
        let Some(preview) = running_in(&mut self.mode).filter(|_| is_due) else { return };
        let ticket = self.jobs.new_ticket();
        let first = preview.script.first().generation;
        let generation = first + (preview.scene.snapshot.generation + 1 - first) % LONGEST_PREVIEW;
        let seek = Seek { script: preview.script.clone(), generation, pace: Pace::Running };
        preview.awaited = Some(ticket);
        self.jobs.ask(Effect::Work(Work::SeekForShowcase(ticket, seek)));
    }

    pub(super) fn receive_showcase_scene(&mut self, ticket: Ticket, scene: Scene) {
        let preview = running_in(&mut self.mode).filter(|preview| preview.awaited == Some(ticket));
        let Some(preview) = preview else { return };
        let has_started_again = scene.snapshot.generation == preview.script.first().generation;
        if has_started_again {
            preview.camera = preview.first_camera;
        }
        preview.camera.follow(&scene, self.layout.browser().preview);
        preview.next_step = self.now + if has_started_again { FIRST_LOOK } else { STEP_TIME };
        (preview.scene, preview.awaited) = (scene, None);
    }
}

fn running_in(mode: &mut Mode) -> Option<&mut Showcase> {
    mode.showcase_mut()?.as_mut()?.as_mut().ok()
}
