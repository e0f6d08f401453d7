//! Everything that the dashboard knows. `update` changes it and `panes` draws it; neither does I/O.

mod browser;
mod camera;
mod field;
mod hunt;
mod inquiries;
mod jobs;
mod modes;
mod notices;
mod playback;
mod rule_picker;
mod run;
mod seed_box;
mod showcase;
mod stamp;
mod timeline;
mod undo;

use std::time::Instant;

pub use browser::{Browser, BrowserItem, BrowserMemory};
pub use camera::Camera;
pub use field::Field;
pub use hunt::{Find, Hunt, Hunts, Watch};
pub use inquiries::{Asked, Inquiries};
pub use jobs::{Effect, Jobs, Purpose, SeedUse};
pub use modes::{Drag, Editor, Mode, Page, Prompt, Question, Tool};
pub use notices::Notices;
pub use playback::{FRAME_TIME, Playback};
pub use rule_picker::RulePicker;
pub use run::{DrawnKeyframe, HomeBoard, Run};
pub use seed_box::{Preview, Problem, SeedBox};
pub use showcase::Showcase;
pub use stamp::Stamp;
pub use timeline::{Timeline, UndoAs, UndoOrRedo};

use super::input::{Context, Keymap};
use super::layout::{ScreenLayout, StatsLayout};
use super::simulation::{Keyframe, Pace, Scene};
use crate::analysis::Analysis;
use crate::config::{Abilities, Settings};
use crate::life::{Cells, Error, Rect};

/// The parts that must agree with each other are in [`Timeline`], behind its methods. The fields
/// here can each be changed without a thought for the others.
pub struct App {
    pub(super) settings: Settings,
    pub(super) abilities: Abilities,
    pub(super) keymap: Keymap,
    pub(super) layout: ScreenLayout,
    /// The time of the event that is being handled.
    pub(super) now: Instant,

    pub(super) timeline: Timeline,
    pub(super) playback: Playback,
    pub(super) jobs: Jobs,
    pub(super) inquiries: Inquiries,

    pub(super) camera: Camera,
    pub(super) mode: Mode,
    /// The editor stays open under a prompt, a stamp or a page.
    pub(super) editor: Option<Editor>,
    /// The one that was chosen to draw in, under whatever rule there was then.
    pub(super) chosen_state: u8,
    pub(super) seed_box: SeedBox,
    pub(super) browser_memory: BrowserMemory,
    pub(super) hunts: Hunts,
    /// The cells that were last copied, about the origin.
    pub(super) clipboard: Option<Cells>,
    pub(super) drag: Option<Drag>,
    pub(super) notices: Notices,
    /// Why drawings are not being kept.
    pub(super) keeping_failure: Option<Error>,

    /// The board that `--resume` opened.
    pub(super) resumed: Option<Keyframe>,
    /// No key, click or paste has come yet.
    pub(super) is_untouched: bool,
    pub(super) needs_drawing: bool,
    pub(super) is_done: bool,
}

impl App {
    pub fn context(&self) -> Context {
        match self.mode {
            Mode::Board if self.editor.is_some() => Context::Edit,
            Mode::Board => Context::Board,
            Mode::Stamp(_) => Context::Stamp,
            Mode::Seed
            | Mode::Generations
            | Mode::Prompt(_)
            | Mode::Browser(_)
            | Mode::Rules(_) => Context::Text,
            Mode::Census { .. } | Mode::Hunt(_) | Mode::Page { .. } => Context::List,
        }
    }

    /// The state that cells are drawn in.
    pub fn pen_state(&self) -> u8 {
        let is_at_hand = u16::from(self.chosen_state) < self.timeline.snapshot().rule.states();
        if is_at_hand { self.chosen_state } else { 1 }
    }

    pub fn selection(&self) -> Option<Rect> {
        self.editor.as_ref()?.selection(self.timeline.space())
    }

    pub fn is_typing_seed(&self) -> bool {
        matches!(self.mode, Mode::Seed | Mode::Generations)
    }

    /// The seed that the board shows in place of the run.
    pub fn preview(&self) -> Option<&Preview> {
        self.seed_box.preview.as_ref().filter(|_| self.is_typing_seed())
    }

    /// The preview if there is one, and otherwise the run.
    pub fn on_the_board(&self) -> (&Scene, &Camera) {
        let run = (self.timeline.scene(), &self.camera);
        self.preview().map_or(run, |preview| (&preview.scene, &preview.camera))
    }

    /// Whether it is worth saying that the torus changes the run. Nobody expects anything in
    /// particular of a soup.
    pub fn minds_the_edge(&self) -> bool {
        !self.timeline.run().is_unedited_soup()
    }

    /// The soup of the hunt that is on the board.
    pub fn watch(&self) -> Option<&Watch> {
        self.hunts.watch.as_ref().filter(|watch| watch.seed_number == self.timeline.seed_number())
    }

    pub fn stats_layout(&self) -> StatsLayout {
        self.layout.stats(self.timeline.census().len())
    }

    /// Whether a jump is under way that the user has asked for.
    pub fn is_jumping(&self) -> bool {
        self.timeline.pending().is_some_and(|pending| pending.pace == Pace::Exact)
    }

    /// Whether an answer is on its way that the next key might build on.
    pub fn awaits_answer(&self) -> bool {
        self.jobs.loading().is_some()
            || self.jobs.is_saving()
            || self.is_jumping()
            || matches!(&self.mode, Mode::Browser(browser) if browser.is_waiting())
            || matches!(self.mode, Mode::Page { .. }) && self.inquiries.is_waiting()
    }

    /// Whether the user has asked for the fate of the run.
    pub fn awaits_the_fate(&self) -> bool {
        matches!(self.mode, Mode::Page { page: Page::About, .. })
    }

    /// That whose facts are on the page that is open.
    pub fn analysis_on_the_page(&self) -> Option<&Analysis> {
        match &self.mode {
            Mode::Page { page: Page::About, .. } => self.timeline.findings().analysis.as_ref(),
            Mode::Page { page: Page::Identity(_), .. } => {
                Some(&self.inquiries.identity()?.as_ref().ok()?.analysis)
            }
            _ => None,
        }
    }

    pub fn apgcode_on_the_page(&self) -> Option<&str> {
        self.analysis_on_the_page()?.facts()?.apgcode()
    }

    pub fn has_effects(&self) -> bool {
        self.timeline.has_work() || self.jobs.has_effects()
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        let work = self.timeline.take_work().into_iter().map(Effect::Work);
        work.chain(self.jobs.take_effects()).collect()
    }
}
