//! A pattern that runs in a pop-up, apart from the board.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use lifeboard::life::{Error, Rect, Result};
use lifeboard::seed::{SeedKind, Start};

use crate::dashboard::board_area::BoardArea;
use crate::dashboard::context::Context;
use crate::dashboard::document::{BoardMaker, Camera, Loaded, Pace, Player, Scene, Script, Seek};
use crate::dashboard::jobs::{Job, lock};
use crate::dashboard::zoom::Zoom;

/// How long the preview rests on the first generation.
const FIRST_LOOK: Duration = Duration::from_millis(400);
const STEP_TIME: Duration = Duration::from_millis(80);
/// It goes on for so many generations once there is nothing more to see.
const LAST_LOOK: u64 = 24;
/// After this many generations the preview starts again.
const LONGEST_PREVIEW: u64 = 400;

/// A small run of its own, which loads in a job and then plays in a loop.
#[derive(Default)]
pub struct Preview {
    loading: Option<Job<Result<Loaded>>>,
    /// The run, or why it could not be made. This is `None` while it is loading, or if there is
    /// none.
    outcome: Option<Result<Box<PreviewRun>>>,
    /// Whether the preview is paused.
    pub holds_still: bool,
    /// Whether the pattern demonstrates a rule, and so needs the whole area to spread over.
    pub is_a_sample: bool,
    /// The cells to look at, if not all of them.
    pub focus: Option<Rect>,
    /// The generations after which there is nothing more to see, if that is known.
    pub length: Option<u64>,
}

struct PreviewRun {
    start: Start,
    script: Script,
    player: Arc<Mutex<Player>>,
    scene: Scene,
    camera: Camera,
    /// The camera for the first generation, to which it loops back.
    first_camera: Camera,
    next_step: Instant,
    stepping: Option<Job<Option<Scene>>>,
}

impl Preview {
    /// Shows the board of `maker` once it has been made, and nothing until then. `None` just
    /// clears the preview.
    pub fn load(&mut self, maker: Option<BoardMaker>, context: &Context) {
        self.loading = maker.map(|it| it.start(&context.services.jobs));
        self.outcome = None;
    }

    /// Shows `error` in place of a board.
    pub fn fail(&mut self, error: Error) {
        self.loading = None;
        self.outcome = Some(Err(error));
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// Returns whether the preview has a board or an error to show, or is loading one.
    pub(super) fn is_in_use(&self) -> bool {
        self.loading.is_some() || self.outcome.is_some()
    }

    pub fn error(&self) -> Option<&Error> {
        self.outcome.as_ref()?.as_ref().err()
    }

    /// Returns the seed that the preview runs, once it has been loaded.
    pub fn start(&self) -> Option<&Start> {
        self.running().map(|running| &running.start)
    }

    pub(super) fn shown(&self) -> Option<(&Scene, &Camera)> {
        self.running().map(|running| (&running.scene, &running.camera))
    }

    fn running(&self) -> Option<&PreviewRun> {
        self.outcome.as_ref()?.as_deref().ok()
    }

    pub fn next_tick(&self) -> Option<Instant> {
        let is_free = |it: &&PreviewRun| {
            it.stepping.is_none() && it.scene.failure.is_none() && !self.holds_still
        };
        self.running().filter(is_free).map(|running| running.next_step)
    }

    /// Takes the results of its jobs, and asks for the next generation if that is due.
    pub(super) fn update(&mut self, context: &Context, board: BoardArea) {
        if let Some(outcome) = Job::take_result(&mut self.loading) {
            self.outcome = Some(outcome.map(|loaded| self.begin(loaded, context, board).into()));
        }
        let is_due = self.next_tick().is_some_and(|due| due <= context.services.now);
        let Some(Ok(running)) = &mut self.outcome else { return };
        let first = running.start.snapshot.generation;
        if is_due {
            let length =
                self.length.map_or(LONGEST_PREVIEW, |it| (it + LAST_LOOK).min(LONGEST_PREVIEW));
            let generation = first + (running.scene.snapshot.generation + 1 - first) % length;
            let seek = Seek { script: running.script.clone(), generation, pace: Pace::Running };
            let player = running.player.clone();
            running.stepping = Some(
                context
                    .services
                    .jobs
                    .start(move |control| lock(&player).seek(seek, control.cancel(), &mut |_| {})),
            );
        } else if let Some(scene) = Job::take_result(&mut running.stepping).flatten() {
            let has_started_again = scene.snapshot.generation == first;
            if has_started_again {
                running.camera = running.first_camera;
            }
            running.camera.follow(&scene, board);
            running.next_step =
                context.services.now + if has_started_again { FIRST_LOOK } else { STEP_TIME };
            running.scene = scene;
        }
    }

    /// Makes the run for a board that has been loaded, with a camera that suits it.
    fn begin(
        &self,
        Loaded { start, scene }: Loaded,
        context: &Context,
        board: BoardArea,
    ) -> PreviewRun {
        let mut camera = Camera::framing(&scene, start.kind, board);
        match start.kind {
            _ if let Some(area) = self.focus => {
                camera = Camera::on_a_place(area.grown(2), &scene.snapshot.rule, board)
            }
            _ if self.is_a_sample => camera = Camera::on_a_sample(&scene, board),
            SeedKind::BuiltIn(kind) if kind.needs_room() => {
                camera.start_following(Zoom::ONE_TO_ONE, &scene, board)
            }
            _ => camera.start_following(Zoom::TILES, &scene, board),
        }
        let script = Script::of_seed(&start.snapshot);
        let player =
            Mutex::new(Player::for_a_preview(script.clone(), &context.settings.resources())).into();
        let next_step = context.services.now + FIRST_LOOK;
        PreviewRun {
            start,
            script,
            player,
            scene,
            camera,
            first_camera: camera,
            next_step,
            stepping: None,
        }
    }
}
