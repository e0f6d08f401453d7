//! Everything that the dashboard knows. `update` changes it and `panes` draws it; neither does I/O.

pub mod camera;
mod field;
mod modes;
mod playback;
mod run;
mod seed_box;

use std::time::Instant;

pub use camera::{Camera, Zoom};
pub use field::Field;
pub use modes::{Browser, Editor, Mode, Page, Prompt, Question, Showing, Stamp, Tool};
pub use playback::{FRAME_TIME, Pending, Playback};
use ratatui::layout::Position;
pub use run::{Moment, Run, UndoList, Worth};
pub use seed_box::{Preview, Problem, SeedBox};

use super::input::{Context, Keymap};
use super::layout::ScreenLayout;
use super::simulation::loader::Load;
use super::simulation::saver::Save;
use super::simulation::{Keyframe, Pace, Scene, Seek, Ticket};
use crate::analysis::{Analysis, CensusEntry};
use crate::config::{BoardChoice, ColourDepth, Settings};
use crate::engine::Snapshot;
use crate::life::{Cells, Point, Space};

pub struct App {
    pub settings: Settings,
    pub depth: ColourDepth,
    pub keymap: Keymap,
    pub layout: ScreenLayout,
    pub board_only: bool,
    pub now: Instant,

    pub run: Run,
    pub scene: Scene,
    /// After an undo, the generation that the run is at until its frame has come.
    pub restoring: Option<u64>,
    pub playback: Playback,
    pub findings: Findings,
    pub undo: UndoList,
    /// The drawings that later seeds took the place of, oldest first.
    pub covered_drawings: Vec<(Run, Snapshot)>,
    /// The torus that the plane goes back to.
    pub torus: BoardChoice,

    pub camera: Camera,
    pub mode: Mode,
    pub editor: Option<Editor>,
    pub seed_box: SeedBox,
    pub clipboard: Option<Cells>,
    pub drag: Option<Drag>,
    pub notice: Option<Notice>,

    pub loading: Option<(Ticket, Purpose)>,
    pub saves_under_way: usize,
    pub last_ticket: Ticket,
    pub effects: Vec<Effect>,
    pub needs_drawing: bool,
    pub is_done: bool,
}

/// What is known of the course that the run takes from one keyframe.
pub struct Findings {
    pub keyframe: Keyframe,
    pub analysis: Option<Analysis>,
    pub meeting: Option<u64>,
    /// The generation that the run was last put at, and has been running on from.
    pub running_from: u64,
    /// When the run was first seen to have reached its fate.
    pub settled_since: Option<Instant>,
}

/// Work for the world outside.
pub enum Effect {
    Seek(Ticket, Seek),
    Analyse(Keyframe),
    Load(Ticket, Box<Load>),
    Save(Box<Save>),
    Copy(Vec<u8>),
    Suspend,
}

/// What a board is being loaded for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Preview,
    /// To start or stamp what is in the seed box.
    Submit {
        as_stamp: bool,
    },
    Start {
        can_undo: bool,
    },
    ChangeUniverse {
        fills_window: bool,
    },
    Rerun,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Drag {
    Pan { last: Position },
    Paint { last: Point, alive: bool },
    Select,
    Timeline,
}

pub struct Notice {
    pub text: String,
    pub is_problem: bool,
    pub since: Instant,
}

impl App {
    pub fn context(&self) -> Context {
        match self.mode {
            Mode::Board if self.editor.is_some() => Context::Edit,
            Mode::Board => Context::Board,
            Mode::Stamp(_) => Context::Stamp,
            Mode::Seed | Mode::Generations | Mode::Prompt(_) | Mode::Browser(_) => Context::Text,
            Mode::Census { .. } | Mode::Page { .. } => Context::List,
        }
    }

    pub fn generation(&self) -> u64 {
        self.restoring.unwrap_or(self.scene.snapshot.generation)
    }

    pub fn space(&self) -> Space {
        self.scene.snapshot.board.space()
    }

    pub fn is_typing_seed(&self) -> bool {
        matches!(self.mode, Mode::Seed | Mode::Generations)
    }

    pub fn census(&self) -> &[CensusEntry] {
        self.findings.analysis.as_ref().map_or(&[], Analysis::census)
    }

    /// Whether an answer is on its way that the next key might build on.
    pub fn awaits_answer(&self) -> bool {
        self.loading.is_some()
            || self.saves_under_way > 0
            || self.playback.pending.is_some_and(|pending| pending.pace == Pace::Exact)
    }
}
