//! The *context* is what a layer is given to work with. It has three parts: the workspace, the
//! settings and the services. Its own methods are those that need more than one of them.
//!
//! It holds no state of any feature.

mod copying;
mod edits;
mod layer;
mod notices;
mod own_names;
mod request;
mod runs;
mod screen;
mod services;
mod workspace;

use std::time::Instant;

pub use edits::Paint;
pub use layer::{Input, Layer, Response};
use lifeboard::life::Cells;
pub use notices::Notices;
use own_names::OwnNames;
pub use request::{FactsSubject, Lifting, Request, Stamp, SynthesisSubject};
pub use screen::{Message, Screen, Stage, room_for_value};
pub use services::{Effect, Services, StackRequest};

use super::area::Area;
use super::document::{ShownFate, SpeedChoice, Timeline};
use super::input::Action;
use super::jobs::Jobs;
use super::kept::{Keeper, Opened};
use super::launch::Launch;
use super::layout::ScreenLayout;
use super::render::Renderer;
use super::settings::{Brush, PasteMode, Settings};
use super::workspace::{Tabs, Workspace};
use crate::collection::names::Names;

pub struct Context {
    pub workspace: Workspace,
    pub settings: Settings,
    pub services: Services,
}

impl Context {
    pub fn new(launch: Launch, jobs: Jobs, now: Instant) -> Self {
        let Launch { config, preferences, abilities, keymap, layout, folder, first, .. } = launch;
        let Opened { workspace: saved, scenes, slot, .. } = first.opened;
        let (document, tabs) = Tabs::open(saved, scenes, &config, layout.board, &jobs);
        let preferences_at_launch = preferences.clone();
        let settings = Settings {
            config,
            preferences,
            preferences_at_launch,
            abilities,
            keymap,
            layout,
            brush: Brush::default(),
            paste_mode: PasteMode::default(),
        };
        let mut keeper = Keeper::new(folder, jobs.clone());
        keeper.move_on_to(slot);
        let own_names = OwnNames::find(&settings, &jobs);
        let mut services = Services::new(jobs, keeper, own_names, launch.random_seed, now);
        services.attention.is_untouched =
            !first.is_resumed && launch.browsed.is_none() && first.puzzle.is_none();
        if let Some(puzzle) = first.puzzle {
            services.request(Request::Play(puzzle));
        }

        let mut context = Self { workspace: Workspace::new(document, tabs), settings, services };
        context.set_layout(layout);
        if first.is_resumed {
            // The view stays as it was, and nothing is said of the seed again.
            context.workspace.document.run_for(launch.generations, now);
            context.tell_of_the_notes();
            if !first.remarks.is_empty() {
                context.services.tell(first.remarks.join("; "));
            }
        } else {
            context.begin_playing(launch.generations);
        }
        if let Some(speed) = launch.speed {
            context.workspace.document.playback.set_speed(SpeedChoice::Set(speed));
        }
        if launch.is_paused {
            context.workspace.document.playback.pause();
        }
        context
    }

    /// Returns the timeline of the document that is on the board.
    pub fn timeline(&self) -> &Timeline {
        &self.workspace.document.timeline
    }

    /// Makes `cells`, which are centred on the origin, the newest entry of the clipboard.
    pub fn put_on_the_clipboard(&mut self, cells: Cells) {
        let most_bytes = self.settings.resources_on_the_side().memory.bytes();
        self.workspace.put_on_the_clipboard(cells, most_bytes);
    }

    /// Returns the user's own names for the objects of the rule that is on the board.
    pub fn names(&self) -> &Names {
        self.services.own_names.under(&self.timeline().snapshot().rule)
    }

    /// Returns what the user may be told of the fate of the run.
    pub fn fate(&self) -> ShownFate<'_> {
        ShownFate::of(self.timeline(), &self.settings.config)
    }

    /// Returns whether something slow is under way, which Esc would cancel: a load, a jump to
    /// another generation, or a step of the run that is taking long enough to show its progress.
    pub fn is_busy(&self) -> bool {
        // A step reports the generation that it has reached only once it has taken a while.
        let is_slow_frame = self.timeline().pending().is_some_and(|frame| frame.reached.is_some());
        self.services.is_loading() || self.workspace.document.is_jumping() || is_slow_frame
    }

    /// Takes on `layout`, but with the renderer that the settings and the terminal call for.
    pub fn set_layout(&mut self, mut layout: ScreenLayout) {
        let graphics = self.settings.abilities.graphics(self.settings.config.graphics);
        layout.board.renderer =
            Renderer::new(graphics, self.settings.abilities.character.to_draw_with());
        self.settings.layout = layout;
        self.workspace.document.board = layout.board;
    }

    /// Leaves the mouse to the terminal, or takes it back.
    pub(super) fn toggle_the_mouse(&mut self) {
        self.settings.config.mouse ^= true;
        self.services.attention.pointer = None;
        self.services.tell(if self.settings.config.mouse {
            "The mouse works the dashboard again".into()
        } else {
            format!(
                "The mouse now selects text. To get it back, press {} and type mouse",
                self.settings.key(Action::Menu)
            )
        });
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.set_layout(ScreenLayout::new(columns, rows, self.settings.layout.is_board_only));
    }

    /// Returns whether something may be offered at the foot of the board. On a tiny screen and in
    /// the screensaver, an offer would be in the way.
    pub fn welcomes_an_offer(&self) -> bool {
        let Area { width, height, .. } = self.settings.layout.board_pane;
        self.services.attention.is_untouched && width >= 40 && height >= 11
    }

    /// Does the part of an update that comes before the layers are updated, which is mainly to take
    /// the results of jobs. Returns whether the screen needs drawing, because a notice has timed
    /// out or an edit has proved slow.
    pub(super) fn update(&mut self, now: Instant) -> bool {
        let has_proved_slow = self.services.next_tick().is_some_and(|due| due <= now);
        self.services.now = now;
        self.services.attention.awaits_the_fate = false;
        if let Err(error) = self.workspace.document.receive(now) {
            self.services.complain(&error);
        }
        self.services.own_names.update();
        if let Some((mut task, is_asked_for)) =
            self.services.loading.take().filter(|_| !self.services.is_done)
            && !task(self)
        {
            self.services.loading = Some((task, is_asked_for));
        }
        self.finish_tasks();
        has_proved_slow
            || (self.workspace.document.playback.is_running()
                && self.services.notices.dismiss_if_old(now))
    }

    /// Does the part of an update that comes after the layers are updated.
    pub(super) fn finish_update(&mut self) {
        self.tell_of_dropped_changes();
        self.workspace.document.pace_the_analysis(self.services.attention.awaits_the_fate);
        self.keep();
    }

    /// Deals with the results of the edit and the tasks that have ended. If the dashboard is
    /// ending, it waits for them all.
    pub(super) fn finish_tasks(&mut self) {
        self.take_the_edit();
        let mut tasks = std::mem::take(&mut self.services.tasks);
        tasks.retain_mut(|task| !task(self));
        self.services.tasks.extend(tasks);
    }

    /// Returns whether a load, an edit, a task or a jump is under way, whose result could change
    /// what the next key does.
    pub(super) fn is_waiting(&self) -> bool {
        self.services.loading.is_some()
            || self.services.is_editing()
            || !self.services.tasks.is_empty()
            || self.workspace.document.is_jumping()
    }
}
