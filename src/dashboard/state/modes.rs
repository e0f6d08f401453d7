//! What has the keyboard, with the state that each mode needs.

use std::time::Instant;

use ratatui::layout::Position;

use super::{Camera, Field};
use crate::dashboard::kept::KeptDrawing;
use crate::dashboard::simulation::saver::Save;
use crate::dashboard::simulation::{Scene, Script, Ticket};
use crate::life::{Cells, Point, Rect, Result, Space};
use crate::seed::catalogue::Entry;

pub enum Mode {
    /// The board itself, which is being edited if there is an [`Editor`].
    Board,
    /// The seed box.
    Seed,
    /// The generations box.
    Generations,
    Prompt(Prompt),
    Browser(Box<Browser>),
    Stamp(Stamp),
    /// Visiting the objects that the run leaves.
    Census {
        /// The kind of object.
        row: usize,
        /// Which one of that kind.
        sighting: usize,
    },
    /// A pop-up of text.
    Page {
        page: Page,
        /// The rows that have gone off its top.
        scroll: usize,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Help,
    /// All that is known of the pattern, at full length.
    About,
}

pub struct Prompt {
    pub question: Question,
    pub answer: Field,
    /// What was wrong with the last answer.
    pub problem: Option<String>,
}

pub enum Question {
    Generation,
    Rule,
    TorusSize,
    FileName,
    /// Whether this save may replace a file.
    Overwrite(Box<Save>),
}

#[derive(Default)]
pub struct Browser {
    pub search: Field,
    /// Newest first. `None` until the state folder has been listed.
    pub drawings: Option<Vec<KeptDrawing>>,
    pub found: Vec<BrowserItem>,
    /// The chosen one of those found.
    pub row: usize,
    /// `None` while the chosen item is loading.
    pub preview: Option<Result<BrowserPreview>>,
}

#[derive(Clone)]
pub enum BrowserItem {
    BuiltIn(&'static Entry),
    Drawing(KeptDrawing),
}

/// The chosen item, running.
pub struct BrowserPreview {
    pub script: Script,
    pub scene: Scene,
    pub camera: Camera,
    /// The camera for the first generation, to which it loops back.
    pub first_camera: Camera,
    pub next_step: Instant,
    /// The generation that has been asked for and has not come yet.
    pub awaited: Option<Ticket>,
}

pub struct Editor {
    pub cursor: Point,
    pub tool: Tool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Cursor,
    /// Sets each cell that the cursor passes.
    Pen {
        alive: bool,
    },
    /// The rectangle from the anchor to the cursor.
    Selection {
        anchor: Point,
    },
}

impl Editor {
    /// No larger than the torus, but perhaps over its edge.
    pub fn selection(&self, space: Space) -> Option<Rect> {
        let Tool::Selection { anchor } = self.tool else { return None };
        let rect = Rect::spanning(anchor, self.cursor);
        Some(space.extent().map_or(rect, |size| {
            Rect::new(rect.corner(), rect.width.min(size.width()), rect.height.min(size.height()))
        }))
    }
}

/// Cells that float over the board until they are dropped.
pub struct Stamp {
    /// About the origin.
    pub cells: Cells,
    pub at: Point,
    /// The cells on the board that are being moved. They go when the stamp is dropped.
    pub lifted: Option<Cells>,
}

/// What the mouse is doing while a button is held.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Drag {
    Pan {
        last: Position,
    },
    Paint {
        last: Point,
        alive: bool,
    },
    Select,
    /// Moving through time on the chart.
    Chart,
}
